package report

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/skilldiff"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// fieldDetails gives a line to each field that may change behaviour, and one to the rest together.
func (c Change) fieldDetails() (behaviour []detail, inert detail) {
	const maxBehaviour, maxInert = 40, 4
	var marked, others []lang.Text
	var moved, movedInert []skilldiff.Field
	for _, field := range c.Fields {
		switch {
		case field.Moved && field.Behaviour:
			moved = append(moved, field)
		case field.Moved:
			movedInert = append(movedInert, field)
		case !field.Behaviour:
			others = append(others, fieldText(field))
		case !c.isToldAsAbility(field):
			marked = append(marked, fieldText(field))
		}
	}
	// The two keys of one move may differ in whether they are inert, so all moves share a line.
	if text := movesText(slices.Concat(moved, movedInert)); len(moved) > 0 {
		marked = append(marked, lang.T("⚠️ %s", "⚠️ %s", text))
	} else if len(movedInert) > 0 {
		others = append(others, text)
	}
	upTo := func(texts []lang.Text, limit int) []lang.Text {
		if len(texts) <= limit {
			return texts
		}
		return append(texts[:limit], lang.Count(len(texts)-limit, "%d more field", "%d more fields", "另有 %d 个字段"))
	}
	return unlinked(upTo(marked, maxBehaviour)...), detail{text: clauses(upTo(others, maxInert)...)}
}

// movesText names the keys whose values went into metadata or out of it.
func movesText(fields []skilldiff.Field) lang.Text {
	const maxKeys = 20
	var in, out []string
	for _, field := range fields {
		if name, nested := strings.CutPrefix(field.Key, "metadata."); nested && field.Old == "" {
			in = append(in, name)
		} else if nested {
			out = append(out, name)
		}
	}
	metadata := plain.Code("metadata")
	return clauses(
		ifAny(in, lang.T("moves %s under %s, unchanged", "把 %s 移到 %s 下，值未变", lang.Names(plain.InCode(in...), maxKeys), metadata)),
		ifAny(out, lang.T("moves %s out of %s, unchanged", "把 %s 移出 %s，值未变", lang.Names(plain.InCode(out...), maxKeys), metadata)))
}

func fieldText(field skilldiff.Field) lang.Text {
	const short, longestDescription = 40, 1100
	key, limit := plain.Code(field.Key), longestName
	if field.Behaviour {
		key, limit = "⚠️ "+key, longestDescription
	}
	var change lang.Text
	switch {
	case field.Old == "" && field.New == "":
		return lang.T("%s is read differently", "%s 的解析结果变了", key)
	case field.Masked:
		change = lang.T("a masked value changed", "被遮盖的值有变化")
	case slices.Equal(strings.Fields(field.Old), strings.Fields(field.New)):
		change = lang.T("the same words, spaced or written differently", "文字相同，只是空白或写法不同")
	case field.IsList && len(field.Added)+len(field.Removed) == 0:
		change = sameItems()
	case field.IsList:
		const maxItems = 20
		change = clauses(
			ifAny(field.Added, lang.T("adds %s", "新增 %s", lang.Names(plain.InCode(field.Added...), maxItems))),
			ifAny(field.Removed, lang.T("drops %s", "去掉 %s", lang.Names(plain.InCode(field.Removed...), maxItems))))
	case len(field.Entries) > 0:
		change = entriesText(field.Entries)
	case field.Old == "":
		change = lang.T("none → %s", "无 → %s", plain.CodeUpTo(oneLine(field.New), limit))
	case field.New == "":
		change = lang.T("removed; it was %s", "已删除；原为 %s", plain.CodeUpTo(oneLine(field.Old), limit))
	case max(utf8.RuneCountInString(field.Old), utf8.RuneCountInString(field.New)) <= short && !strings.HasPrefix(field.Key, "description"), len(field.Phrases) == 0:
		change = lang.T("%s → %s", "%s → %s", plain.CodeUpTo(oneLine(field.Old), limit), plain.CodeUpTo(oneLine(field.New), limit))
	case isRewritten(field):
		change = lang.T("rewritten as %s; it was %s", "改写为 %s；原为 %s", plain.CodeUpTo(oneLine(field.New), limit), plain.CodeUpTo(oneLine(field.Old), limit))
	default:
		change = phrasesText(field.Phrases, limit)
	}
	return lang.T("%s: %s", "%s：%s", key, change)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// isRewritten is true where so little is left of a text, or it is cut so often, that its pieces would be harder to read than the whole.
func isRewritten(field skilldiff.Field) bool {
	const maxPhrases = 10
	kept := len(oneLine(field.Old))
	for _, p := range field.Phrases {
		kept -= len(p.Old)
	}
	return len(field.Phrases) > maxPhrases || 3*kept < min(len(field.Old), len(field.New))
}
