package translate

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/fix"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
)

var errByHand = lang.Errorf("it cannot be written without changing something else in the file; write it by hand", "写入它会改动文件中的其他内容；请手动写入")

// write sets a key in an entry file, and changes no other byte.
func write(content, key, value string, style skill.KeyStyle) (string, error) {
	doc := document.Parse(skill.EntryName, []byte(content))
	var edit *document.Edit
	if field := doc.Field(key); field != nil {
		edit = replace(doc, field, value)
	} else {
		edit = insert(doc, style.Key(key)+": "+style.Value(value), style.TopLevel)
	}
	if edit == nil {
		return "", errByHand
	}
	written := fix.Apply(content, []skill.Edit{*edit})
	after := document.Parse(skill.EntryName, []byte(written))
	if len(after.Faults) != len(doc.Faults) || after.Field(key).String() != value || !slices.Equal(otherValues(doc, key), otherValues(after, key)) {
		return "", errByHand
	}
	return written, nil
}

// otherValues are what the frontmatter says apart from one key.
func otherValues(doc *document.Document, key string) (values []string) {
	metadata := doc.Front.Get("metadata")
	for _, field := range slices.Concat(doc.Front.Entries(), metadata.Entries()) {
		if !document.SameKey(field.Key, key) && (field != metadata || field.Kind != document.Map) {
			values = append(values, field.Key+": "+field.Canonical())
		}
	}
	return values
}

// insert adds whole lines only, since a review trusts a translation only on lines of its own.
// So a `metadata` that is written in braces, or is no map, gets its translation beside it.
func insert(doc *document.Document, line string, topLevel bool) *document.Edit {
	after := func(number int, lines ...string) *document.Edit {
		return &document.Edit{Line: number, Remove: 1, Insert: append([]string{doc.Line(number)}, lines...)}
	}
	indentOf := func(field *document.Field) string { return doc.Text[doc.LineSpan(field.Line).Start:field.KeyAt.Start] }
	metadata, top := doc.Front.Get("metadata"), indentOf(doc.Front.Children[0])
	switch {
	case !topLevel && metadata == nil:
		return after(doc.LineAt(doc.Header.End-1), top+"metadata:", top+"  "+line)
	case !topLevel && metadata.Kind == document.Map && metadata.Style == document.Bare:
		return after(metadata.LastLine, indentOf(metadata.Children[0])+line)
	}
	last := doc.Front.Children[0]
	for _, field := range doc.Front.Entries() {
		if field.Key == description || field.Key == title || skill.IsTranslation(field.Key) {
			last = field
		}
	}
	return after(last.LastLine, top+line)
}

// replace keeps the key, the kind of quotes and any comment. It is nil where it cannot.
func replace(doc *document.Document, field *document.Field, value string) *document.Edit {
	at, written := field.At, document.Scalar(value)
	if metadata := doc.Front.Get("metadata"); metadata.Get(field.Key) == field && metadata.Style == document.Flow {
		written = document.DoubleQuoted(value)
	}
	switch {
	case field.Style == document.Indirect || field.Kind >= document.List:
		return nil
	case at == field.KeyAt: // There is no value yet.
		colon := at.End + strings.IndexByte(doc.Text[at.End:], ':') + 1
		at, written = document.Span{Start: colon, End: colon}, " "+written
	case field.Style == document.Quoted:
		at.End, written = closingQuote(doc.Text, at.Start), document.DoubleQuoted(value)
		if doc.Text[at.Start] == '\'' {
			written = "'" + strings.ReplaceAll(value, "'", "''") + "'"
		}
	case doc.Slice(at) != field.Text:
		if at.End = doc.LineSpan(field.LastLine).End; strings.Count(doc.Slice(at), "#") != strings.Count(field.Text, "#") {
			return nil
		}
	}
	// A value that began on the next line moves up, where a review trusts it.
	if gap := (document.Span{Start: field.KeyAt.End, End: at.Start}); strings.Contains(doc.Slice(gap), "\n") && strings.TrimSpace(doc.Slice(gap)) == ":" {
		at.Start, written = gap.Start, ": "+written
	}
	return jsondoc.Replace(doc, at, written)
}

// closingQuote is the offset just past the quoted string that starts at an offset.
func closingQuote(text string, start int) int {
	quote := text[start]
	for i := start + 1; i < len(text); i++ {
		switch {
		case quote == '"' && text[i] == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == quote:
			return i + 1
		}
	}
	return len(text)
}
