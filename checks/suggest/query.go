package suggest

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/internal/words"
)

// query is a task as weighted words.
type query struct {
	words []word
	// wanted are the terms to count in a skill: those of the words, and their related words.
	wanted map[words.Term]bool
	// phrases are the pairs of words that follow each other in the task.
	phrases map[[2]words.Term]bool
	weight  float64
}

type word struct {
	term     words.Term
	spelling string
	weight   float64
	// isProduct is set for a rare word with capitals that do not just open the task.
	isProduct bool
}

func newQuery(task string) *query {
	task = symbols.Replace(strings.TrimSpace(task))
	q := &query{wanted: map[words.Term]bool{}, phrases: map[[2]words.Term]bool{}}
	spellings := words.Spellings(task)
	terms := slices.DeleteFunc(words.Of(task), isStopWord)
	for i, term := range terms {
		if i > 0 {
			q.phrases[[2]words.Term{terms[i-1], term}] = true
		}
		spelling, isNew := spellings[term]
		if !isNew {
			continue
		}
		delete(spellings, term)
		weight := weightOf(term, spelling)
		isProduct := weight == 1 && strings.ToLower(spelling) != spelling && !strings.HasPrefix(task, spelling)
		q.words, q.weight = append(q.words, word{term, spelling, weight, isProduct}), q.weight+weight
		q.wanted[term] = true
		for _, r := range relatedWords()[term] {
			q.wanted[r.term] = true
		}
	}
	return q
}

// weightOf is a word's inverse document frequency, from near 0 to 1.
func weightOf(term words.Term, spelling string) float64 {
	// A number or an unread pair of characters may be no word, and a lone character has many senses.
	const fragment, loneCharacter = 0.3, 0.6
	first, size := utf8.DecodeRuneInString(spelling)
	if unicode.IsDigit(first) || words.IsPair(term, spelling) {
		return fragment
	}
	weight := 1.0
	if rarity, isListed := rarities()[term]; isListed {
		weight = float64(rarity+1) / (rarest + 1)
	}
	if size == len(spelling) {
		weight *= loneCharacter
	}
	return weight
}
