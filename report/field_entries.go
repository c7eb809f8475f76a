package report

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/skilldiff"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// entriesText quotes a few changes to a nested value. Of more it gives the paths.
func entriesText(entries []skilldiff.Entry) lang.Text {
	const maxQuoted, maxNamed = 6, 12
	var texts []lang.Text
	for _, kind := range []skilldiff.Status{skilldiff.Added, skilldiff.Removed, skilldiff.Edited, skilldiff.Moved} {
		var items []lang.Text
		for _, e := range entries {
			switch {
			case e.Kind != kind:
			case kind == skilldiff.Edited && len(entries) <= maxQuoted:
				texts = append(texts, editedEntry(e))
			default:
				items = append(items, entryName(e, len(entries) <= maxQuoted))
			}
		}
		list := some(items, maxNamed)
		texts = append(texts, ifAny(items, map[skilldiff.Status]lang.Text{
			skilldiff.Added:   lang.T("adds %s", "新增 %s", list),
			skilldiff.Removed: lang.T("drops %s", "去掉 %s", list),
			skilldiff.Edited:  lang.T("changes %s", "修改 %s", list),
			skilldiff.Moved:   lang.T("reorders %s", "调整顺序：%s", list),
		}[kind]))
	}
	if !slices.ContainsFunc(entries, func(e skilldiff.Entry) bool { return e.Kind != skilldiff.Moved }) {
		return lang.T("the same items, ordered or written differently", "各项相同，只是顺序或写法不同")
	}
	return clauses(texts...)
}

func entryName(e skilldiff.Entry, withValue bool) lang.Text {
	path, value := plain.Code(e.Path), plain.CodeUpTo(oneLine(e.Old+e.New), longestValue)
	switch {
	case e.IsItem && e.Path == "":
		return lang.Raw(value)
	case e.IsItem:
		return lang.T("%s in %s", "%[2]s 中的 %[1]s", value, path)
	case e.Path == "":
		return lang.T("its items", "各项")
	case withValue && e.Kind != skilldiff.Moved:
		return lang.T("%s (%s)", "%s（%s）", path, value)
	}
	return lang.Raw(path)
}

func editedEntry(e skilldiff.Entry) lang.Text {
	const short = 40
	quote := quoteEdit(skilldiff.CompareText(e.Old, e.New))
	if max(len(e.Old), len(e.New)) <= short {
		quote = lang.T("%s → %s", "%s → %s", plain.Code(oneLine(e.Old)), plain.Code(oneLine(e.New)))
	}
	text := lang.T("changes %s", "修改 %s", entryName(e, false))
	if quote.IsZero() {
		return text
	}
	return lang.T("%s (%s)", "%s（%s）", text, quote)
}
