package rules

import (
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

var invocationPolicyRule = engine.Rule{
	ID: "invocation-policy", Group: "frontmatter", Severity: finding.Warning, Reads: engine.Library,
	Summary: lang.T("A manual-only skill can still be picked by Codex", "仅限手动调用的技能仍可能被 Codex 自动选用"),
	Explanation: lang.T("Codex does not read `disable-model-invocation`. It needs the boolean `policy.allow_implicit_invocation: false` in `agents/openai.yaml`, and ignores that file whole if it does not parse. Skills that Codex does not get are left alone, as are those of a repository with plugins only for other hosts, unless it has an `agents/openai.yaml` or its README names Codex or `npx skills`.",
		"Codex 不读取 `disable-model-invocation`。它需要 `agents/openai.yaml` 中的布尔值 `policy.allow_implicit_invocation: false`，而且该文件一旦解析失败就会被整个忽略。Codex 拿不到的技能不受此限；只为其他宿主提供插件的仓库也一样，除非其中有 `agents/openai.yaml`，或 README 提到了 Codex 或 `npx skills`。"),
	CheckSkill: checkPolicy,
}

func checkPolicy(p *engine.Pass, s *skill.Skill) {
	if !p.Targets(s, host.Codex) || s.Layout != skill.Folder || s.CodexManualOnly() != nil || s.OutOfReach(host.Codex) {
		return
	}
	const key = "allow_implicit_invocation"
	var setting *document.Field
	if s.Policy != nil {
		setting = s.Policy.Front.Get("policy").Get(key)
	}
	switch {
	case s.Policy != nil && s.Policy.IsBroken() && strings.Contains(s.Policy.Text, key) && !setting.IsTrue():
		p.Report(s, engine.Draft{
			In: s.Policy, At: s.Policy.Faults[len(s.Policy.Faults)-1].At,
			Message: lang.T("this is not valid YAML, so Codex ignores the file and may pick the skill by itself", "这里不是有效的 YAML，Codex 会忽略整个文件，并可能自行选用此技能"),
			Help:    yamlHelp,
		})
	case setting != nil && setting.Kind != document.Bool:
		p.Report(s, engine.Draft{
			In: s.Policy, At: setting.At, Help: lang.T("write `false` without quotes", "请写不带引号的 `false`"),
			Message: lang.T("`allow_implicit_invocation` is not a boolean, so Codex may pick the skill by itself", "`allow_implicit_invocation` 不是布尔值，Codex 可能自行选用此技能"),
		})
	case s.ManualOnly() != nil && isOfferedTo(p, s, host.Codex, "Codex"):
		p.Report(s, engine.Draft{
			Origin: "no policy", Plural: lang.T("manual-only skills", "仅限手动调用的技能"),
			At:      s.ManualOnly().KeyAt,
			Message: lang.T("Codex ignores `disable-model-invocation` and may still pick this skill by itself", "Codex 会忽略 `disable-model-invocation`，仍可能自行选用此技能"),
			Help:    lang.T("set `policy.allow_implicit_invocation: false` in `agents/openai.yaml`, or leave `codex` out of `hosts`", "请在 `agents/openai.yaml` 中设置 `policy.allow_implicit_invocation: false`，或不把 `codex` 列入 `hosts`"),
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
