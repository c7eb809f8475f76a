package procedure

import (
	"math/bits"
	"slices"

	"github.com/skillsteward/skillsteward/internal/words"
)

// A window is filed under every choice of one of the lowest terms from each of its steps, and sought
// under a few more. Terms are hashes, so the lowest are a sample that a reworded step most likely shares.
const (
	termsFiled, termsSought = 2, 3
	maxCandidates           = 32
)

// candidates lists the classes that a window of steps may belong to.
// It is a chained hash table, because a map of slices would allocate for every key.
type candidates struct {
	// filter turns away most absent keys. In a large library the cost is in fetching memory,
	// so the first two steps choose the word and the third only the bits in it.
	filter  []uint64
	heads   []int32
	entries []candidate
}

type candidate struct {
	check       uint32
	class, next int32
}

func newCandidates(items int) *candidates {
	size := 1 << bits.Len(uint(items))
	return &candidates{filter: make([]uint64, size), heads: make([]int32, 4*size), entries: make([]candidate, 1, 1+6*items)}
}

func lowest(step []words.Term, n int) []words.Term { return step[:min(n, len(step))] }

// appendPairs hashes the choices from the first two steps.
func appendPairs(pairs []uint64, s *steps, n int) []uint64 {
	for _, a := range lowest(s[0], n) {
		for _, b := range lowest(s[1], n) {
			pairs = append(pairs, mix(0, uint64(a)<<32|uint64(b)))
		}
	}
	return pairs
}

func filterBits(key uint64) uint64 { return 1<<(key>>58) | 1<<(key>>52&63) | 1<<(key>>46&63) }

func (c *candidates) word(pair uint64) *uint64 { return &c.filter[pair&uint64(len(c.filter)-1)] }

func (c *candidates) head(key uint64) *int32 { return &c.heads[key&uint64(len(c.heads)-1)] }

func (c *candidates) add(s *steps, class int32) {
	var buffer [termsFiled * termsFiled]uint64
	for _, pair := range appendPairs(buffer[:0], s, termsFiled) {
		for _, term := range lowest(s[2], termsFiled) {
			key := mix(pair, uint64(term))
			*c.word(pair) |= filterBits(key)
			c.entries = append(c.entries, candidate{uint32(key >> 32), class, *c.head(key)})
			*c.head(key) = int32(len(c.entries) - 1)
		}
	}
}

// find fills an empty list up to its capacity, earliest class first.
func (c *candidates) find(s *steps, classes []int32) []int32 {
	const maxPerKey = 8
	var buffer, filters [termsSought * termsSought]uint64
	pairs := appendPairs(buffer[:0], s, termsSought)
	for i, pair := range pairs { // in a loop of their own, the fetches overlap
		filters[i] = *c.word(pair)
	}
	for i, pair := range pairs {
		for _, term := range lowest(s[2], termsSought) {
			key := mix(pair, uint64(term))
			if want := filterBits(key); filters[i]&want != want {
				continue
			}
			for at, tried := *c.head(key), 0; at != 0 && tried < maxPerKey; at, tried = c.entries[at].next, tried+1 {
				if e := c.entries[at]; e.check == uint32(key>>32) && len(classes) < cap(classes) && !slices.Contains(classes, e.class) {
					classes = append(classes, e.class)
				}
			}
		}
	}
	slices.Sort(classes)
	return classes
}
