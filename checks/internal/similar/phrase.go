package similar

import (
	"context"
	"math/bits"
	"slices"

	"github.com/skillsteward/skillsteward/internal/parallel"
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
	return parallel.Each(ctx, 1<<rangeBits, func(n int) {
		first := uint32(uint64(n) << (32 - rangeBits))
		x.findSpreadsIn(first, first|^uint32(0)>>rangeBits, total>>rangeBits)
	})
}

func (x *Index) findSpreadsIn(first, last uint32, expected int) {
	var ids numbering
	ids.reset(expected)
	parts, numbers := make([][]spread, len(x.entries)), make([]int32, 0, expected+expected/8)
	for i := range x.entries {
		e := &x.entries[i]
		start, _ := slices.BinarySearch(e.phrases, first)
		end := start
		for ; end < len(e.phrases) && e.phrases[end] <= last; end++ {
			number, _ := ids.of(e.phrases[end])
			numbers = append(numbers, number)
		}
		parts[i] = e.spreads[start:end]
	}
	skills := make([]int32, len(ids.hashes))
	for _, number := range numbers {
		skills[number]++
	}
	for _, part := range parts {
		for j := range part {
			part[j] = spreadOf(skills[numbers[j]])
		}
		numbers = numbers[len(part):]
	}
}
