package similar

import (
	"cmp"
	"slices"
)

// Comparing every pair would take quadratic time. So each skill leaves a few clues, and is
// compared only with the skills that share most of them.

// clue is a term's id, or the complement of a phrase's, with its weight in one skill.
type clue struct {
	key    int32
	weight float32
}

type holder struct {
	entry  int32
	weight float32
}

// cluesOf picks the heaviest words and a few phrases, from among those that another skill has too.
func (x *Index) cluesOf(e *entry) []clue {
	const wordClues, ownPhraseClues, anyPhraseClues, phraseWeight = 24, 6, 2, 0.3
	clues := make([]clue, 0, wordClues+ownPhraseClues+anyPhraseClues)
	for j, id := range e.termIDs {
		weights := e.terms[j].weights(x.rarity[id])
		c := clue{id, max(weights.emphasis/e.lengths.emphasis, weights.headings/e.lengths.headings)}
		if x.terms.skills[id] < 2 || c.weight == 0 || len(clues) == wordClues && c.weight <= clues[wordClues-1].weight {
			continue
		}
		at, _ := slices.BinarySearchFunc(clues, c, heavierFirst)
		clues = slices.Insert(clues, at, c)
		clues = clues[:min(len(clues), wordClues)]
	}
	// Phrases are in order of hash, so copies pick the same ones.
	most := len(clues) + ownPhraseClues + anyPhraseClues
	for j, id := range e.phraseIDs {
		if len(clues) < most && x.phrases.skills[id] > 1 && (j < anyPhraseClues || x.isOwn(id)) {
			clues = append(clues, clue{^id, phraseWeight})
		}
	}
	return clues
}

func heavierFirst(a, b clue) int { return cmp.Or(cmp.Compare(b.weight, a.weight), int(a.key-b.key)) }

func (x *Index) postClues() {
	x.holders = map[int32][]holder{}
	for i := range x.entries {
		for _, c := range x.entries[i].clues {
			x.holders[c.key] = append(x.holders[c.key], holder{int32(i), c.weight})
		}
	}
}

// candidates returns the entries that are worth comparing with one, each as the key of a clue, likeliest first.
func (c *comparer) candidates(i int, least float32) []clue {
	// A clue that a long series shares leads only to the neighbours in it, which still chains copies together.
	const reach, most = 24, 6
	var found []clue
	for _, own := range c.entries[i].clues {
		holders := c.holders[own.key]
		at, _ := slices.BinarySearchFunc(holders, int32(i), func(h holder, entry int32) int { return int(h.entry - entry) })
		for _, other := range holders[max(at-reach, 0):min(at+reach+1, len(holders))] {
			if c.votes[other.entry] == 0 {
				found = append(found, clue{key: other.entry})
			}
			c.votes[other.entry] += own.weight * other.weight
		}
	}
	for j := range found {
		found[j].weight, c.votes[found[j].key] = c.votes[found[j].key], 0
	}
	found = slices.DeleteFunc(found, func(other clue) bool { return other.weight < least || int(other.key) == i })
	slices.SortFunc(found, heavierFirst)
	return slices.Clone(found[:min(len(found), most)])
}
