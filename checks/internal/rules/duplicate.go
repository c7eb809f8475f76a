package rules

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/similar"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var duplicateSkillRule = engine.Rule{
	ID: "duplicate-skill", Group: "duplicates", Severity: finding.Warning, Reads: engine.Library | engine.Services, Reason: finding.Duplicate,
	Summary: lang.T("A skill is a copy, an edited copy or a translation of another", "技能是另一个技能的副本、改写本或译本"),
	Explanation: lang.T("An agent cannot choose between two skills that say the same, and a fix reaches only one of them. Mirrors are not duplicates, and neither are the siblings of a series that fills in one template for several subjects, skills in separate plugins, ports for another host, and commands or aliases that front a skill.",
		"两个内容相同的技能会让智能体无从选择，修正也只会落在其中一个上。镜像不算重复；用同一个模板写不同主题的系列技能、分属不同插件的技能、为其他宿主移植的版本，以及作为技能入口的命令或别名也不算。"),
	CheckLibrary: checkDuplicates,
}

func checkDuplicates(p *engine.Pass) {
	c := comparisonWithNote(p)
	best := map[*skill.Skill]similar.Match{}
	for _, m := range slices.Backward(c.matches) {
		best[m.A], best[m.B] = m, m
	}
	for first, group := range c.duplicates {
		if first != group.members[0] {
			continue
		}
		members := slices.SortedFunc(slices.Values(group.members), func(a, b *skill.Skill) int { return strings.Compare(a.Path, b.Path) })
		s := p.Change.Newest(members, members[len(members)-1])
		match := best[s]
		original := match.Other(s)
		d := engine.Draft{At: spanOf(s, "description"), Subject: original.Slug, Group: true}
		nearest := engine.Relation{Skill: original, At: spanOf(original, "description"), Note: lang.T("the other one", "另一份")}
		same, total, here, there := similar.SameLines(s, original)
		evidence := c.evidence(s, match)
		if same > 0 {
			evidence = lang.T("%s; %d of %d lines are the same", "%s；%d/%d 行完全相同", evidence, same, total)
			nearest.At, nearest.Note = there, lang.T("the same as line %d", "与第 %d 行相同", s.LineAt(here.Start))
		}
		d.Message, d.Help = duplicateWording(s, original, match.Kind, same == total)
		if len(members) > 2 {
			d.Message = lang.T("%s, one of %d alike", "%s（这样的技能共有 %d 个）", d.Message, len(members))
		}
		d.Message, d.Related = lang.T("%s: %s", "%s：%s", d.Message, evidence), []engine.Relation{nearest}
		for _, other := range members {
			if other != s && other != original {
				d.Related = append(d.Related, engine.Relation{Skill: other, At: spanOf(other, "description"), Note: lang.T("another duplicate", "又一份重复")})
			}
		}
		p.Report(s, d)
	}
}

func duplicateWording(s, original *skill.Skill, kind similar.Kind, verbatim bool) (message, help lang.Text) {
	switch {
	case kind == similar.Translation:
		return lang.T("%s is %s in another language", "%s 是 %s 的另一种语言版本", plain.Code(s.Label), plain.Code(original.Label)),
			lang.T("keep one, with `description_en` or `description_zh`; or make this a mirror, with the same name under a language folder",
				"请只保留一个并补上 `description_en` 或 `description_zh`；或把它放进语言目录并使用相同名称，作为镜像")
	case verbatim:
		message = lang.T("%s is a copy of %s", "%s 是 %s 的副本", plain.Code(s.Label), plain.Code(original.Label))
	default:
		message = lang.T("%s is an edited copy of %s", "%s 是 %s 的改写本", plain.Code(s.Label), plain.Code(original.Label))
	}
	return message, lang.T("keep one and extend it, or move what they share into a meta-skill", "请只保留一个并在其上扩展，或把共同部分提取为元技能")
}
