package rules

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var bodyArgumentRule = engine.Rule{
	ID: "body-argument", Group: "files", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A price, or a `$1` that belongs to code, is replaced by an argument", "价格或代码自己的 `$1` 会被替换成调用参数"),
	Explanation: lang.T("When a skill is called with arguments, Claude Code replaces `$0` to `$9` with them: `$1/month` loses its price, and `awk '{print $1}'` its field. Version 2.1.358 spares blocks of code and amounts such as `$1.50`; older versions do not, and all such places in a library are one finding. A `$1` that may well be meant as an argument is left alone, and so is a figure in an example or a story.",
		"带参数调用技能时，Claude Code 会把 `$0` 到 `$9` 替换成参数：`$1/月` 不再是价格，`awk '{print $1}'` 不再是字段。2.1.358 版不会替换代码块和 `$1.50` 这样的金额，更早的版本则会；技能库中所有这类位置合并为一个问题。可能确实表示调用参数的 `$1`，以及示例和往事中的数字不会被报告。"),
	CheckSkill: checkArguments,
}

func checkArguments(p *engine.Pass, s *skill.Skill) {
	if !p.Targets(s, host.ClaudeCode) || s.Layout != skill.Folder {
		return
	}
	var places []engine.Draft
	for dollar := range occurrences(s.Text, s.BodyStart, "$") {
		at := dollar.Start
		after := s.Text[at:min(at+len("$1.5"), len(s.Text))] + "   "
		if !isDigit(after[1]) || isWordByte(after[2]) || at > 0 && s.Text[at-1] == '\\' {
			continue
		}
		text, help := literalDollar(s, at)
		d := engine.Draft{At: document.Span{Start: at, End: at + len(text)}, Help: help}
		if text == "" || onlyIllustrates(s, d.At) {
			continue
		}
		if _, inBlock := s.CodeLanguageAt(at); inBlock || strings.ContainsAny(after[2:3], ".,") && isDigit(after[3]) {
			d.Origin = "older versions"
			d.Message = lang.T("older versions of Claude Code replace this %s with word %d of the skill's arguments, if there is one",
				"调用参数足够多时，旧版 Claude Code 会把这里的 %s 替换成第 %d 个参数", plain.Code(after[:2]), after[1]-'0'+1)
		} else {
			d.Message = lang.T("Claude Code replaces this %s with word %d of the skill's arguments, if there is one",
				"调用参数足够多时，Claude Code 会把这里的 %s 替换成第 %d 个参数", plain.Code(after[:2]), after[1]-'0'+1)
		}
		places = append(places, d)
	}
	reportOnce(p, s, places, slices.IndexFunc(places, func(d engine.Draft) bool { return d.Origin == "" }))
}

// roughAmount is a range or an order of magnitude, from which nothing is computed.
var roughAmount = lazy.Regexp(`^\$\d[\d.,]*(?:\s?[-–~]\s?\$?\d|[KMBTk]\b|\s?(?:[mb]illion|trillion|万|亿))`)

// isApproximateOrAbridged reports whether a span is in a quoted estimate, or in inline code with parts left out, which cannot be run.
func isApproximateOrAbridged(s *skill.Skill, at document.Span) bool {
	before := leadIn(s.Document, at)
	if !s.InCode(at.Start) {
		return strings.HasSuffix(before, `"~`)
	}
	return strings.Contains(before[strings.LastIndexByte(before, '`')+1:], "... ")
}

// onlyIllustrates reports whether the text at a span is only an illustration, so that replacing it does no harm.
func onlyIllustrates(s *skill.Skill, at document.Span) bool {
	harmless := passage.Output | passage.Comment | passage.Warning
	if _, inBlock := s.CodeLanguageAt(at.Start); !inBlock && isApproximateOrAbridged(s, at) {
		return true
	}
	if !s.InCode(at.Start) {
		if roughAmount.MatchString(s.Text[at.Start:min(at.End+len(" trillion"), len(s.Text))]) {
			return true
		}
		// Any argument replaces $0, even in the words that the agent is to say.
		if harmless |= passage.Sample | passage.Story; s.Text[at.Start+1] != '0' {
			harmless |= passage.Quote
		}
	}
	return passage.At(s.Document, at).Is(harmless)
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
