package rules

import (
	"cmp"
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/similar"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var similarSkillRule = engine.Rule{
	ID: "similar-skill", Group: "duplicates", Severity: finding.Notice, Reads: engine.Library | engine.Services,
	Summary: lang.T("Another skill seems to do the same job", "另一个技能似乎在做同一件事"),
	Explanation: lang.T("An agent picks a skill by its description, so two that cover one job are picked by chance. This is a guess from the words they stress. It stays silent once either skill names the other, and for skills that are installed apart, are only called by hand, or are named for different jobs.",
		"智能体靠描述来选择技能，两个技能做同一件事时，选中哪个就全凭运气。这是根据它们的用词作出的推测。只要其中一个提到了另一个，或两者分开安装、只能手动调用、名称表明分工不同，就不再提示。"),
	CheckLibrary: checkSimilar,
}

func checkSimilar(p *engine.Pass) {
	c := comparisonWithNote(p)
	matches := c.sameJobs()
	of := map[*skill.Skill][]similar.Match{}
	for _, m := range matches {
		of[m.A], of[m.B] = append(of[m.A], m), append(of[m.B], m)
	}
	// Added skills go first. An edit does not change the order, which would regroup old findings into new ones.
	candidates := slices.DeleteFunc(slices.Clone(p.Lib.Skills), func(s *skill.Skill) bool { return of[s] == nil })
	slices.Reverse(candidates)
	slices.SortStableFunc(candidates, func(a, b *skill.Skill) int {
		return cmp.Or(p.Change.Novelty(b)/2-p.Change.Novelty(a)/2, len(of[b])-len(of[a]))
	})
	reported := map[*skill.Skill]bool{}
	for _, s := range candidates {
		unreported := slices.DeleteFunc(of[s], func(m similar.Match) bool { return reported[m.A] && reported[m.B] })
		if len(unreported) == 0 {
			continue
		}
		for _, m := range unreported {
			reported[m.A], reported[m.B] = true, true
		}
		if len(unreported) == 1 {
			s = p.Change.Newest([]*skill.Skill{unreported[0].A, unreported[0].B}, s)
		}
		p.Report(s, c.similarDraft(s, unreported))
	}
}

// sameJobs leaves out the pairs that are in one group of duplicates already.
func (c *comparison) sameJobs() []similar.Match {
	return slices.DeleteFunc(slices.Clone(c.matches), func(m similar.Match) bool {
		return m.Kind != similar.SameJob || c.duplicates[m.A] != nil && c.duplicates[m.A] == c.duplicates[m.B]
	})
}

func (c *comparison) similarDraft(s *skill.Skill, matches []similar.Match) engine.Draft {
	d := engine.Draft{
		At: spanOf(s, "description"), Subject: matches[0].Other(s).Slug, Group: true,
		Help: lang.T("merge them, or say in this description when to use the other instead, by name", "请合并它们，或在描述中写出另一个技能的名称，说明何时该改用它"),
	}
	var others []*skill.Skill
	for _, m := range matches {
		other := m.Other(s)
		others = append(others, other)
		d.Related = append(d.Related, engine.Relation{Skill: other, At: spanOf(other, "description"), Note: lang.T("score %.2f", "得分 %.2f", m.Score)})
	}
	d.Message = lang.T("%s seems to do the same job as %s: %s", "%s 似乎与 %s 在做同一件事：%s", plain.Code(s.Label), labels(others), c.evidence(s, matches[0]))
	return d
}
