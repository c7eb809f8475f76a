package similar

import (
	"cmp"
	"slices"
)

// Comparing every pair would take quadratic time. So each skill leaves a few clues, and is
// compared only with the skills that share most of them.

// clue is a term's id, or a phrase's counted on from the last term's, with its weight in one skill.
type clue struct {
	key    int32
	weight float32
}

type holder struct {
	entry  int32
	weight float32
}

const (
	wordClues, ownPhraseClues, anyPhraseClues = 24, 6, 2
	maxClues                                  = wordClues + ownPhraseClues + anyPhraseClues
)

// cluesOf picks the heaviest words and a few phrases, from among those that another skill has too.
func (x *Index) cluesOf(e *entry) []clue {
	const phraseWeight = 0.3
	clues := make([]clue, 0, maxClues)
	for j, id := range e.termIDs {
		_, _, headings, _, emphasis := e.terms[j].weights(x.rarity[id])
		weight := max(emphasis/e.lengths.emphasis, headings/e.lengths.headings)
		if weight > 0 && (len(clues) < wordClues || weight > clues[wordClues-1].weight) && x.terms.skills[id] > 1 {
			clues = keepHeaviest(clues, clue{id, weight}, wordClues)
		}
	}
	// Phrases are in order of hash, so copies pick the same ones.
	maxCount := len(clues) + ownPhraseClues + anyPhraseClues
	for j, id := range e.phraseIDs {
		if len(clues) < maxCount && x.phrases.skills[id] > 1 && (j < anyPhraseClues || x.isOwn(id)) {
			clues = append(clues, clue{int32(len(x.rarity)) + id, phraseWeight})
		}
	}
	return clues
}

func heavierFirst(a, b clue) int { return cmp.Or(cmp.Compare(b.weight, a.weight), int(a.key-b.key)) }

// keepHeaviest inserts into a short sorted list.
func keepHeaviest(clues []clue, c clue, maxCount int) []clue {
	at := len(clues)
	clues = append(clues, c)
	for ; at > 0 && (c.weight > clues[at-1].weight || c.weight == clues[at-1].weight && c.key < clues[at-1].key); at-- {
		clues[at] = clues[at-1]
	}
	clues[at] = c
	return clues[:min(len(clues), maxCount)]
}

// postings list the entries that have each key among their clues, in order.
type postings struct {
	// The holders of a key run from its start to that of the next.
	holders []holder
	starts  []int32
	// places say where in holders each clue of each entry is.
	places [][maxClues]int32
}

func (x *Index) postClues() *postings {
	p := &postings{starts: make([]int32, len(x.terms.skills)+len(x.phrases.skills)+1), places: make([][maxClues]int32, len(x.entries))}
	for i := range x.entries {
		for _, c := range x.entries[i].clues {
			p.starts[c.key]++
		}
	}
	var total int32
	for key, count := range p.starts {
		total += count
		p.starts[key] = total
	}
	// Each list fills from its end, which leaves the start in place.
	p.holders = make([]holder, total)
	for i, e := range slices.Backward(x.entries) {
		for j, c := range e.clues {
			p.starts[c.key]--
			p.places[i][j], p.holders[p.starts[c.key]] = p.starts[c.key], holder{int32(i), c.weight}
		}
	}
	return p
}

// candidates returns the entries that are worth comparing with one, each as the key of a clue, likeliest first.
func (c *comparer) candidates(p *postings, i int, least float32) (found []clue) {
	// A clue that a long series shares leads only to the neighbours in it, which still chains copies together.
	const reach, maxCount = 24, 6
	voted := c.voted[:0]
	for j, own := range c.entries[i].clues {
		at := p.places[i][j]
		for _, other := range p.holders[max(at-reach, p.starts[own.key]):min(at+reach+1, p.starts[own.key+1])] {
			if c.votes[other.entry] == 0 {
				voted = append(voted, other.entry)
			}
			c.votes[other.entry] += own.weight * other.weight
		}
	}
	for _, other := range voted {
		if c.votes[other] >= least && int(other) != i {
			found = keepHeaviest(found, clue{other, c.votes[other]}, maxCount)
		}
		c.votes[other] = 0
	}
	c.voted = voted
	return found
}
