package catalogue

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// Problem is something in a file that a host refuses or ignores.
type Problem struct {
	File   *File
	Reader Format
	// Entry is set if the problem is within one.
	Entry *Entry
	// Value is at fault, or is the object that lacks a key. Others have the same fault.
	Value  *jsondoc.Value
	Others []*jsondoc.Value
	// Subject tells it from the other problems of its entry or file.
	Subject      string
	Reason, Help lang.Text
	// Ignored is set if the plugin loads all the same.
	Ignored  bool
	Fix      *document.Edit
	FixTitle lang.Text
}

// checker collects the problems of one file.
type checker struct {
	file     *File
	reader   Format
	entry    *Entry
	problems []Problem
}

// add returns the new problem, to be filled in before the next is added.
func (c *checker) add(v *jsondoc.Value, subject string, reason, help lang.Text) *Problem {
	c.problems = append(c.problems, Problem{File: c.file, Reader: c.reader, Entry: c.entry, Value: v, Subject: subject, Reason: reason, Help: help})
	return &c.problems[len(c.problems)-1]
}

var kindNames = map[jsondoc.Kind]lang.Text{
	jsondoc.Bool: lang.T("`true` or `false`", "`true` 或 `false`"), jsondoc.String: lang.T("a string", "字符串"),
	jsondoc.Array: lang.T("an array", "数组"), jsondoc.Object: lang.T("an object", "对象"),
}

// require returns a member if it is there and of the right kind.
func (c *checker) require(object *jsondoc.Value, key string, kind jsondoc.Kind) *jsondoc.Value {
	if v := object.Get(key); object != nil && (v == nil || v.Kind() == jsondoc.String && v.Text == "") {
		name := strings.TrimPrefix(object.Key+"."+key, ".")
		c.add(object, name, lang.T("%s is missing or empty", "%s 缺失或为空", plain.Code(name)), lang.T("give it as %s", "请填写为%s", kindNames[kind]))
		return nil
	}
	return c.allow(object, key, kind)
}

// allow is require for a member that may be left out.
func (c *checker) allow(object *jsondoc.Value, key string, kind jsondoc.Kind) *jsondoc.Value {
	v := object.Get(key)
	if v == nil || v.Kind() == kind {
		return v
	}
	problem := c.add(v, key, lang.T("%s is not %s", "%s 不是%s", plain.Code(key), kindNames[kind]), lang.T("write it as %s", "请写成%s", kindNames[kind]))
	switch written := c.file.Doc.Slice(v.At); {
	case kind == jsondoc.String && v.Kind() == jsondoc.Number:
		problem.Fix, problem.FixTitle = jsondoc.Replace(c.file.Doc, v.At, jsondoc.Quote(written)), lang.T("Quote the value", "给值加上引号")
	case kind == jsondoc.Object && v.Kind() == jsondoc.String && (key == "author" || key == "owner"):
		object := `{ "name": ` + written + ` }`
		problem.Help = lang.T("write %s", "请写成 %s", plain.Code(object))
		problem.Fix, problem.FixTitle = jsondoc.Replace(c.file.Doc, v.At, object), lang.T("Make it an object", "改成对象")
	}
	return nil
}

// checkName takes the characters that may stand beside ASCII letters and digits.
func (c *checker) checkName(name *jsondoc.Value, marks string, capitals bool) {
	isAllowed := func(r rune) bool {
		return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || capitals && 'A' <= r && r <= 'Z' || strings.ContainsRune(marks, r)
	}
	for _, r := range name.String() {
		if !isAllowed(r) {
			what := lang.Raw(plain.Code(string(r)))
			if r == ' ' {
				what = lang.T("a space", "空格")
			}
			c.add(name, "name", lang.T("the name %s has %s in it", "名称 %s 含有 %s", plain.Code(name.Text), what), nameHelp)
			return
		}
	}
}

var nameHelp = lang.T("use lower-case ASCII letters, digits and single hyphens, which every host takes", "请只用小写 ASCII 字母、数字和单个连字符，所有宿主都接受这种写法")

