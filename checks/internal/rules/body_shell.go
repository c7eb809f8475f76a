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

var bodyShellRule = engine.Rule{
	ID: "body-shell", Group: "files", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary: lang.T("Text is run as a shell command by accident", "正文内容会被意外地当作 shell 命令执行"),
	Explanation: lang.T("Claude Code runs whatever follows a space, an exclamation mark and a backtick, even in a block of code, and aborts the skill if that fails. It is an error where that is no command at all, such as a placeholder. It is a warning for a real command in a sample of the syntax, and inside a span in single backticks, which version 2.1.358 spares and older versions do not. Commands that are meant to run are left alone.",
		"Claude Code 会执行“空格、感叹号、反引号”之后的内容，即使在代码块中也不例外，执行失败则中止技能。那段内容根本不是命令（例如占位符）时是错误。语法示例中的真实命令是警告；出现在单个反引号的行内代码中也是警告：2.1.358 版不会执行它，更早的版本则会。本来就要执行的命令不会被报告。"),
	CheckSkill: checkShellPlaceholders,
}

var sampleCommand = lazy.Regexp(`^(?:<[^>]*>|\.\.\.|…|(?i:(?:your[- _]|shell[- _]|some[- _])?(?:command|cmd)|命令))$`)

func checkShellPlaceholders(p *engine.Pass, s *skill.Skill) {
	if !p.Targets(s, host.ClaudeCode) || s.Layout != skill.Folder {
		return
	}
	var samples []engine.Draft
	for opening := range occurrences(s.Text, s.BodyStart, "!`") {
		at := opening.Start
		length := strings.IndexByte(s.Text[at+2:], '`')
		if length <= 0 || at > 0 && !strings.ContainsRune(" \t\n", rune(s.Text[at-1])) {
			continue
		}
		command := strings.TrimSpace(s.Text[at+2 : at+2+length])
		d := engine.Draft{
			At: opening, Subject: command,
			Message: lang.T("Claude Code will run %s as a shell command, and abort the skill if it fails", "Claude Code 会把 %s 当作 shell 命令执行，失败则中止技能", plain.Code(command)),
			Help:    lang.T("a space, `!` and a backtick start a command: remove the space, or put something after the `!`", "空格、`!` 和反引号连在一起就会触发命令：请去掉空格，或在 `!` 后面加上别的字符"),
		}
		language, inBlock := s.CodeLanguageAt(at)
		switch {
		case command == "":
		case closesBackticks(s, at):
			d.Severity = finding.Warning
			d.Message = lang.T("older versions of Claude Code run %s as a shell command, and abort the skill if it fails", "旧版 Claude Code 会把 %s 当作 shell 命令执行，失败则中止技能", plain.Code(command))
			p.Report(s, d)
		case sampleCommand.MatchString(command):
			p.Report(s, d)
		case !inBlock && s.InCode(at) || inBlock && showsSyntax(s, d.At, language):
			d.Severity = finding.Warning
			samples = append(samples, d)
		}
	}
	reportOnce(p, s, samples, 0)
}

// closesBackticks reports whether the backtick after a "!" pairs with an earlier one on its line.
// Claude Code pairs them so in any text, blocks of code included, but not in double backticks.
func closesBackticks(s *skill.Skill, at int) bool {
	const reach = 2000
	before := s.Text[max(s.LineSpan(s.LineAt(at)).Start, at-reach):at]
	return strings.Count(before, "`")%2 == 1 && !strings.Contains(before, "``")
}

// showsSyntax reports whether a block of code shows how a command is written. People also wrap a real
// command in a fence, for its output's format or as the template of a report.
func showsSyntax(s *skill.Skill, at document.Span, language string) bool {
	const reach = 1000
	above := s.Text[max(s.BodyStart, at.Start-reach):at.Start]
	above = above[strings.LastIndex(above, "```")+1:]
	if strings.Contains(above, "---\n") && (strings.Contains(above, "description:") || strings.Contains(above, "allowed-tools:")) {
		return true
	}
	kind := passage.At(s.Document, at)
	return kind.Is(passage.Warning) || s.Front.Get("allowed-tools") == nil && !slices.Contains([]string{"", "text", "txt", "bash", "sh", "shell", "console", "json", "diff"}, language)
}
