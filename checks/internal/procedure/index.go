package procedure

import (
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/words"
)

// Index sorts the windows of many outlines into classes of windows that match.
// A window is compared with the first of a few classes only, so the cost is linear.
type Index struct {
	outlines []*Outline
	// classOf gives, by outline and item, the class of the window that starts there, or 0.
	classOf [][]int32
	// firsts hold the window that founded each class. Class 0 is empty.
	firsts []window
	// shared holds the classes that are in several outlines, which few are: the first window of each outline, in order.
	shared map[int32][]window
}

type window struct{ outline, item int }

// Occurrence is a run in one outline.
type Occurrence struct {
	// Outline counts in the list that the Index was made from.
	Outline  int
	Commands bool
	// Items are the run's commands or steps.
	Items []document.Span
}

// NewIndex compares outlines. The earlier ones set the wording that later ones are held against.
func NewIndex(outlines []*Outline) *Index {
	total := 0
	for _, o := range outlines {
		total += len(o.items)
	}
	x := &Index{outlines: outlines, classOf: make([][]int32, len(outlines)), firsts: make([]window, 1, total+1), shared: map[int32][]window{}}
	byCommands, bySteps := map[uint64]int32{}, newCandidates(total)
	for i, o := range outlines {
		x.classOf[i] = make([]int32, len(o.items))
		for j, first := range o.items {
			if !first.opens {
				continue
			}
			var class int32
			fresh := int32(len(x.firsts))
			if first.isCommand() {
				if class = byCommands[first.key]; class == 0 {
					class, byCommands[first.key] = fresh, fresh
				}
			} else {
				s := o.stepsAt(j)
				if class = x.findSteps(bySteps, &s); class == 0 {
					class = fresh
					bySteps.add(&s, fresh)
				}
			}
			if class == fresh {
				x.firsts = append(x.firsts, window{i, j})
			} else {
				x.join(class, window{i, j})
			}
			x.classOf[i][j] = class
		}
	}
	return x
}

func (x *Index) join(class int32, w window) {
	have := x.shared[class]
	if have == nil {
		have = []window{x.firsts[class]}
	}
	if have[len(have)-1].outline != w.outline {
		x.shared[class] = append(have, w)
	}
}

// isCommand holds for an item that opens a window.
func (i item) isCommand() bool { return i.from == i.to }

// findSteps returns the earliest class that a window of steps matches, or 0.
func (x *Index) findSteps(c *candidates, s *steps) int32 {
	var buffer [maxCandidates]int32
	for _, class := range c.find(s, buffer[:0]) {
		if first := x.firsts[class]; stepsMatch(*s, x.outlines[first.outline].stepsAt(first.item)) {
			return class
		}
	}
	return 0
}

// stepsMatch lets one step be reworded more freely if the others are close.
func stepsMatch(a, b steps) bool {
	const each, mean = 0.5, 0.7
	sum := 0.0
	for i := range Shortest {
		share := overlap(a[i], b[i])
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

// class is 0 outside the outline.
func (x *Index) class(outline, item int) int32 {
	if item < 0 || item >= len(x.classOf[outline]) {
		return 0
	}
	return x.classOf[outline][item]
}

func (x *Index) occurrence(w window, length int) Occurrence {
	items := x.outlines[w.outline].items[w.item : w.item+length]
	p := Occurrence{Outline: w.outline, Commands: items[0].isCommand(), Items: make([]document.Span, length)}
	for i := range items {
		p.Items[i] = items[i].at
	}
	return p
}
