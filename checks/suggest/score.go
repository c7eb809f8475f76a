package suggest

import (
	"cmp"
	"math"
	"slices"

	"github.com/skillsteward/skillsteward/internal/words"
)

// These were chosen on testdata/suggest/tuning.tsv.
const (
	// relatedShare is what a related word is worth.
	relatedShare = 0.75
	// One shared word is often chance, so this much of the strongest is lost when the skill lacks a rare one.
	chanceShare = 0.35
	// otherProduct scales the score of a skill that never mentions a product that the task names.
	otherProduct = 0.75
	// A name says what sets a skill apart, so this much of the score is lost when the task has none of it.
	nameShare = 0.3
	// A word's weight is divided by 1 + crowding for each rival after the first that has it in its summary.
	rivals, crowding = 10, 0.3
)

// rank scores twice. The first round finds the rivals, and the second discounts the words that they share, such as
// "model" among machine-learning skills. The number of rivals is fixed, so the library's size does not enter.
func (q *query) rank(readings []reading) []Candidate {
	candidates, order := make([]Candidate, len(readings)), make([]int, len(readings))
	for i, r := range readings {
		candidates[i], order[i] = q.score(r, nil), i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(candidates[j].Score, candidates[i].Score) })
	having := map[words.Term]int{}
	for _, i := range order[:min(len(order), rivals)] {
		for term, p := range readings[i].terms {
			if p.inSummary {
				having[term]++
			}
		}
	}
	for i, r := range readings {
		candidates[i] = q.score(r, having)
	}
	return candidates
}

// score is given how many rivals have each term.
func (q *query) score(r reading, having map[words.Term]int) Candidate {
	strength := func(term words.Term) float64 {
		return r.terms[term].strength / (1 + crowding*float64(max(having[term]-1, 0)))
	}
	var matches []word
	var evidence, strongest, rarestMissed float64
	scale := 1.0
	for _, w := range q.words {
		if match := w.match(strength); match.weight > 0 {
			matches, evidence, strongest = append(matches, match), evidence+match.weight, max(strongest, match.weight)
		} else if rarestMissed = max(rarestMissed, w.weight); w.isProduct {
			scale = otherProduct
		}
	}
	evidence = (evidence - strongest*chanceShare*rarestMissed) * scale * (1 - nameShare*(1-r.nameAsked))
	// A longer task has more words to match by chance, but also more that are beside the point.
	score := 1 - math.Exp(-evidence/math.Sqrt(q.weight+1))
	return Candidate{Skill: r.skill, Score: rounded(score), Matched: spellingsOf(matches)}
}

// rounded keeps the order of scores the same on every processor.
func rounded(score float64) float64 { return math.Round(score*1000) / 1000 }

// match weighs a word by its strength in a skill, or by that of the related word that does best.
func (w word) match(strength func(words.Term) float64) word {
	best := word{spelling: w.spelling, weight: w.weight * strength(w.term)}
	for _, r := range relatedWords()[w.term] {
		// A related word that is the commoner word says less.
		worth := relatedShare * min(w.weight, math.Sqrt(w.weight*weightOf(r.term, r.spelling)))
		if weight := worth * strength(r.term); weight > best.weight {
			best = word{spelling: w.spelling + "→" + r.spelling, weight: weight}
		}
	}
	return best
}

func spellingsOf(matches []word) []string {
	const maxSpellings = 8
	slices.SortStableFunc(matches, func(a, b word) int { return cmp.Compare(b.weight, a.weight) })
	spellings := []string{}
	for _, w := range matches {
		if len(spellings) < maxSpellings && !slices.Contains(spellings, w.spelling) {
			spellings = append(spellings, w.spelling)
		}
	}
	return spellings
}
