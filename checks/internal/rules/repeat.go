package rules

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/procedure"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var metaCopiedRule = engine.Rule{
	ID: "meta-copied", Group: "meta", Severity: finding.Warning, Reads: engine.Library, Reason: finding.CopiesMeta,
	Summary: lang.T("A skill repeats a meta-skill's commands or steps", "技能照抄了元技能的命令或步骤"),
	Explanation: lang.T("A fix to the meta-skill does not reach a copy of it. Three consecutive commands or steps count, even with other paths and values or in other words. All the skills that copy one run share one finding.",
		"对元技能的修正不会传到抄写的副本里。连续三条命令或三个步骤相同即算，路径、取值或措辞不同也算。抄了同一段的所有技能只报告一次。"),
	CheckLibrary: func(p *engine.Pass) {
		for _, g := range repeatsOf(p.Run).copied {
			members := repeatsOf(p.Run).members(g)
			meta, copiers := members[0], members[1:]
			s := p.Change.Newest(members, p.Change.Newest(copiers, copiers[0]))
			d := repeatsOf(p.Run).draft(g, s)
			// The meta-skill's own place spans what any of the others copy.
			quoted := g.Occurrences[max(slices.Index(members, s), 1)]
			d.Subject = meta.Slug
			d.Message = lang.T("%s of the meta-skill %s are repeated in %s: %s", "%s出自元技能 %s，在 %s 中重复出现：%s",
				runLength(quoted), plain.Code(meta.Label), labels(startingWith(s, copiers)), repeatsOf(p.Run).evidence(quoted, g.Others))
			d.Help = lang.T("replace the copy with a call to %s, and list that in `depends_on`", "请把抄写的内容改为调用 %s，并把它写进 `depends_on`", plain.Code(meta.Slug))
			p.Report(s, d)
		}
	},
}

var metaExtractableRule = engine.Rule{
	ID: "meta-extractable", Group: "meta", Severity: finding.Notice, Reads: engine.Library, Reason: finding.Extractable,
	Summary: lang.T("Three or more skills repeat a run of commands or steps", "三个或更多技能重复了同一段命令或步骤"),
	Explanation: lang.T("A procedure that is written once is fixed once. Three consecutive commands or steps count, even with other paths and values or in other words. Mirrors, generated skills, a series written from one template and skills in separate plugins do not count. Nor do general advice and everyday commands alone, such as `git add`, `git commit` and `git push`. A group of skills gets one finding.",
		"流程只写一处，修正也只需一处。连续三条命令或三个步骤相同即算，路径、取值或措辞不同也算。镜像、生成的技能、套用同一模板的系列技能和分属不同插件的技能不算；泛泛的建议，以及仅由 `git add`、`git commit`、`git push` 这类日常命令组成的也不算。一组技能只报告一次。"),
	CheckLibrary: func(p *engine.Pass) {
		for _, g := range repeatsOf(p.Run).repeated {
			members := repeatsOf(p.Run).members(g)
			s := p.Change.Newest(members, members[0])
			d, quoted := repeatsOf(p.Run).draft(g, s), g.Occurrences[slices.Index(members, s)]
			d.Subject = members[1].Slug
			d.Message = lang.T("%s share %s: %s", "%s 有相同的 %s：%s", labels(startingWith(s, members)), runLength(quoted), repeatsOf(p.Run).evidence(quoted, g.Others))
			d.Help = lang.T("move them into a meta-skill (`type: meta`) that these skills call", "可以把它们提取成元技能（`type: meta`），由这些技能调用")
			p.Report(s, d)
		}
	},
}

func (r *repeats) members(g procedure.Group) []*skill.Skill {
	members := make([]*skill.Skill, len(g.Occurrences))
	for i, occurrence := range g.Occurrences {
		members[i] = r.skills[occurrence.Outline]
	}
	return members
}

// startingWith moves a skill to the front, if it is there, so that a shortened list still names it.
func startingWith(s *skill.Skill, skills []*skill.Skill) []*skill.Skill {
	i := slices.Index(skills, s)
	if i < 0 {
		return skills
	}
	return slices.Concat(skills[i:i+1], skills[:i], skills[i+1:])
}

// draft places a group's finding on one member and relates the others.
func (r *repeats) draft(g procedure.Group, s *skill.Skill) engine.Draft {
	d := engine.Draft{Group: true}
	for _, occurrence := range g.Occurrences {
		if member := r.skills[occurrence.Outline]; member == s {
			d.At = occurrence.Items[0]
		} else {
			last := member.LineAt(occurrence.Items[len(occurrence.Items)-1].End - 1)
			d.Related = append(d.Related, engine.Relation{Skill: member, At: occurrence.Items[0], Note: lang.T("%s, up to line %d", "%s，到第 %d 行为止", runLength(occurrence), last)})
		}
	}
	return d
}

func runLength(occurrence procedure.Occurrence) lang.Text {
	if occurrence.Commands {
		return lang.T("%d commands", "%d 条命令", len(occurrence.Items))
	}
	return lang.T("%d steps", "%d 个步骤", len(occurrence.Items))
}

// evidence quotes how the first commands or steps of a run open.
func (r *repeats) evidence(occurrence procedure.Occurrence, others int) lang.Text {
	const longest = 50
	var quotes []string
	for _, at := range slices.Compact(slices.Clone(occurrence.Items[:procedure.Shortest])) {
		first, _, _ := strings.Cut(r.skills[occurrence.Outline].Slice(at), "\n")
		if !occurrence.Commands {
			first = strings.ReplaceAll(first, "**", "")
		}
		quotes = append(quotes, plain.Code(plain.Clip(plain.Mask(strings.TrimRight(first, ` \`)), longest)))
	}
	if len(occurrence.Items) > procedure.Shortest {
		quotes = append(quotes, "…")
	}
	quoted := lang.Raw(strings.Join(quotes, " → "))
	if others == 0 {
		return quoted
	}
	return lang.T("%s (and %s)", "%s（另有 %s）", quoted, lang.Count(others, "%d more run", "%d more runs", "%d 段相同"))
}
