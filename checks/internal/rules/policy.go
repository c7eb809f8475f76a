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
	ID: "invocation-policy", Group: "frontmatter", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A manual-only skill can still be picked by Codex", "仅限手动调用的技能仍可能被 Codex 自动选用"),
	Explanation: lang.T("Codex does not read `disable-model-invocation`. It needs the boolean `policy.allow_implicit_invocation: false` in `agents/openai.yaml`, and ignores that file whole if it does not parse. Skills in another host's own folder, such as `.claude/skills`, are left alone.",
		"Codex 不读取 `disable-model-invocation`。它需要 `agents/openai.yaml` 中的布尔值 `policy.allow_implicit_invocation: false`，而且该文件一旦解析失败就会被整个忽略。放在其他宿主专用目录（如 `.claude/skills`）中的技能不受此限。"),
	CheckSkill: checkPolicy,
}

func checkPolicy(p *engine.Pass, s *skill.Skill) {
	if !p.Targets(s, host.Codex) || s.Layout != skill.Folder || s.CodexManualOnly() != nil || inOtherHostsFolder(s) {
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
			Help:    lang.T("check the indentation, and quote values that hold punctuation", "请检查缩进，并给含有标点的值加上引号"),
		})
	case setting != nil && setting.Kind != document.Bool:
		p.Report(s, engine.Draft{
			In: s.Policy, At: setting.At, Help: lang.T("write `false` without quotes", "请写不带引号的 `false`"),
			Message: lang.T("`allow_implicit_invocation` is not a boolean, so Codex may pick the skill by itself", "`allow_implicit_invocation` 不是布尔值，Codex 可能自行选用此技能"),
		})
	case s.ManualOnly() != nil:
		p.Report(s, engine.Draft{
			At:      s.ManualOnly().KeyAt,
			Message: lang.T("Codex ignores `disable-model-invocation` and may still pick this skill by itself", "Codex 会忽略 `disable-model-invocation`，仍可能自行选用此技能"),
			Help:    lang.T("set `policy.allow_implicit_invocation: false` in `agents/openai.yaml`, or leave `codex` out of `hosts`", "请在 `agents/openai.yaml` 中设置 `policy.allow_implicit_invocation: false`，或不把 `codex` 列入 `hosts`"),
		})
	}
}

// inOtherHostsFolder reports whether the skill is in a hidden folder that Codex does not scan.
func inOtherHostsFolder(s *skill.Skill) bool {
	root := "/" + s.Root
	return s.Root != "." && strings.Contains(root, "/.") && !strings.Contains(root, "/.agents/") && !strings.Contains(root, "/.codex/")
}
