package procedure

import (
	"math/bits"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/words"
)

// Index sorts the windows of many outlines into classes of windows that match.
// A window is compared with the first of a few classes only, so the cost is linear.
type Index struct {
	outlines []*Outline
	// classOf gives, by outline and item, the class of the window that starts there, or 0.
	classOf [][]int32
	// classes hold the first window of each outline that has one, in order. Class 0 is empty.
	classes [][]window
}

type window struct{ outline, item int }

// Place is a run in one outline.
type Place struct {
	// Outline counts in the list that the Index was made from.
	Outline  int
	Commands bool
	// Items are the run's commands or steps.
	Items []skill.Span
}

// NewIndex compares outlines. The earlier ones set the wording that later ones are held against.
func NewIndex(outlines []*Outline) *Index {
	total := 0
	for _, o := range outlines {
		total += len(o.items)
	}
	x := &Index{outlines: outlines, classOf: make([][]int32, len(outlines)), classes: make([][]window, 1, total+1)}
	byCommands, bySteps := map[uint64]int32{}, newCandidates(total)
	for i, o := range outlines {
		x.classOf[i] = make([]int32, len(o.items))
		for j, first := range o.items {
			if !first.opens {
				continue
			}
			class, fresh := int32(0), int32(len(x.classes))
			if first.isCommand() {
				if class = byCommands[first.key]; class == 0 {
					class, byCommands[first.key] = fresh, fresh
				}
			} else if class = x.findSteps(bySteps, o.items[j:]); class == 0 {
				class = fresh
				eachKey(o.items[j:], 2, func(key uint64) { bySteps.add(key, fresh) })
			}
			if class == fresh {
				x.classes = append(x.classes, nil)
			}
			if have := x.classes[class]; len(have) == 0 || have[len(have)-1].outline != i {
				x.classes[class] = append(have, window{i, j})
			}
			x.classOf[i][j] = class
		}
	}
	return x
}

// isCommand holds for an item that opens a window.
func (i item) isCommand() bool { return len(i.terms) == 0 }

// findSteps returns the earliest class that a window of steps matches, or 0.
func (x *Index) findSteps(c *candidates, steps []item) (class int32) {
	const mostTried = 16
	var rejected int32
	eachKey(steps, 3, func(key uint64) {
		for at, tried := c.newest(key), 0; at != 0 && tried < mostTried; at, tried = c.entries[at].next, tried+1 {
			if e := c.entries[at]; e.check == uint32(key>>32) && e.class != rejected && (class == 0 || e.class < class) {
				if first := x.classes[e.class][0]; stepsMatch(steps, x.outlines[first.outline].items[first.item:]) {
					class = e.class
				} else {
					rejected = e.class
				}
			}
		}
	})
	return class
}

// eachKey combines one of the lowest terms of each step in every way. Terms are hashes,
// so the lowest are a sample that a reworded step most likely shares, in any library.
func eachKey(steps []item, lowest int, visit func(key uint64)) {
	sample := func(step int) []words.Term { return steps[step].terms[:min(lowest, len(steps[step].terms))] }
	for _, a := range sample(0) {
		for _, b := range sample(1) {
			both := mix(0, uint64(a)<<32|uint64(b))
			for _, c := range sample(2) {
				visit(mix(both, uint64(c)))
			}
		}
	}
}

// stepsMatch lets one step be reworded more freely if the others are close.
func stepsMatch(a, b []item) bool {
	const each, mean = 0.5, 0.7
	sum := 0.0
	for i := range Shortest {
		share := overlap(a[i].terms, b[i].terms)
		if share < each {
			return false
		}
		sum += share
	}
	return sum >= mean*Shortest
}

// overlap is the Dice coefficient of two sorted sets.
func overlap(a, b []words.Term) float64 {
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			shared, i, j = shared+1, i+1, j+1
		}
	}
	return float64(2*shared) / float64(len(a)+len(b))
}

// candidates lists classes by key, newest first. A map of slices would allocate for every key.
type candidates struct {
	// used has two bits for each key. It is small enough to stay in the cache, and most keys are absent.
	used    []uint64
	heads   []int32
	entries []candidate
}

type candidate struct {
	check       uint32
	class, next int32
}

func newCandidates(items int) *candidates {
	size := 1 << bits.Len(uint(items))
	return &candidates{used: make([]uint64, size), heads: make([]int32, 4*size), entries: make([]candidate, 1, 1+6*items)}
}

func (c *candidates) head(key uint64) *int32 { return &c.heads[key&uint64(len(c.heads)-1)] }

func (c *candidates) bit(key uint64) (word *uint64, mask uint64) {
	return &c.used[key&uint64(len(c.used)-1)], 1<<(key>>58) | 1<<(key>>52&63)
}

func (c *candidates) newest(key uint64) int32 {
	if word, mask := c.bit(key); *word&mask != mask {
		return 0
	}
	return *c.head(key)
}

func (c *candidates) add(key uint64, class int32) {
	word, mask := c.bit(key)
	*word |= mask
	head := c.head(key)
	c.entries = append(c.entries, candidate{uint32(key >> 32), class, *head})
	*head = int32(len(c.entries) - 1)
}

// class is 0 outside the outline.
func (x *Index) class(outline, item int) int32 {
	if item < 0 || item >= len(x.classOf[outline]) {
		return 0
	}
	return x.classOf[outline][item]
}

func (x *Index) place(w window, length int) Place {
	items := x.outlines[w.outline].items[w.item : w.item+length]
	p := Place{Outline: w.outline, Commands: items[0].isCommand(), Items: make([]skill.Span, length)}
	for i := range items {
		p.Items[i] = items[i].at
	}
	return p
}
