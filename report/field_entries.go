package report

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/skilldiff"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// entriesText quotes a few changes to a nested value. Of more it gives the paths.
func entriesText(entries []skilldiff.Entry) lang.Text {
	const maxQuoted, maxNamed = 6, 20
	if !slices.ContainsFunc(entries, func(e skilldiff.Entry) bool { return e.Kind != skilldiff.Moved }) {
		return sameItems()
	}
	isQuoted := len(entries) <= maxQuoted
	if !isQuoted {
		entries = outerEntries(entries)
	}
	var texts []lang.Text
	for _, kind := range []skilldiff.Status{skilldiff.Added, skilldiff.Removed, skilldiff.Edited, skilldiff.Moved} {
		var items []lang.Text
		for _, e := range entries {
			if e.Kind == kind {
				items = append(items, entryText(e, isQuoted))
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
	return clauses(texts...)
}

func sameItems() lang.Text {
	return lang.T("the same items, ordered or written differently", "各项相同，只是顺序或写法不同")
}

// outerEntries counts all that changed within one part, such as a workflow's step, as an edit to that part.
func outerEntries(entries []skilldiff.Entry) (outer []skilldiff.Entry) {
	const depth = 2
	for _, e := range entries {
		if len(e.Path) > depth {
			e = skilldiff.Entry{Kind: skilldiff.Edited, Path: e.Path[:depth]}
		}
		outer = append(outer, e)
	}
	return slices.CompactFunc(outer, func(a, b skilldiff.Entry) bool { return a.Kind == b.Kind && slices.Equal(a.Path, b.Path) })
}

func entryText(e skilldiff.Entry, isQuoted bool) lang.Text {
	const maxItems = 12
	var items []lang.Text
	for _, item := range e.Items {
		items = append(items, lang.Raw(plain.CodeUpTo(oneLine(item), longestValue)))
	}
	name := plain.Code(e.Name())
	switch quote := quoteEntry(e); {
	case len(items) > 0 && len(e.Path) == 0:
		return some(items, maxItems)
	case len(items) > 0:
		return lang.T("%s in %s", "%[2]s 中的 %[1]s", some(items, maxItems), name)
	case len(e.Path) == 0:
		return lang.T("its items", "各项")
	case isQuoted && !quote.IsZero():
		return lang.T("%s (%s)", "%s（%s）", name, quote)
	}
	return lang.Raw(name)
}

func quoteEntry(e skilldiff.Entry) lang.Text {
	const short = 40
	switch {
	case e.Old+e.New == "":
		return lang.Text{}
	case e.Kind != skilldiff.Edited:
		return lang.Raw(plain.CodeUpTo(oneLine(e.Old+e.New), longestValue))
	case max(len(e.Old), len(e.New)) <= short:
		return lang.T("%s → %s", "%s → %s", plain.Code(oneLine(e.Old)), plain.Code(oneLine(e.New)))
	}
	return quoteEdit(skilldiff.CompareText(e.Old, e.New))
}
