package rules

import (
	"cmp"
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/similar"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// comparison holds the skills that are alike. The duplicates rules share it.
type comparison struct {
	// index is nil if the run was cancelled.
	index *similar.Index
	// matches are best first, and hold each pair once. Those that are alike on purpose are left out.
	matches []similar.Match
	// duplicates maps each skill that has any to its group.
	duplicates map[*skill.Skill]*duplicateGroup
	note       lang.Text
}

type duplicateGroup struct{ members []*skill.Skill }

func comparisonOf(r *engine.Run) *comparison { return engine.Shared(r, compareSkills) }

// lastIndex is the cache's key for the newest index, whose work on unchanged files the next one reuses.
type lastIndex struct{}

func compareSkills(r *engine.Run) *comparison {
	embedder := r.Services.Embedder
	earlier, _ := cache.Get[*similar.Index](r.Cache, lastIndex{})
	skills := slices.DeleteFunc(slices.Clone(r.Lib.Skills), func(s *skill.Skill) bool { return !isComparable(s) })
	index, err := similar.New(r.Context, skills, earlier)
	if err != nil {
		return &comparison{} // Run reports the cancellation.
	}
	cache.Put(r.Cache, lastIndex{}, index)
	c := &comparison{index: index, duplicates: map[*skill.Skill]*duplicateGroup{}}
	if c.matches, err = index.Matches(r.Context); err == nil && embedder != nil {
		set := r.Config.Thresholds
		byModel, err := index.MatchesByModel(r.Context, similar.Model{
			Embed: embedder.Embed, Similar: float32(cmp.Or(set.EmbeddingSimilar, 0.68)), Duplicate: float32(cmp.Or(set.EmbeddingDuplicate, 0.74)),
		})
		if err != nil {
			c.note = lang.T("Skills were compared by text alone, without embeddings: %v", "未能使用向量模型，只按文本比较了技能：%v", err)
		}
		c.matches = bestOfEachPair(append(c.matches, byModel...))
	}
	c.matches = withoutIntended(r, c.matches)
	c.groupDuplicates()
	return c
}

func bestOfEachPair(matches []similar.Match) []similar.Match {
	slices.SortStableFunc(matches, similar.BestFirst)
	seen := map[[2]*skill.Skill]bool{}
	return slices.DeleteFunc(matches, func(m similar.Match) bool {
		repeated := seen[[2]*skill.Skill{m.A, m.B}] || seen[[2]*skill.Skill{m.B, m.A}]
		seen[[2]*skill.Skill{m.A, m.B}] = true
		return repeated
	})
}

func (c *comparison) groupDuplicates() {
	groupOf := func(s *skill.Skill) *duplicateGroup {
		if c.duplicates[s] == nil {
			c.duplicates[s] = &duplicateGroup{[]*skill.Skill{s}}
		}
		return c.duplicates[s]
	}
	for _, m := range c.matches {
		if m.Kind < similar.Translation {
			break
		}
		larger, smaller := groupOf(m.A), groupOf(m.B)
		if len(larger.members) < len(smaller.members) {
			larger, smaller = smaller, larger
		}
		if larger != smaller {
			larger.members = append(larger.members, smaller.members...)
			for _, s := range smaller.members {
				c.duplicates[s] = larger
			}
		}
	}
}

// comparisonWithNote returns the comparison, and adds its note to the result.
func comparisonWithNote(p *engine.Pass) *comparison {
	c := comparisonOf(p.Run)
	if !c.note.IsZero() {
		p.Note(c.note)
	}
	return c
}

func (c *comparison) evidence(s *skill.Skill, m similar.Match) lang.Text {
	score := lang.T("score %.2f", "得分 %.2f", m.Score)
	if m.ByModel {
		score = lang.T("embedding score %.2f", "向量得分 %.2f", m.Score)
	}
	if terms := c.index.SharedTerms(s, m.Other(s)); len(terms) > 0 {
		return lang.T("%s, sharing %s", "%s，共同用词有 %s", score, lang.Names(terms, len(terms)))
	}
	return score
}
