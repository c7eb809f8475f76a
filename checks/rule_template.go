package checks

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// occurrences lists where a string occurs in the body.
func occurrences(s *skill.Skill, text string) []int {
	var offsets []int
	for at := s.BodyStart; ; at += len(text) {
		next := strings.Index(s.Text[at:], text)
		if next < 0 {
			return offsets
		}
		at += next
		offsets = append(offsets, at)
	}
}

var _ = register(Rule{
	ID: "body-shell", Group: "files", Severity: Error,
	summary: lang.T("Text is run as a shell command by accident", "正文内容会被意外地当作 shell 命令执行"),
	why: lang.T("Claude Code runs whatever follows a space, an exclamation mark and a backtick, even inside code, and aborts the skill if that fails. This rule reports the cases that cannot be meant: a code span that merely ends in an exclamation mark, and a sample of the syntax. Real commands are left alone.",
		"Claude Code 会执行“空格、感叹号、反引号”之后的内容，即使在代码中也不例外，执行失败则中止技能。此规则只报告显然无意的情形：恰好以感叹号结尾的行内代码，以及演示该语法的示例。真正的命令不会被报告。"),
	ownFiles: checkShellPlaceholders,
})

var sampleCommand = lazy.Regexp(`^(?:<[^>]*>|\.\.\.|…|(?i:(?:your[- _]|shell[- _]|some[- _])?(?:command|cmd)|命令))$`)

func checkShellPlaceholders(p *pass, s *skill.Skill) {
	if !p.config.targets(claudeCode) || s.Layout != skill.Folder {
		return
	}
	for _, at := range occurrences(s, "!`") {
		length := strings.IndexByte(s.Text[at+2:], '`')
		if length <= 0 || at > 0 && !strings.ContainsRune(" \t\n", rune(s.Text[at-1])) {
			continue
		}
		command := s.Text[at+2 : at+2+length]
		language, inBlock := s.CodeLanguageAt(at)
		// People wrap a real command's output in a plain fence, or one for the output's format.
		isSample := inBlock && !slices.Contains([]string{"", "text", "txt", "bash", "sh", "shell", "console", "json", "diff"}, language)
		if isSample || !inBlock && s.InCode(at) || sampleCommand.MatchString(command) {
			p.report(s, draft{
				at: document.Span{Start: at, End: at + 2}, subject: command,
				message: lang.T("Claude Code will run %s as a shell command, and abort the skill if it fails", "Claude Code 会把 %s 当作 shell 命令执行，失败则中止技能", plain.Code(strings.TrimSpace(command))),
				help:    lang.T("a space, `!` and a backtick start a command: remove the space, or put something after the `!`", "空格、`!` 和反引号连在一起就会触发命令：请去掉空格，或在 `!` 后面加上别的字符"),
			})
		}
	}
}

var _ = register(Rule{
	ID: "body-argument", Group: "files", Severity: Warning,
	summary: lang.T("A price or an awk field is replaced by an argument", "价格或 awk 字段会被替换成调用参数"),
	why: lang.T("When a skill is called with arguments, Claude Code replaces `$0` to `$9` with them, in code too: `$1.50` loses its price and `awk '{print $1}'` its field. A `$1` that may well be meant as an argument is left alone. It is reported once per skill.",
		"带参数调用技能时，Claude Code 会把 `$0` 到 `$9` 替换成参数，代码中也不例外：`$1.50` 不再是价格，`awk '{print $1}'` 也不再是字段。可能确实表示参数的 `$1` 不会被报告。每个技能只报告一次。"),
	ownFiles: checkArguments,
})

var (
	price     = lazy.Regexp(`^\$\d(?:[.,]\d+|[-–]\$?\d+|\s?/\s?(?:mo|month|yr|year|hr|hour|day|user|seat|GB)\b|\s(?:per|each|million|billion|USD)\b)`)
	awkScript = lazy.Regexp(`\b[gm]?awk\b[^'|]*(?:'[^']*'[^'|]*)*'[^']*$`)
)

func checkArguments(p *pass, s *skill.Skill) {
	const context = 300
	if !p.config.targets(claudeCode) || s.Layout != skill.Folder {
		return
	}
	var d draft
	for _, at := range occurrences(s, "$") {
		after := s.Text[at:min(at+context, len(s.Text))] + "  "
		if after[1] < '0' || after[1] > '9' || isWordByte(after[2]) || at > 0 && s.Text[at-1] == '\\' {
			continue
		}
		line := s.LineSpan(s.LineAt(at))
		text, help := "", lang.Text{}
		if before := s.Text[max(line.Start, at-context):at]; strings.Contains(before, "awk") && strings.Contains(before, "'") && awkScript.MatchString(before) {
			text, help = after[:2], lang.T("write `$(%c)`, which means the same to awk, or move the command into a script", "请写成 awk 同样认可的 `$(%c)`，或把命令移到脚本里", after[1])
		} else if !s.InCode(at) {
			text, help = price.FindString(after), lang.T("write `USD` in place of `$`, or escape it as `\\$`", "请把 `$` 改成 `USD`，或转义为 `\\$`")
		}
		switch here := (document.Span{Start: at, End: at + len(text)}); {
		case text == "":
		case d.message.IsZero():
			d = draft{at: here, help: help, message: lang.T("Claude Code replaces this %s with word %d of the skill's arguments, if there is one",
				"调用参数足够多时，Claude Code 会把这里的 %s 替换成第 %d 个参数", plain.Code(after[:2]), after[1]-'0'+1)}
		case s.LineAt(d.at.Start) != s.LineAt(at) && (len(d.related) == 0 || d.related[len(d.related)-1].at.Start < line.Start):
			d.related = append(d.related, relation{skill: s, at: here, note: lang.T("and here", "还有这里")})
		}
	}
	if !d.message.IsZero() {
		p.report(s, d)
	}
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
