package report

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skilldiff"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// describeManifest says how a catalogue or a plugin's manifest changed. It is zero if either side does not parse.
func describeManifest(before, after *document.Document) lang.Text {
	old, oldFault := jsondoc.Parse(before)
	current, fault := jsondoc.Parse(after)
	switch {
	case before.Text == "" && fault == nil:
		return lang.T("added, with %s", "新增，包含 %s", lang.Names(plain.InCode(keysOf(current)...), 12))
	case after.Text == "":
		return lang.T("removed", "删除")
	case oldFault != nil || fault != nil:
		return lang.Text{}
	}
	m := manifestDiff{before: before, after: after}
	m.compare("", old, current)
	const maxListed = 5
	text := clauses(
		ifAny(m.added, lang.T("adds %s", "新增 %s", some(m.added, maxListed))),
		ifAny(m.removed, lang.T("drops %s", "去掉 %s", some(m.removed, maxListed))),
		ifAny(m.edited, lang.T("changes %s", "修改 %s", some(m.edited, maxListed))),
		some(m.versions, 2))
	if text.IsZero() {
		return lang.T("only order or spacing", "只有顺序或空白的变化")
	}
	return text
}

func keysOf(object *jsondoc.Value) (keys []string) {
	for _, member := range object.Members() {
		keys = append(keys, member.Key)
	}
	return keys
}

type manifestDiff struct {
	before, after                    *document.Document
	added, removed, edited, versions []lang.Text
}

// childrenOf keys an object's members by their keys, and an array's items by their names or their text.
func childrenOf(doc *document.Document, parent *jsondoc.Value) (keys []string, children map[string]*jsondoc.Value) {
	children = map[string]*jsondoc.Value{}
	for _, child := range parent.Children {
		key := child.Key
		switch {
		case parent.Kind() == jsondoc.Object:
		case child.Get("name").String() != "":
			key = child.Get("name").String()
		case child.Kind() == jsondoc.String:
			key = child.Text
		default:
			key = oneLine(doc.Slice(child.At))
		}
		keys, children[key] = append(keys, key), child
	}
	return keys, children
}

func (m *manifestDiff) compare(key string, old, current *jsondoc.Value) {
	if old.Kind() != current.Kind() || old.Kind() != jsondoc.Object && old.Kind() != jsondoc.Array {
		switch {
		case old.Kind() == current.Kind() && old.Text == current.Text:
		case strings.HasSuffix(key, "version"):
			m.versions = append(m.versions, lang.T("%s %s → %s", "%s %s → %s", plain.Code(key), plain.Code(old.Text), plain.Code(current.Text)))
		default:
			m.edited = append(m.edited, lang.Raw(plain.Code(key)))
		}
		return
	}
	if key == "hooks" && current.Kind() == jsondoc.Object {
		m.compareHooks(old, current)
		return
	}
	nested := func(child string) string { return strings.TrimPrefix(key+"."+child, ".") }
	label := func(child string) lang.Text {
		if current.Kind() == jsondoc.Array {
			return lang.T("%s in %s", "%[2]s 中的 %[1]s", plain.Code(plain.MaskValue(key, child)), plain.Code(key))
		}
		return lang.Raw(plain.Code(nested(child)))
	}
	oldKeys, had := childrenOf(m.before, old)
	keys, has := childrenOf(m.after, current)
	for _, child := range keys {
		if had[child] == nil {
			m.added = append(m.added, label(child))
		} else {
			m.compare(nested(child), had[child], has[child])
		}
	}
	for _, child := range slices.DeleteFunc(oldKeys, func(child string) bool { return has[child] != nil }) {
		m.removed = append(m.removed, label(child))
	}
}

// compareHooks names each handler by its event and command, since the JSON around those is much the same in all.
func (m *manifestDiff) compareHooks(old, current *jsondoc.Value) {
	if oneLine(m.before.Slice(old.At)) == oneLine(m.after.Slice(current.At)) {
		return
	}
	named := func(hooks []skilldiff.Ability) (names []lang.Text) {
		for _, hook := range hooks {
			names = append(names, lang.T("the hook %s", "钩子 %s", plain.CodeUpTo(hook.Value, longestValue)))
		}
		return names
	}
	had, has := skilldiff.HooksIn(m.before), skilldiff.HooksIn(m.after)
	m.added, m.removed = append(m.added, named(skilldiff.Lacking(has, had))...), append(m.removed, named(skilldiff.Lacking(had, has))...)
	// A handler's conditions and limits may differ too.
	m.edited = append(m.edited, lang.Raw(plain.Code("hooks")))
}
