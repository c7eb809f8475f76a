package checks

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/internal/similar"
)

var _ = register(Rule{
	ID: "duplicate-skill", Group: "duplicates", Severity: Warning,
	summary: lang.T("A skill is a copy, an edited copy or a translation of another", "技能是另一个技能的副本、改写本或译本"),
	why: lang.T("An agent cannot choose between two skills that say the same, and a fix reaches only one of them. Mirrors are not duplicates, and neither are the siblings of a series that fills in one template for several subjects.",
		"两个内容相同的技能会让智能体无从选择，修正也只会落在其中一个上。镜像不算重复；用同一个模板写不同主题的系列技能也不算。"),
	library: checkDuplicates,
})

func checkDuplicates(p *pass) {
	l := p.compared()
	best := map[*skill.Skill]similar.Match{}
	for _, m := range slices.Backward(l.matches) {
		best[m.A], best[m.B] = m, m
	}
	for first, group := range l.duplicates {
		if first != group.members[0] {
			continue
		}
		members := slices.SortedFunc(slices.Values(group.members), func(a, b *skill.Skill) int { return strings.Compare(a.Path, b.Path) })
		s := p.change.newest(members, members[len(members)-1])
		match := best[s]
		original := match.Other(s)
		d := draft{at: spanOf(s, "description"), subject: original.Slug, group: true}
		nearest := relation{skill: original, at: spanOf(original, "description"), note: lang.T("the other one", "另一份")}
		same, total, here, there := similar.SameLines(s, original)
		evidence := l.evidence(s, match)
		if same > 0 {
			evidence = lang.T("%s; %d of %d lines are the same", "%s；%d/%d 行完全相同", evidence, same, total)
			nearest.at, nearest.note = there, lang.T("the same as line %d", "与第 %d 行相同", s.LineAt(here.Start))
		}
		d.message, d.help = duplicateWording(s, original, match.Kind, same == total)
		if len(members) > 2 {
			d.message = lang.T("%s, one of %d alike", "%s（这样的技能共有 %d 个）", d.message, len(members))
		}
		d.message, d.related = lang.T("%s: %s", "%s：%s", d.message, evidence), []relation{nearest}
		for _, other := range members {
			if other != s && other != original {
				d.related = append(d.related, relation{skill: other, at: spanOf(other, "description"), note: lang.T("another duplicate", "又一份重复")})
			}
		}
		p.report(s, d)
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
