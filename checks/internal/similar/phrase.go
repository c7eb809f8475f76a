package similar

import (
	"context"
	"math/bits"
	"slices"
)

// spread says how many skills have a phrase.
type spread uint8

const (
	inOne spread = iota
	inFew
	// inMany marks the phrase of a template.
	inMany
)

func spreadOf(skills int32) spread {
	const maxFew = 4
	switch {
	case skills > maxFew:
		return inMany
	case skills > 1:
		return inFew
	}
	return inOne
}

// findSpreads counts one range of hashes at a time. A large library has millions of phrases, and a table of them all
// would take a sixth of the program's memory and fit in no cache.
func (x *Index) findSpreads(ctx context.Context) error {
	const perRange = 1 << 17
	total := 0
	for i := range x.entries {
		total += len(x.entries[i].phrases)
	}
	all := make([]spread, total)
	for i := range x.entries {
		e := &x.entries[i]
		e.spreads, all = all[:len(e.phrases)], all[len(e.phrases):]
	}
	rangeBits := bits.Len(uint(total / perRange))
	c := rangeCounter{left: make([]uncounted, len(x.entries))}
	for i := range x.entries {
		c.left[i] = uncounted{x.entries[i].phrases, x.entries[i].spreads}
	}
	for n := 0; n < 1<<rangeBits && ctx.Err() == nil; n++ {
		first := uint32(uint64(n) << (32 - rangeBits))
		c.count(first|^uint32(0)>>rangeBits, total>>rangeBits)
	}
	return ctx.Err()
}

// rangeCounter is the scratch space for one range at a time.
type rangeCounter struct {
	left []uncounted
	ids  numbering
	// parts are each entry's spreads in the range, and numbers their phrases' numbers, one entry after another.
	parts           [][]spread
	numbers, skills []int32
}

// uncounted are an entry's phrases in the ranges to come.
type uncounted struct {
	phrases []uint32
	spreads []spread
}

func (c *rangeCounter) count(last uint32, expected int) {
	c.ids.reset(expected)
	c.parts, c.numbers = c.parts[:0], slices.Grow(c.numbers[:0], expected)
	for i, e := range c.left {
		end := 0
		for ; end < len(e.phrases) && e.phrases[end] <= last; end++ {
			number, _ := c.ids.of(e.phrases[end])
			c.numbers = append(c.numbers, number)
		}
		c.parts, c.left[i] = append(c.parts, e.spreads[:end]), uncounted{e.phrases[end:], e.spreads[end:]}
	}
	c.skills = append(c.skills[:0], make([]int32, len(c.ids.hashes))...)
	for _, number := range c.numbers {
		c.skills[number]++
	}
	numbers := c.numbers
	for _, part := range c.parts {
		for j := range part {
			part[j] = spreadOf(c.skills[numbers[j]])
		}
		numbers = numbers[len(part):]
	}
}
