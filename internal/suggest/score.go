package suggest

import (
	"cmp"
	"math"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/words"
)

// These and the fields' weights were chosen on testdata/suggest/tuning.tsv.
const (
	// lengthEffect is BM25's b. Its k1 is 1.
	lengthEffect = 0.6
	// However often the headings and body use a word, it counts for less than once in the description.
	mostFromBody = 0.8
	phraseBonus  = 0.3
	nameBonus    = 0.4
	// relativeShare is what a related word is worth.
	relativeShare = 0.75
	// One shared word is often chance, so this much of the strongest is lost when the skill lacks a rare one.
	chanceShare = 0.35
	// otherProduct scales the score of a skill that never mentions a product that the task names.
	otherProduct = 0.75
)

// presence says how much one copy of a skill is about each wanted term.
func (q *query) presence(s *skill.Skill) []float64 {
	n := len(q.wanted)
	summary, rest, bonus := make([]float64, n), make([]float64, n), make([]float64, n)
	var terms []words.Term
	for _, f := range fields {
		text, counts := f.text(s), rest
		if f.isSummary {
			text, counts = symbols.Replace(text), summary
		}
		terms = words.Append(terms[:0], text)
		each := f.weight / (1 - lengthEffect + lengthEffect*max(float64(len(terms))/f.usual, 0.5))
		for at, term := range terms {
			i, isWanted := q.wanted[term]
			if !isWanted {
				continue
			}
			counts[i] += each
			if f.isSummary && at > 0 && q.phrases[[2]words.Term{terms[at-1], term}] {
				bonus[i], bonus[q.wanted[terms[at-1]]] = phraseBonus, phraseBonus
			}
		}
	}
	for term := range words.Spellings(s.Name()) {
		if i, isWanted := q.wanted[term]; isWanted {
			bonus[i] += nameBonus
		}
	}
	presence := make([]float64, n)
	for i := range presence {
		count := summary[i] + min(rest[i], mostFromBody)
		presence[i] = count / (count + 1) * (1 + bonus[i])
	}
	return presence
}

// score depends on the task and the skill alone, so it means the same in a library of any size.
func (q *query) score(s *skill.Skill) Candidate {
	presence := q.presence(s)
	for _, mirror := range s.Mirrors {
		if mirror.FolderLanguage() != s.FolderLanguage() || mirror.Description() != s.Description() {
			for i, p := range q.presence(mirror) {
				presence[i] = max(presence[i], p)
			}
		}
	}
	var matches []word
	var evidence, strongest, rarestMissed float64
	scale := 1.0
	for _, w := range q.words {
		if match := q.match(w, presence); match.weight > 0 {
			matches, evidence, strongest = append(matches, match), evidence+match.weight, max(strongest, match.weight)
		} else if rarestMissed = max(rarestMissed, w.weight); w.isProduct {
			scale = otherProduct
		}
	}
	evidence = (evidence - strongest*chanceShare*rarestMissed) * scale
	// A longer task has more words to match by chance, but also more that are beside the point.
	return Candidate{s, 1 - math.Exp(-evidence/math.Sqrt(q.weight+1)), spellingsOf(matches)}
}

// match weighs a word by its presence in a skill, or by that of the relative that does best.
func (q *query) match(w word, presence []float64) word {
	best := word{spelling: w.spelling, weight: w.weight * presence[q.wanted[w.term]]}
	for _, r := range relatives()[w.term] {
		// A relative that is the commoner word says less.
		worth := relativeShare * min(w.weight, math.Sqrt(w.weight*weightOf(r.term, r.spelling)))
		if weight := worth * presence[q.wanted[r.term]]; weight > best.weight {
			best = word{spelling: w.spelling + "→" + r.spelling, weight: weight}
		}
	}
	return best
}

func spellingsOf(matches []word) []string {
	const most = 8
	slices.SortStableFunc(matches, func(a, b word) int { return cmp.Compare(b.weight, a.weight) })
	spellings := []string{}
	for _, w := range matches {
		if len(spellings) < most && !slices.Contains(spellings, w.spelling) {
			spellings = append(spellings, w.spelling)
		}
	}
	return spellings
}
