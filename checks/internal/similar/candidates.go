package similar

import (
	"cmp"
	"slices"
)

// Comparing every pair would take quadratic time. So each skill gets a few features, and is
// compared only with the skills that share most of them.

// weighted is a key with a weight. As a feature, the key is a term's id, or the complement of a phrase's place in its entry.
type weighted struct {
	key    int32
	weight float32
}

type posting struct {
	entry  int32
	weight float32
}

const (
	wordFeatures, ownPhraseFeatures, anyPhraseFeatures = 24, 6, 2
	maxFeatures                                        = wordFeatures + ownPhraseFeatures + anyPhraseFeatures
)

// featuresOf picks the heaviest words and a few phrases, from among those that another skill has too.
func (x *Index) featuresOf(e *entry) []weighted {
	const phraseWeight = 0.3
	features := make([]weighted, 0, maxFeatures)
	for j, id := range e.termIDs {
		_, _, headings, _, emphasis := e.terms[j].weights(x.rarity[id])
		weight := max(emphasis/e.lengths.emphasis, headings/e.lengths.headings)
		if weight > 0 && (len(features) < wordFeatures || weight > features[wordFeatures-1].weight) && x.terms.skills[id] > 1 {
			features = keepHeaviest(features, weighted{int32(j), weight}, wordFeatures)
		}
	}
	// Ties went by the place in the text, since ids depend on what earlier indexes saw.
	for i := range features {
		features[i].key = e.termIDs[features[i].key]
	}
	// Phrases are in order of hash, so copies pick the same ones.
	limit := len(features) + ownPhraseFeatures + anyPhraseFeatures
	for j, spread := range e.spreads {
		if len(features) < limit && (spread == inFew || spread == inMany && j < anyPhraseFeatures) {
			features = append(features, weighted{^int32(j), phraseWeight})
		}
	}
	return features
}

func heavierFirst(a, b weighted) int {
	return cmp.Or(cmp.Compare(b.weight, a.weight), int(a.key-b.key))
}

// keepHeaviest inserts into a short sorted list.
func keepHeaviest(features []weighted, c weighted, limit int) []weighted {
	at := len(features)
	features = append(features, c)
	for ; at > 0 && (c.weight > features[at-1].weight || c.weight == features[at-1].weight && c.key < features[at-1].key); at-- {
		features[at] = features[at-1]
	}
	features[at] = c
	return features[:min(len(features), limit)]
}

// postings list the entries that have each key among their features, in order.
type postings struct {
	// The entries of a key run from its start to that of the next.
	entries []posting
	starts  []int32
	// keys and positions say, for each feature of each entry, which list it is in and where.
	keys, positions [][maxFeatures]int32
}

func (x *Index) buildPostings() *postings {
	p := &postings{keys: make([][maxFeatures]int32, len(x.entries)), positions: make([][maxFeatures]int32, len(x.entries))}
	// The keys of phrases follow those of terms.
	var phrases numbering
	phrases.reset(len(x.entries))
	for i := range x.entries {
		for j, c := range x.entries[i].features {
			if p.keys[i][j] = c.key; c.key < 0 {
				number, _ := phrases.of(x.entries[i].phrases[^c.key])
				p.keys[i][j] = int32(len(x.rarity)) + number
			}
		}
	}
	p.starts = make([]int32, len(x.rarity)+len(phrases.hashes)+1)
	for i := range x.entries {
		for _, key := range p.keys[i][:len(x.entries[i].features)] {
			p.starts[key]++
		}
	}
	var total int32
	for key, count := range p.starts {
		total += count
		p.starts[key] = total
	}
	// Each list fills from its end, which leaves the start in place.
	p.entries = make([]posting, total)
	for i, e := range slices.Backward(x.entries) {
		for j, c := range e.features {
			start := &p.starts[p.keys[i][j]]
			*start--
			p.positions[i][j], p.entries[*start] = *start, posting{int32(i), c.weight}
		}
	}
	return p
}

// candidates returns the entries that are worth comparing with one, as keys weighted by their votes, likeliest first.
func (c *comparer) candidates(p *postings, i int, minVotes float32) (found []weighted) {
	// A feature that a long series shares leads only to the neighbours in it, which still chains copies together.
	const reach, maxCandidates = 24, 6
	voted := c.voted[:0]
	for j, own := range c.entries[i].features {
		key, at := p.keys[i][j], p.positions[i][j]
		for _, other := range p.entries[max(at-reach, p.starts[key]):min(at+reach+1, p.starts[key+1])] {
			if c.votes[other.entry] == 0 {
				voted = append(voted, other.entry)
			}
			c.votes[other.entry] += own.weight * other.weight
		}
	}
	for _, other := range voted {
		if c.votes[other] >= minVotes && int(other) != i {
			found = keepHeaviest(found, weighted{other, c.votes[other]}, maxCandidates)
		}
		c.votes[other] = 0
	}
	c.voted = voted
	return found
}