// checkDots makes one problem of all the paths that lack "./", since one habit is their cause.
func (c *checker) checkDots(key string, paths []*jsondoc.Value) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(v *jsondoc.Value) bool {
		return v.Text == "." || strings.HasPrefix(v.Text, "./") || strings.Contains(v.Text, "://")
	})
	if len(paths) == 0 {
		return
	}
	first, doc := paths[0], c.file.Doc
	problem := c.add(first, key+" ./", lang.T("the path %s in %s does not start with `./`", "%[2]s 中的路径 %[1]s 没有以 `./` 开头", plain.Code(first.Text), plain.Code(key)),
		lang.T("write it as a path inside the folder, starting with `./`", "请写成目录之内、以 `./` 开头的路径"))
	problem.Others = paths[1:]
	var text strings.Builder
	at := document.Span{Start: first.At.Start, End: first.At.Start}
	for _, v := range paths {
		if v.Text == "" || path.IsAbs(v.Text) || strings.HasPrefix(v.Text, "..") || strings.ContainsAny(v.Text, `$~\`) {
			return
		}
		text.WriteString(doc.Text[at.End:v.At.Start+1] + "./")
		at.End = v.At.Start + 1
	}
	problem.Help = lang.T("write %s", "请写成 %s", plain.Code("./"+first.Text))
	problem.Fix, problem.FixTitle = jsondoc.Replace(doc, at, text.String()), lang.T("Start the path with ./", "在路径前加上 ./")
}

// Problems lists what the file's own host refuses or ignores in it.
func (f *File) Problems() []Problem {
	c := &checker{file: f, reader: f.Format}
	switch {
	case f.Root == nil || f.Format == Other:
	case f.Root.Kind() != jsondoc.Object:
		c.add(f.Root, "", lang.T("the file is not a JSON object", "文件不是 JSON 对象"), lang.T("put its keys between `{` and `}`", "请把各个键写在 `{` 和 `}` 之间"))
	case f.IsCatalogue:
		c.checkCatalogue()
	default:
		c.checkManifest()
	}
	return c.problems
}

// Problems lists where the plugin's entry and manifest do not go together.
func (p *Plugin) Problems() []Problem {
	e, m := p.Entry, p.Manifest
	if e == nil || m != nil && m.Root == nil {
		return nil
	}
	c := &checker{file: e.Catalogue, reader: p.Format, entry: e}
	switch own := m.Get("name").String(); {
	case p.Format == Claude && m != nil && e.Get("strict").Is(false):
		if i := slices.IndexFunc(conflictingKeys, func(key string) bool { return e.Get(key) != nil }); i >= 0 {
			c.add(e.Get("strict"), "strict", lang.T("the entry has `strict: false` and %s, and the plugin has a manifest too", "条目设置了 `strict: false` 和 %s，而插件另有清单", plain.Code(conflictingKeys[i])),
				lang.T("set `strict` to `true`, or delete %s", "请把 `strict` 设为 `true`，或删除 %s", plain.Code(m.Path)))
		}
	case p.Format == Codex && own != "" && e.Name != "" && own != e.Name:
		c.add(e.Get("name"), "manifest", lang.T("the plugin's manifest names it %s", "插件清单里的名称是 %s", plain.Code(own)),
			lang.T("use one name here and in %s", "请让这里与 %s 中的名称一致", plain.Code(m.Path)))
	case p.Format == Codex && m == nil && e.Get("description") == nil && e.Get("skills") == nil && e.Get("version") == nil && e.Get("interface") == nil:
		c.add(e.Source, "manifest", lang.T("the folder has no manifest", "该目录没有插件清单"),
			lang.T("add %s, or give the entry a `description`", "请添加 %s，或给条目加上 `description`", plain.Code(path.Join(p.Dir, formats[Codex].manifests[0]))))
	}
	return c.problems
}

var conflictingKeys = []string{"skills", "commands", "agents", "hooks", "outputStyles"}
