package rules

import (
	"cmp"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var frontmatterDuplicateKeyRule = engine.Rule{
	ID: "frontmatter-duplicate-key", Group: "frontmatter", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary:     lang.T("A key occurs twice", "同一个键出现了两次"),
	Explanation: lang.T("YAML forbids it. Some hosts take the first value, some the last, and some drop the skill.", "YAML 不允许重复的键。有的宿主取第一个值，有的取最后一个，有的直接丢弃技能。"),
	CheckSkill:  func(p *engine.Pass, s *skill.Skill) { checkRepeatedKeys(p, s, s.Front) },
}

var duplicateTraits = map[string]host.Trait{"name": host.DuplicateName, "description": host.DuplicateDescription, "metadata": host.DuplicateMetadata}

func checkRepeatedKeys(p *engine.Pass, s *skill.Skill, parent *document.Field) {
	if parent == nil || len(parent.Children) == 0 {
		return
	}
	first := map[string]*document.Field{}
	for _, field := range parent.Children {
		checkRepeatedKeys(p, s, field)
		if first[field.Key] == nil || parent.Kind != document.Map {
			first[field.Key] = field
			continue
		}
		trait := host.DuplicateKey
		if parent == s.Front {
			trait = cmp.Or(duplicateTraits[field.Key], trait)
		}
		reportForHosts(p, s, trait, engine.Draft{
			At: field.KeyAt, Subject: field.Key,
			Message: lang.T("the key %s occurs twice", "键 %s 出现了两次", plain.Code(field.Key)), Help: lang.T("keep one", "请只保留一个"),
			Related: []engine.Relation{{Skill: s, At: first[field.Key].KeyAt, Note: lang.T("first set here", "第一次出现在这里")}},
		})
	}
}
