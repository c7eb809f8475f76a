package rules

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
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
	// A command that tries several places has thought of this.
	if match := skillFolderVariable.FindStringSubmatchIndex(text); match != nil && !strings.Contains(text, "CLAUDE_PLUGIN_ROOT") {
		p.Report(s, engine.Draft{
			At: document.Span{Start: start + match[2], End: start + match[3]}, Habit: engine.Habit{Name: "skill folder"},
			Message: lang.T("Claude Code does not set `CLAUDE_SKILL_DIR` for hooks, so this path leads nowhere", "Claude Code 不会为钩子设置 `CLAUDE_SKILL_DIR`，这个路径无效"),
			Help:    lang.T("start from `${CLAUDE_PLUGIN_ROOT}` in a plugin, or from `${CLAUDE_PROJECT_DIR}`", "在插件中请从 `${CLAUDE_PLUGIN_ROOT}` 写起，否则从 `${CLAUDE_PROJECT_DIR}` 写起"),
		})
	}
}

var invocationNoneRule = engine.Rule{
	ID: "invocation-none", Group: "frontmatter", Severity: finding.Warning, Reads: engine.Library,
	Summary: lang.T("Neither the model nor the user can invoke the skill", "模型和用户都无法调用这个技能"),
	Explanation: lang.T("`disable-model-invocation: true` hides it from the model, and `user-invocable: false` from the menu. A skill that another one refers to is left alone, and so is a library that does this throughout.",
		"`disable-model-invocation: true` 使模型看不到它，`user-invocable: false` 又使它不出现在菜单中。被其他技能引用的技能，以及普遍这样做的技能库，不会被报告。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) {
		hidden := s.Front.Get("user-invocable")
		if s.ManualOnly() == nil || hidden == nil || hidden.Kind != document.Bool || hidden.IsTrue() || !p.Targets(s, host.ClaudeCode) {
			return
		}
		if referrers, _ := s.Dependents(); len(referrers) == 0 {
			p.Report(s, engine.Draft{
				At: hidden.KeyAt, Habit: engine.Habit{Name: "hidden", Severity: finding.Off}, Origin: "hidden", Plural: lang.T("skills that nothing can invoke", "无法调用的技能"),
				Message: lang.T("with `disable-model-invocation` too, neither the model nor the user can invoke the skill", "再加上 `disable-model-invocation`，模型和用户都无法调用这个技能"),
				Help:    lang.T("remove one of the two settings", "请去掉其中一项设置"),
			})
		}
	},
}

var codexMetadataRule = engine.Rule{
	ID: "codex-metadata", Group: "frontmatter", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("Codex ignores `agents/openai.yaml`, or a key in it", "Codex 会忽略 `agents/openai.yaml` 或其中的某个键"),
	Explanation: lang.T("It drops the whole file if that is not valid YAML, and reads keys only under `interface`, `policy` and `dependencies`. It warns of neither.",
		"文件不是有效的 YAML 时它会整个忽略，并且只读取 `interface`、`policy` 和 `dependencies` 之下的键。这两种情况它都不会提示。"),
	CheckSkill: checkCodexMetadata,
}

func checkCodexMetadata(p *engine.Pass, s *skill.Skill) {
	doc := s.Policy
	if doc == nil || doc.IsPastLimit() {
		return
	}
	if doc.IsBroken() {
		// With a policy in it, the fault is that of invocation-policy.
		if !strings.Contains(doc.Text, "allow_implicit_invocation") {
			p.Report(s, engine.Draft{
				In: doc, At: doc.Faults[len(doc.Faults)-1].At, Habit: engine.Habit{Name: "syntax"},
				Message: lang.T("`agents/openai.yaml` is not valid YAML, so Codex ignores all of it", "`agents/openai.yaml` 不是有效的 YAML，Codex 会整个忽略它"),
				Help:    lang.T("check the indentation, and quote values that hold punctuation", "请检查缩进，并给含有标点的值加上引号"),
			})
		}
		return
	}
	for _, parent := range append([]*document.Field{doc.Front}, doc.Front.Get("interface"), doc.Front.Get("policy")) {
		for _, field := range parent.Entries() {
			if section := codexSection(field.Key); section != "" && parent != doc.Front.Get(section) && doc.Front.Get(section).Get(field.Key) == nil {
				p.Report(s, engine.Draft{
					In: doc, At: field.KeyAt, Subject: section, Habit: engine.Habit{Name: section},
					Message: lang.T("Codex reads %s in `agents/openai.yaml` only under %s", "在 `agents/openai.yaml` 中，Codex 只读取 %[2]s 之下的 %[1]s", plain.Code(field.Key), plain.Code(section)),
					Help:    lang.T("indent it, and the keys like it, under %s", "请把它和同类的键缩进到 %s 之下", plain.Code(section+":")),
				})
				return
			}
		}
	}
}

func codexSection(key string) string {
	switch key {
	case "display_name", "short_description", "default_prompt", "icon_small", "icon_large", "brand_color":
		return "interface"
	case "allow_implicit_invocation":
		return "policy"
	}
	return ""
}

var listingBudgetRule = engine.Rule{
	ID: "listing-budget", Group: "frontmatter", Severity: finding.Notice, Reads: engine.Library,
	Summary: lang.T("A few long descriptions together pass a host's budget", "少数几条过长的描述合起来超出了宿主的预算"),
	Explanation: lang.T("A host shows its model all names and descriptions in a fixed space, and cuts them when they do not fit, so the words that say when to use a skill are lost. This is said of a `skills` folder that would fit with descriptions of 400 characters. A larger one is taken to be installed in part.",
		"宿主在固定的篇幅内向模型展示所有名称和描述，放不下就会截断，说明何时使用技能的文字便会丢失。只有把描述都缩短到 400 个字符就能放下的 `skills` 目录才会被报告；更大的目录被视为只安装其中一部分。"),
	CheckLibrary: checkListingBudget,
}

func checkListingBudget(p *engine.Pass) {
	const ampleDescription = 400
	byRoot := map[string][]*skill.Skill{}
	for _, s := range p.Lib.Skills {
		if !s.IsMirror() && s.ManualOnly() == nil && s.CodexManualOnly() == nil {
			byRoot[s.Root] = append(byRoot[s.Root], s)
		}
	}
	length := func(s *skill.Skill) int { return utf8.RuneCountInString(s.Name() + s.Description()) }
	for root, skills := range byRoot {
		total, longest := 0, slices.MaxFunc(skills, func(a, b *skill.Skill) int { return length(a) - length(b) })
		for _, s := range skills {
			total += length(s)
		}
		for _, h := range host.All() {
			// A slight excess costs each description only its last few words.
			if total > h.ListingBudget+h.ListingBudget/20 && len(skills)*ampleDescription <= h.ListingBudget && p.Targets(longest, h.ID) {
				p.Report(longest, engine.Draft{
					At: spanOf(longest, "description"), Subject: root, LibraryWide: true,
					Message: lang.T("the %d skills in %s have %d characters of names and descriptions, and %s may list only %d, cutting each", "%[2]s 中 %[1]d 个技能的名称和描述共有 %[3]d 个字符，而 %[4]s 可能只列出 %[5]d 个，每条都会被截断",
						len(skills), plain.Code(root), total, h.Name, h.ListingBudget),
					Help: lang.T("shorten the longest, such as this one, and put when to use a skill first", "请缩短最长的几条（例如这一条），并把何时使用写在最前面"),
				})
				break
			}
		}
	}
}
