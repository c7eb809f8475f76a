package rules

import (
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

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
				Help:    yamlHelp,
			})
		}
		return
	}
	for _, parent := range []*document.Field{doc.Front, doc.Front.Get("interface"), doc.Front.Get("policy")} {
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
