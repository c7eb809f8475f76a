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
)

var hookVariableRule = engine.Rule{
	ID: "hook-variable", Group: "frontmatter", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A hook uses a variable that Claude Code expands only in the body", "钩子使用了 Claude Code 只在正文中展开的变量"),
	Explanation: lang.T("In a hook `${CLAUDE_SKILL_DIR}` is empty, so the path starts at the root of the disk and the hook fails each time. Hooks get `${CLAUDE_PLUGIN_ROOT}` and `${CLAUDE_PROJECT_DIR}`.",
		"在钩子中 `${CLAUDE_SKILL_DIR}` 为空，路径会从磁盘根目录算起，钩子每次都会失败。钩子可以使用 `${CLAUDE_PLUGIN_ROOT}` 和 `${CLAUDE_PROJECT_DIR}`。"),
	CheckSkill: checkHookVariables,
}

var skillFolderVariable = lazy.Regexp(`(?m)^[^#\n]*?(\$(?:\{CLAUDE_SKILL_DIR\}|CLAUDE_SKILL_DIR))"?/`)

func checkHookVariables(p *engine.Pass, s *skill.Skill) {
	hooks := s.Front.Get("hooks")
	if hooks == nil || !p.Targets(s, host.ClaudeCode) {
		return
	}
	start := s.LineSpan(hooks.Line).Start
	text := s.Text[start:s.LineSpan(hooks.LastLine).End]
	// A command that also tries the plugin's folder has a fallback.
	if match := skillFolderVariable.FindStringSubmatchIndex(text); match != nil && !strings.Contains(text, "CLAUDE_PLUGIN_ROOT") {
		p.Report(s, engine.Draft{
			At: document.Span{Start: start + match[2], End: start + match[3]}, Habit: engine.Habit{Name: "skill folder"},
			Message: lang.T("Claude Code does not set `CLAUDE_SKILL_DIR` for hooks, so this path leads nowhere", "Claude Code 不会为钩子设置 `CLAUDE_SKILL_DIR`，这个路径无效"),
			Help:    lang.T("start from `${CLAUDE_PLUGIN_ROOT}` in a plugin, or from `${CLAUDE_PROJECT_DIR}`", "在插件中请从 `${CLAUDE_PLUGIN_ROOT}` 写起，否则从 `${CLAUDE_PROJECT_DIR}` 写起"),
		})
	}
}
