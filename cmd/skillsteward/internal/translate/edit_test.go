package translate

import (
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/checks/skill"
)

func TestWriteChangesNoOtherByte(t *testing.T) {
	for name, c := range map[string]struct {
		before, after string
		style         skill.KeyStyle
	}{
		"new metadata":      {before: "# note\n", after: "# note\nmetadata:\n  description_zh: 新，值\n"},
		"block metadata":    {before: "metadata:\n    a: 'b'  # c\n\nx: 1\n", after: "metadata:\n    a: 'b'  # c\n    description_zh: 新，值\n\nx: 1\n"},
		"flow metadata":     {before: "metadata: {a: b}\n", after: "description_zh: 新，值\nmetadata: {a: b}\n"},
		"empty metadata":    {before: "metadata:\n", after: "description_zh: 新，值\nmetadata:\n"},
		"library's style":   {before: "x: 1\n", after: "description-zh: \"新，值\"\nx: 1\n", style: skill.KeyStyle{TopLevel: true, Hyphen: true, Quoted: true}},
		"bare":              {before: "description-zh:   旧 # c\n", after: "description-zh:   新，值 # c\n"},
		"single quotes":     {before: "description_zh: '旧''的' # c\n", after: "description_zh: '新，值' # c\n"},
		"wrapped in quotes": {before: "description_zh: \"旧\\\"\n  的\"\nx: 1\n", after: "description_zh: \"新，值\"\nx: 1\n"},
		"folded":            {before: "description_zh: >\n  旧\n  的\nx: 1\n", after: "description_zh: 新，值\nx: 1\n"},
		"on the next line":  {before: "description_zh:\n  旧\n", after: "description_zh: 新，值\n"},
		"no value":          {before: "description_zh:\nx: 1\n", after: "description_zh: 新，值\nx: 1\n"},
		"inside braces":     {before: "metadata: {description_zh: 旧, a: b}\n", after: "metadata: {description_zh: \"新，值\", a: b}\n"},
		"comment in a way":  {before: "description_zh: > # c\n  旧\n"},
		"anchor":            {before: "description_zh: &a 旧\nx: *a\n"},
	} {
		for saved, save := range map[string]func(string) string{
			"LF":   func(text string) string { return text },
			"CRLF": func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
			"BOM":  func(text string) string { return "\uFEFF" + text },
		} {
			t.Run(name+"/"+saved, func(t *testing.T) {
				file := func(fields string) string {
					return save("---\nname: a\ndescription: >-\n  Does\n  it.\n" + fields + "---\nBody  ")
				}
				got, err := write(file(c.before), "description_zh", "新，值", c.style)
				if c.after == "" && err == nil {
					t.Errorf("wrote %q, want a refusal", got)
				} else if c.after != "" && got != file(c.after) {
					t.Errorf("got %q (%v), want %q", got, err, file(c.after))
				}
			})
		}
	}
}
