package similar

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/parallel"
)

// Model compares skills by embeddings.
type Model struct {
	// Embed gives vectors of one length.
	Embed func(ctx context.Context, texts []string) ([][]float32, error)
	// Similar and Duplicate are the least cosines for each.
	Similar, Duplicate float32
}

// Every Chinese skill meets every English one, so the product has a limit.
const maxModelPairs = 25_000_000

// MatchesByModel pairs each skill with the nearest in the other language. Within a language it
// says nothing, because siblings there score higher than true duplicates.
func (x *Index) MatchesByModel(ctx context.Context, model Model) ([]Match, error) {
	var chinese, english []*skill.Skill
	for _, e := range x.entries {
		if e.chinese {
			chinese = append(chinese, e.skill)
		} else {
			english = append(english, e.skill)
		}
	}
	switch pairs := len(chinese) * len(english); {
	case pairs == 0:
		return nil, nil
	case pairs > maxModelPairs:
		return nil, lang.Errorf("%d Chinese and %d English skills make more than 25 million pairs", "%d 个中文技能和 %d 个英文技能的组合超过了 2500 万对", len(chinese), len(english))
	}
	skills := slices.Concat(chinese, english)
	texts := make([]string, len(skills))
	for i, s := range skills {
		texts[i] = summaryOf(s)
	}
	vectors, err := model.Embed(ctx, texts)
	if err != nil {
		return nil, err
	}
	nearest := make([]weighted, len(skills))
	err = parallel.Each(ctx, len(skills), func(i int) {
		from, to := 0, len(chinese)
		if i < len(chinese) {
			from, to = len(chinese), len(skills)
		}
		for j := from; j < to; j++ {
			if score := cosine(vectors[i], vectors[j]); score > nearest[i].weight {
				nearest[i] = weighted{int32(j), score}
			}
		}
	})
	var matches []Match
	for i, near := range nearest {
		back := nearest[near.key]
		if near.weight < min(model.Similar, model.Duplicate) || int(back.key) == i && int(near.key) < i {
			continue
		}
		// A skill also resembles the siblings of its translation, though clearly less.
		const nearBest = 0.05
		kind := SameJob
		if near.weight >= model.Duplicate && near.weight >= back.weight-nearBest {
			kind = Translation
		}
		matches = append(matches, Match{A: skills[i], B: skills[near.key], Kind: kind, Score: min(near.weight, 1), ByModel: true, CrossLanguage: true})
	}
	return matches, err
}

// summaryOf is what the service gets of a skill.
func summaryOf(s *skill.Skill) string {
	parts := []string{s.Name(), s.Description(), s.Field("title_en").String(), s.Field("title_zh").String(), titleOf(s)}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return strings.Join(parts, "\n")
}

func cosine(a, b []float32) float32 {
	var dot, aa, bb float32
	for i, x := range a {
		dot, aa, bb = dot+x*b[i], aa+x*x, bb+b[i]*b[i]
	}
	return dot / float32(math.Sqrt(float64(aa)*float64(bb)))
}
