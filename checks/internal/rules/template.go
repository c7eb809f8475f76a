package rules

import (
	"slices"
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

var bodyShellRule = engine.Rule{
	ID: "body-shell", Group: "files", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary: lang.T("Text is run as a shell command by accident", "正文内容会被意外地当作 shell 命令执行"),
	Explanation: lang.T("Claude Code runs whatever follows a space, an exclamation mark and a backtick, even inside code, and aborts the skill if that fails. This rule reports the cases that cannot be meant: a code span that merely ends in an exclamation mark, and a sample of the syntax. Real commands are left alone.",
		"Claude Code 会执行“空格、感叹号、反引号”之后的内容，即使在代码中也不例外，执行失败则中止技能。此规则只报告显然无意的情形：恰好以感叹号结尾的行内代码，以及演示该语法的示例。真正的命令不会被报告。"),
	CheckSkill: checkShellPlaceholders,
}

var sampleCommand = lazy.Regexp(`^(?:<[^>]*>|\.\.\.|…|(?i:(?:your[- _]|shell[- _]|some[- _])?(?:command|cmd)|命令))$`)

func checkShellPlaceholders(p *engine.Pass, s *skill.Skill) {
	if !p.Targets(s, host.ClaudeCode) || s.Layout != skill.Folder {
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
			p.Report(s, engine.Draft{
				At: document.Span{Start: at, End: at + 2}, Subject: command,
				Message: lang.T("Claude Code will run %s as a shell command, and abort the skill if it fails", "Claude Code 会把 %s 当作 shell 命令执行，失败则中止技能", plain.Code(strings.TrimSpace(command))),
				Help:    lang.T("a space, `!` and a backtick start a command: remove the space, or put something after the `!`", "空格、`!` 和反引号连在一起就会触发命令：请去掉空格，或在 `!` 后面加上别的字符"),
			})
		}
	}
}
