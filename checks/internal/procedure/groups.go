package procedure

import (
	"cmp"
	"maps"
	"slices"
)

// Group is a run and the outlines that have it, in their order.
type Group struct {
	Occurrences []Occurrence
	// Others counts the shorter runs that just the same outlines share.
	Others int
}

// Groups takes the first outlines of the index as sources. It returns the runs that are copied
// from a source, which has the first place, and the other runs that are in at least minOutlines outlines,
// which is two or more. Of each such run, only the occurrences that narrow returns count.
func (x *Index) Groups(sources, minOutlines int, narrow func(Group) Group) (copied, repeated []Group) {
	taken := make(claims, len(x.outlines))
	for i, o := range x.outlines {
		taken[i] = make([]bool, len(o.items))
	}
	for source := range sources {
		copied = append(copied, x.copiesOf(source, taken)...)
	}
	var classes [][]window
	for _, id := range slices.Sorted(maps.Keys(x.shared)) {
		if class := x.shared[id]; len(class) >= minOutlines && class[0].outline >= sources {
			classes = append(classes, class)
		}
	}
	slices.SortStableFunc(classes, func(a, b []window) int { return len(b) - len(a) })
	for _, class := range classes {
		// Where some of a group go on alike for longer, that is still the same run.
		if taken.overlapMost(class) {
			for _, w := range class {
				taken.claim(w, Shortest)
			}
			continue
		}
		var g Group
		before, length := x.extent(class)
		for _, w := range class {
			w.item -= before
			taken.claim(w, length)
			g.Occurrences = append(g.Occurrences, x.occurrence(w, length))
		}
		if g = narrow(g); len(g.Occurrences) >= minOutlines {
			repeated = append(repeated, g)
		}
	}
	return foldByMembers(copied), foldByMembers(repeated)
}

// claims marks, by outline and item, what a group already accounts for.
type claims [][]bool

func (c claims) claim(w window, length int) {
	for i := range length {
		c[w.outline][w.item+i] = true
	}
}

func (c claims) overlapMost(class []window) bool {
	count := 0
	for _, w := range class {
		if slices.Contains(c[w.outline][w.item:w.item+Shortest], true) {
			count++
		}
	}
	return 2*count > len(class)
}

// extent grows matching windows both ways for as long as all of them match.
func (x *Index) extent(windows []window) (before, length int) {
	matchAt := func(offset int) bool {
		class := x.class(windows[0].outline, windows[0].item+offset)
		return class != 0 && !slices.ContainsFunc(windows[1:], func(w window) bool { return x.class(w.outline, w.item+offset) != class })
	}
	after := 0
	for matchAt(-before - 1) {
		before++
	}
	for matchAt(after + 1) {
		after++
	}
	return before, before + Shortest + after
}

// pair is a run that two outlines share.
type pair struct {
	own, other window
	length     int
}

// longestPairs finds, for each other outline, its longest run among the windows from one item to another.
// The function chooses which windows of a class to follow.
func (x *Index) longestPairs(outline, from, to int, choose func([]window) []window) []pair {
	longest, reached := map[int]pair{}, map[int]int{}
	for item := from; item < to; item++ {
		own := window{outline, item}
		for _, other := range choose(x.shared[x.class(outline, item)]) {
			if other.outline == outline || item+Shortest <= reached[other.outline] {
				continue
			}
			before, length := x.extent([]window{own, other})
			reached[other.outline] = item - before + length
			if length > longest[other.outline].length {
				longest[other.outline] = pair{window{outline, item - before}, window{other.outline, other.item - before}, length}
			}
		}
	}
	pairs := make([]pair, 0, len(longest))
	for _, p := range longest {
		pairs = append(pairs, p)
	}
	slices.SortFunc(pairs, func(a, b pair) int { return a.other.outline - b.other.outline })
	return pairs
}

// copiesOf gives a group for each stretch of a source that others copy, whole or in part.
func (x *Index) copiesOf(source int, taken claims) (groups []Group) {
	for item := 0; item < len(x.classOf[source]); item++ {
		start, end := item, item
		for ; item == start || item < end; item++ {
			if class := x.shared[x.class(source, item)]; len(class) > 1 && class[0] == (window{source, item}) {
				end = item + Shortest
				for _, w := range class {
					taken.claim(w, Shortest)
				}
			}
		}
		if item--; end == start {
			continue
		}
		g := Group{Occurrences: []Occurrence{x.occurrence(window{source, start}, end-start)}}
		for _, p := range x.longestPairs(source, start, end-Shortest+1, func(class []window) []window {
			if len(class) == 0 || class[0].outline != source {
				return nil
			}
			return class
		}) {
			g.Occurrences = append(g.Occurrences, x.occurrence(p.other, p.length))
		}
		groups = append(groups, g)
	}
	return groups
}

// foldByMembers keeps the longest of the runs that the same outlines share.
func foldByMembers(groups []Group) (folded []Group) {
	seen := map[uint64]int{}
	for _, g := range groups {
		var members uint64
		for _, p := range g.Occurrences {
			members = mix(members, uint64(p.Outline))
		}
		i, known := seen[members]
		if !known {
			seen[members], folded = len(folded), append(folded, g)
			continue
		}
		if folded[i].Others++; len(g.Occurrences[0].Items) > len(folded[i].Occurrences[0].Items) {
			folded[i].Occurrences = g.Occurrences
		}
	}
	return folded
}

// Shared returns, longest first, the longest run that an outline shares with each of up to limit others.
// Each is given as its place in the outline and its place in the other.
func (x *Index) Shared(outline, limit int) [][2]Occurrence {
	// A template's windows are in thousands of outlines, any few of which will do.
	const maxFollowed = 200
	pairs := x.longestPairs(outline, 0, len(x.classOf[outline]), func(class []window) []window { return class[:min(len(class), maxFollowed)] })
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.length, a.length) })
	var shared [][2]Occurrence
	for _, p := range pairs[:min(limit, len(pairs))] {
		shared = append(shared, [2]Occurrence{x.occurrence(p.own, p.length), x.occurrence(p.other, p.length)})
	}
	return shared
}
