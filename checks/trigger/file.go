package trigger

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Fault is a mistake in a file of saved tasks.
type Fault struct {
	In     *document.Document
	At     document.Span
	Reason lang.Text
}

// IsFile reports whether a file may hold saved tasks, by its path.
func IsFile(name string) bool {
	extension := path.Ext(name)
	if !slices.Contains([]string{".json", ".jsonl", ".yaml", ".yml", ".txt"}, extension) {
		return false
	}
	stem, parent := strings.ToLower(strings.TrimSuffix(path.Base(name), extension)), strings.ToLower(path.Base(path.Dir(name)))
	if !strings.Contains(stem, "trigger") && !strings.Contains(stem, "eval") && parent != "evals" && parent != "activation" {
		return false
	}
	for folder := range strings.SplitSeq(path.Dir(name), "/") {
		if folder = strings.Trim(folder, "_"); folder == "testdata" || folder == "fixtures" || folder == "node_modules" {
			return false
		}
	}
	parts := strings.FieldsFunc(stem, func(r rune) bool { return r == '-' || r == '_' || r == '.' })
	has := func(words ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(words, part) })
	}
	isTriggerTest := has("trigger", "triggers") && (has("cases", "tests", "queries") || isTestFolder(parent))
	switch extension {
	case ".txt":
		return slices.Equal(parts, []string{"should", "trigger"}) || slices.Equal(parts, []string{"should", "not", "trigger"})
	case ".yaml", ".yml":
		return isTriggerTest || stem == "eval" || stem == "evals" || strings.HasSuffix(stem, ".eval")
	}
	return isTriggerTest || has("eval", "evals") || parent == "evals" || parent == "activation" && extension == ".jsonl"
}

func isTestFolder(name string) bool {
	return slices.Contains([]string{"evals", "eval", "tests", "test"}, name)
}

// saved is a task as a file has it.
type saved struct {
	task     string
	at       document.Span
	expected bool
	// skill is the name or path that the file gives for the skill under test. Without one, the file's place tells.
	skill string
	// pick is the skill that `expected_skill` asks for. wantsNone is set if that is null or empty.
	pick      string
	wantsNone bool
}

// file is what a document says of triggers.
type file struct {
	doc    *document.Document
	tasks  []saved
	faults []Fault
	// strict is set for evals/triggers.json. Other names serve other tools too, so an unknown shape there is no fault.
	strict bool
	// pastLimit is set if a limit of ours kept some of the file from being read.
	pastLimit bool
}

// Faults lists the mistakes in a file that IsFile accepts.
func Faults(doc *document.Document) []Fault { return parse(doc).faults }

func parse(doc *document.Document) *file {
	f := &file{doc: doc, strict: strings.HasSuffix("/"+strings.ToLower(doc.Path), "/evals/triggers.json")}
	extension := path.Ext(doc.Path)
	hasMarker := func(key string) bool { return strings.Contains(doc.Text, key) }
	switch {
	case !f.strict && extension != ".txt" && !slices.ContainsFunc([]string{shouldKey, shouldNotKey, activationKey, pickKey}, hasMarker):
	case doc.IsPastLimit():
		f.pastLimit = true
	case doc.Unreadable():
		f.fault(doc.LineSpan(1), lang.T("the file is not UTF-8 text", "文件不是 UTF-8 文本"))
	case extension == ".txt":
		for text, at := range linesOf(doc) {
			if text = strings.TrimSpace(text); text[0] != '#' {
				f.add(saved{task: text, at: at, expected: !strings.Contains(strings.ToLower(path.Base(doc.Path)), "not")})
			}
		}
	case extension == ".jsonl":
		for text, at := range linesOf(doc) {
			if item := f.parseJSON(document.ParseText(doc.Path, []byte(text)), at.Start); item != nil {
				f.readItem(item, "")
			}
		}
	case extension == ".json":
		if root := f.parseJSON(doc, 0); root != nil {
			f.read(root)
		}
	case doc.IsBroken():
		f.fault(doc.Faults[0].At, lang.T("this is not valid YAML", "这不是有效的 YAML"))
	case doc.Front != nil:
		f.read(doc.Front)
	}
	return f
}

func (f *file) fault(at document.Span, reason lang.Text) {
	f.faults = append(f.faults, Fault{f.doc, at, reason})
}

// linesOf leaves out blank lines.
func linesOf(doc *document.Document) iter.Seq2[string, document.Span] {
	return func(yield func(string, document.Span) bool) {
		var start int
		for line := range strings.SplitSeq(doc.Text, "\n") {
			if strings.TrimSpace(line) != "" && !yield(line, document.Span{Start: start, End: start + len(line)}) {
				return
			}
			start += len(line) + 1
		}
	}
}

// parseJSON reads a part of the file that starts at an offset. It gives the tree that YAML has, so that one reader serves both.
func (f *file) parseJSON(part *document.Document, offset int) *document.Field {
	shift := func(at document.Span) document.Span {
		return document.Span{Start: at.Start + offset, End: at.End + offset}
	}
	root, fault := jsondoc.Parse(part)
	if fault != nil {
		if f.pastLimit = f.pastLimit || fault.PastLimit; !fault.PastLimit {
			f.fault(shift(fault.At), lang.T("this is not valid JSON: %s", "这不是有效的 JSON：%s", fault.Reason))
		}
		return nil
	}
	var convert func(*jsondoc.Value) *document.Field
	convert = func(v *jsondoc.Value) *document.Field {
		field := &document.Field{Key: v.Key, Kind: kinds[v.Kind()], Text: v.Text, At: shift(v.At)}
		for _, child := range v.Children {
			field.Children = append(field.Children, convert(child))
		}
		return field
	}
	return convert(root)
}

var kinds = [...]document.Kind{
	jsondoc.Null: document.Null, jsondoc.Bool: document.Bool, jsondoc.Number: document.Number,
	jsondoc.String: document.String, jsondoc.Array: document.List, jsondoc.Object: document.Map,
}
