package report

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

func fieldText(field skill.FieldChange) lang.Text {
	key, code := plain.Code(field.Key), plain.Code
	if field.Behaviour {
		key = "⚠️ " + key
	}
	// The start of a description gives its gist, while the tool or command that matters may come last.
	if field.Behaviour && field.Key != "description" {
		const longestSetting = 300
		code = func(value string) string { return plain.CodeUpTo(value, longestSetting) }
	}
	old, current := trimShared(plain.MaskValue(field.Key, field.Old), plain.MaskValue(field.Key, field.New))
	switch {
	case field.Old == "" && field.New == "":
		return lang.T("%s is read differently", "%s 的解析结果变了", key)
	case slices.Equal(strings.Fields(field.Old), strings.Fields(field.New)):
		return lang.T("%s: the same words, spaced or written differently", "%s：文字相同，只是空白或写法不同", key)
	case old == current:
		return lang.T("%s: a masked value changed", "%s：被遮盖的值有变化", key)
	case field.Old == "":
		return lang.T("%s: none → %s", "%s：无 → %s", key, code(current))
	case field.New == "":
		return lang.T("%s: %s → none", "%s：%s → 无", key, code(old))
	}
	return lang.T("%s: %s → %s", "%s：%s → %s", key, code(old), code(current))
}

var wordOrSign = lazy.Regexp(`(?s)\w+|.`)

// trimShared cuts two long values down to the places where they differ, which clipping alone could hide.
func trimShared(a, b string) (string, string) {
	const short = 60
	if max(len([]rune(a)), len([]rune(b))) <= short {
		return a, b
	}
	left, right := wordOrSign.FindAllString(a, -1), wordOrSign.FindAllString(b, -1)
	var old, current strings.Builder
	var done int
	diffs := lcs.DiffLines(left, right)
	for i, diff := range diffs {
		shared := abridge(strings.Join(left[done:diff.Start], ""), i > 0, true)
		old.WriteString(shared + strings.Join(left[diff.Start:diff.End], ""))
		current.WriteString(shared + strings.Join(right[diff.ReplStart:diff.ReplEnd], ""))
		done = diff.End
	}
	shared := abridge(strings.Join(left[done:], ""), true, false)
	return old.String() + shared, current.String() + shared
}

// abridge keeps, of a long text that did not change, only the ends that lie beside a change.
func abridge(shared string, keepStart, keepEnd bool) string {
	const context = 20
	text := []rune(shared)
	if len(text) <= 2*context+1 {
		return shared
	}
	kept := "…"
	if keepStart {
		kept = string(text[:context]) + kept
	}
	if keepEnd {
		kept += string(text[len(text)-context:])
	}
	return kept
}
