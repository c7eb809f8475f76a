package rules

import (
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var bodyArgumentRule = engine.Rule{
	ID: "body-argument", Group: "files", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A price, or a `$1` that belongs to code, is replaced by an argument", "价格或代码自己的 `$1` 会被替换成调用参数"),
	Explanation: lang.T("When a skill is called with arguments, Claude Code replaces `$0` to `$9` with them, in code too: `$1.50` loses its price, `awk '{print $1}'` its field, and a shell function its parameter. A `$1` that may well be meant as an argument is left alone. It is reported once per skill.",
		"带参数调用技能时，Claude Code 会把 `$0` 到 `$9` 替换成参数，代码中也不例外：`$1.50` 不再是价格，`awk '{print $1}'` 不再是字段，shell 函数也会失去自己的参数。可能确实表示调用参数的 `$1` 不会被报告。每个技能只报告一次。"),
	CheckSkill: checkArguments,
}

func checkArguments(p *engine.Pass, s *skill.Skill) {
	if !p.Targets(s, host.ClaudeCode) || s.Layout != skill.Folder {
		return
	}
	var d engine.Draft
	for _, at := range occurrences(s, "$") {
		after := s.Text[at:min(at+len("$1x"), len(s.Text))] + "  "
		if after[1] < '0' || after[1] > '9' || isWordByte(after[2]) || at > 0 && s.Text[at-1] == '\\' {
			continue
		}
		text, help := literalDollar(s, at)
		switch here := (document.Span{Start: at, End: at + len(text)}); {
		case text == "":
		case d.Message.IsZero():
			d = engine.Draft{At: here, Help: help, Message: lang.T("Claude Code replaces this %s with word %d of the skill's arguments, if there is one",
				"调用参数足够多时，Claude Code 会把这里的 %s 替换成第 %d 个参数", plain.Code(after[:2]), after[1]-'0'+1)}
		case s.LineAt(d.At.Start) != s.LineAt(at) && (len(d.Related) == 0 || s.LineAt(d.Related[len(d.Related)-1].At.Start) < s.LineAt(at)):
			d.Related = append(d.Related, engine.Relation{Skill: s, At: here, Note: lang.T("and here", "还有这里")})
		}
	}
	if !d.Message.IsZero() {
		p.Report(s, d)
	}
}

var (
	price = lazy.Regexp(`^\$\d(?:[.,]\d+|[-–]\$?\d+|\s?/\s?(?:(?:mo|month|yr|year|hr|hour|day|user|seat|GB)\b|[月年天人次])|\s(?:per|each|million|billion|USD|a (?:day|week|month|year))\b|\s?美元)`)
	// moneyWord says that a whole number of dollars follows.
	moneyWord = lazy.Regexp(`(?:\bUS|(?i:\b(?:costs|costing|priced at|charges|pays|spends|(?:a|the) (?:fee|price|cost) of) )|(?:花费|售价|收费|定价) ?)$`)
	// An awk program that spans lines is still inside its first quote.
	awkScript = lazy.Regexp(`\b[gm]?awk\b[^'|\n]*(?:'[^']*'[^'|\n]*)*\B'[^']*$`)
	// shellParameter belongs to a function, not to the skill.
	shellParameter = lazy.Regexp(`(?:\blocal +(?:-\w+ +)?(?:\w+=\S* +)*\w+=|\b\w+ ?\(\) +\{[^}]*)"?$`)
)

// literalDollar returns the text at a "$" and digit, with advice, if it cannot be meant as an argument.
func literalDollar(s *skill.Skill, at int) (text string, help lang.Text) {
	const context = 300
	above, after := s.Text[max(s.BodyStart, at-context):at], s.Text[at:min(at+context, len(s.Text))]
	before := above[strings.LastIndexByte(above, '\n')+1:]
	_, inBlock := s.CodeLanguageAt(at)
	if above = above[strings.LastIndex(above, "```")+1:]; !inBlock {
		above = before
	}
	switch {
	case strings.Contains(above, "awk") && strings.Contains(above, "'") && awkScript.MatchString(above):
		return after[:2], lang.T("write `$(%c)`, which means the same to awk, or move the command into a script", "请写成 awk 同样认可的 `$(%c)`，或把命令移到脚本里", after[1])
	case !s.InCode(at):
		if price.MatchString(after) || moneyWord.MatchString(before) && s.Front.Get("argument-hint") == nil && s.Front.Get("arguments") == nil {
			text = after[:len(after)-len(strings.TrimLeft(after[1:], "0123456789.,"))]
		}
		return strings.TrimRight(text, ".,"), lang.T("write `USD` in place of `$`, or escape it as `\\$`", "请把 `$` 改成 `USD`，或转义为 `\\$`")
	case strings.ContainsAny(before, "=(") && shellParameter.MatchString(before):
		return after[:2], lang.T("move the code into a file that the skill points to, or escape it as `\\$`", "请把代码移到技能引用的文件里，或转义为 `\\$`")
	default:
		return "", help
	}
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
