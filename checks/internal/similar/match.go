package similar

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/parallel"
)

// Match is two skills that were compared.
type Match struct {
	A, B *skill.Skill
	Kind Kind
	// Score runs from 0 to 1.
	Score float32
	// ByModel is set when the score comes from embeddings.
	ByModel bool
	// CrossLanguage is set when one is in Chinese and the other is not.
	CrossLanguage bool
}

// Other is the skill that one of the two was matched with.
func (m Match) Other(s *skill.Skill) *skill.Skill {
	if s == m.A {
		return m.B
	}
	return m.A
}

// BestFirst orders matches by kind, and then by score.
func BestFirst(a, b Match) int {
	return cmp.Or(int(b.Kind-a.Kind), cmp.Compare(b.Score, a.Score), cmp.Compare(a.A.Path, b.A.Path), cmp.Compare(a.B.Path, b.B.Path))
}

// Matches returns the pairs of skills that are alike, best first.
func (x *Index) Matches(ctx context.Context) ([]Match, error) {
	const minVotes = 0.12
	comparers := sync.Pool{New: func() any { return x.newComparer() }}
	each := func(work func(c *comparer, i int)) error {
		return parallel.Each(ctx, len(x.entries), func(i int) {
			c := comparers.Get().(*comparer)
			defer comparers.Put(c)
			work(c, i)
		})
	}
	candidates, found := make([][]weighted, len(x.entries)), make([][]Match, len(x.entries))
	posted := x.buildPostings()
	if err := each(func(c *comparer, i int) { candidates[i] = c.candidates(posted, i, minVotes) }); err != nil {
		return nil, err
	}
	err := each(func(c *comparer, i int) {
		for _, other := range candidates[i] {
			j := int(other.key)
			if j < i && slices.ContainsFunc(candidates[j], func(back weighted) bool { return int(back.key) == i }) {
				continue
			}
			if match := c.matchOnce(&x.entries[i], &x.entries[j]); match.Kind != Unlike {
				found[i] = append(found[i], match)
			}
		}
	})
	matches := keepMutualTranslations(slices.Concat(found...))
	slices.SortFunc(matches, BestFirst)
	return matches, err
}

func (c *comparer) match(a, b *entry) Match {
	s := c.compare(a, b)
	return Match{A: a.skill, B: b.skill, Kind: s.verdict(), Score: min(s.topic(), 1), CrossLanguage: s.crossLanguage}
}

// keepMutualTranslations drops the matches of a skill with the siblings of its translation. A true pair is the best
// match of one side and near the best of the other, which may have a Simplified and a Traditional translation.
func keepMutualTranslations(matches []Match) []Match {
	const nearBest = 0.7
	best := map[*skill.Skill]float32{}
	for _, m := range matches {
		if m.Kind == Translation {
			best[m.A], best[m.B] = max(best[m.A], m.Score), max(best[m.B], m.Score)
		}
	}
	return slices.DeleteFunc(matches, func(m Match) bool {
		return m.Kind == Translation && (m.Score < min(best[m.A], best[m.B]) || m.Score < nearBest*max(best[m.A], best[m.B]))
	})
}

// Closest returns, for each of some indexed skills, the few that are most like it, however little.
func (x *Index) Closest(skills []*skill.Skill) map[*skill.Skill][]Match {
	closest := make(map[*skill.Skill][]Match, len(skills))
	for _, s := range skills {
		closest[s] = nil
	}
	c, posted := x.newComparer(), x.buildPostings()
	for i := range x.entries {
		e := &x.entries[i]
		if matches, asked := closest[e.skill]; asked {
			for _, other := range c.candidates(posted, i, 0) {
				matches = append(matches, c.match(e, &x.entries[other.key]))
			}
			slices.SortFunc(matches, BestFirst)
			closest[e.skill] = matches
		}
	}
	return closest
}
