package rules

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var allowedToolsRule = engine.Rule{
	ID: "allowed-tools-pattern", Group: "frontmatter", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A pattern in `allowed-tools` matches no command", "`allowed-tools` 中的模式匹配不到任何命令"),
	Explanation: lang.T("Claude Code compares `Bash(...)` with the command as it is typed. Its words are separated by spaces, `:*` counts only at the end, and each pattern needs its own `Bash(...)`. The names of tools are not checked, since hosts keep adding more.",
		"Claude Code 会把 `Bash(...)` 与实际输入的命令比较：各词以空格分隔，`:*` 只在末尾有效，每个模式都需要单独的 `Bash(...)`。工具名称不作检查，因为宿主会不断增加新工具。"),
	CheckSkill: checkToolPatterns,
}

var (
	bashGrant = lazy.Regexp(`\bBash(?:\(((?:[^()]|\([^()]*\))*)\)|\b)`)
	// colonsForSpaces is a program's name with a subcommand joined to it, as in git:log:*.
	colonsForSpaces = lazy.Regexp(`^[a-z][\w.-]*(?::[a-z-][\w.-]*)+(?::?\*| \*)?$`)
)

// bashPatterns returns what the skill lets the shell run. A bare Bash is "*".
func bashPatterns(s *skill.Skill) (patterns []string) {
	field := s.Front.Get("allowed-tools")
	written := field.String()
	if field != nil && field.Kind == document.List {
		written = s.Text[s.LineSpan(field.Line).Start:s.LineSpan(field.LastLine).End]
	}
	for _, match := range bashGrant.FindAllStringSubmatch(written, -1) {
		patterns = append(patterns, cmp.Or(strings.TrimSpace(match[1]), "*"))
	}
	return patterns
}

func checkToolPatterns(p *engine.Pass, s *skill.Skill) {
	if !p.Targets(s, host.ClaudeCode) {
		return
	}
	for _, pattern := range bashPatterns(s) {
		grant := "Bash(" + pattern + ")"
		d := engine.Draft{At: s.Front.Get("allowed-tools").KeyAt, Subject: pattern}
		switch {
		case strings.Contains(pattern, ":*,") || strings.Contains(pattern, " *,"):
			d.Help, d.Habit.Name = lang.T("give each command its own `Bash(...)`", "请给每条命令单独写一个 `Bash(...)`"), "list"
		case colonsForSpaces.MatchString(pattern):
			words := strings.ReplaceAll(strings.TrimRight(pattern, ":* "), ":", " ")
			d.Help, d.Habit.Name = writeInstead("Bash("+words+" *)"), "colons"
		default:
			continue
		}
		if start := strings.Index(s.Text[:s.BodyStart], grant); start >= 0 {
			d.At = document.Span{Start: start, End: start + len(grant)}
		}
		d.Message = lang.T("%s matches no command, so it allows nothing", "%s 匹配不到任何命令，因此不起作用", plain.Code(grant))
		p.Report(s, d)
		return
	}
}

var bodyCommandDeniedRule = engine.Rule{
	ID: "body-command-denied", Group: "files", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A command that runs when the skill loads is not in `allowed-tools`", "技能加载时运行的命令不在 `allowed-tools` 中"),
	Explanation: lang.T("Claude Code cannot ask for permission at that point, so it aborts the skill. This is checked where `allowed-tools` lists some commands. Those that only read, such as `ls` and `git status`, need no entry.",
		"Claude Code 此时无法请求授权，因此会中止技能。只有 `allowed-tools` 列出了部分命令时才会检查。`ls`、`git status` 等只读命令无需列出。"),
	CheckSkill: checkLoadCommands,
}

var (
	loadCommand = lazy.Regexp("(?:^|\\s)!`([^`\\n]+)`|(?:^|\\n)```!\\s*\\n([^`]+?)\\s*```")
	// readOnlyCommand matches those that Claude Code runs unasked.
	readOnlyCommand = lazy.Regexp(`^(?:ls|cat|echo|printf|pwd|head|tail|grep|rg|find|wc|which|diff|stat|du|df|cd|date|whoami|uname|hostname|sort|uniq|cut|tr|sed|jq|true|false|test|\[|basename|dirname|realpath|readlink|file|tree|id|ps|xargs|` +
		`git (?:status|diff|log|show|branch|rev-parse|remote|tag|describe|ls-files|blame|shortlog|rev-list|merge-base|stash list|worktree list|config --get)|gh \w+ (?:view|list|status|diff|checks))(?: |$)|^\S+ (?:--version|-v)$`)
)

func checkLoadCommands(p *engine.Pass, s *skill.Skill) {
	if !strings.Contains(s.Text, "!`") && !strings.Contains(s.Text, "```!") || !p.Targets(s, host.ClaudeCode) {
		return
	}
	patterns := bashPatterns(s)
	if len(patterns) == 0 {
		return
	}
	for _, match := range loadCommand.FindAllStringSubmatchIndex(s.Text, -1) {
		at, isBlock := document.Span{Start: max(match[2], match[4]), End: max(match[3], match[5])}, match[4] >= 0
		// A command inside other code is an accident, which body-shell reports.
		if at.Start < s.BodyStart || !isBlock && s.InCode(at.Start-len("!`")) || isBlock && !opensOwnBlock(s, at) {
			continue
		}
		for _, command := range simpleCommands(s.Slice(at)) {
			if !readOnlyCommand.MatchString(command) && !slices.ContainsFunc(patterns, func(pattern string) bool { return mayAllow(pattern, command) }) {
				program, _, _ := strings.Cut(command, " ")
				p.Report(s, engine.Draft{
					At: at, Subject: program,
					Message: lang.T("`allowed-tools` does not cover %s, so Claude Code aborts the skill when it loads", "`allowed-tools` 不包含 %s，Claude Code 会在加载时中止技能", plain.Code(plain.Clip(command, 60))),
					Help:    lang.T("add %s, or have the agent run the command itself", "请加上 %s，或改由智能体自己运行这条命令", plain.Code("Bash("+program+" *)")),
				})
				return
			}
		}
	}
}

// opensOwnBlock is false for a block of commands within a sample.
func opensOwnBlock(s *skill.Skill, at document.Span) bool {
	language, _ := s.CodeLanguageAt(at.Start)
	return language == "!"
}

// simpleCommands lists each program that a shell line runs, with its arguments and without quotes.
func simpleCommands(line string) (commands []string) {
	parsed, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil
	}
	syntax.Walk(parsed, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			commands = append(commands, unquoted.Replace(line[call.Args[0].Pos().Offset():call.End().Offset()]))
		}
		return true
	})
	return commands
}

var unquoted = strings.NewReplacer(`"`, "", "'", "")

// mayAllow compares only up to a pattern's first wildcard, and so errs towards yes. Without one, it allows no further arguments.
func mayAllow(pattern, command string) bool {
	prefix, _, hasWildcard := strings.Cut(unquoted.Replace(pattern), "*")
	if !hasWildcard {
		// A pattern may spell out a whole line, with its pipes and redirections.
		return prefix == command || slices.Contains(simpleCommands(pattern), command)
	}
	return strings.HasPrefix(command, strings.TrimRight(prefix, ": "))
}
