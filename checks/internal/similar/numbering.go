package similar

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// numbering gives hashes the numbers from 0, in order of first sight. Its keys number millions, and a
// lookup here fetches one line of memory where a map fetches three.
type numbering struct {
	slots []slot
	// hashes are in order of number.
	hashes []uint32
}

// slot holds one more than its hash's number, so that zero is empty.
type slot struct {
	hash  uint32
	after int32
}

// scatter is random so that no text can be written to crowd one slot. The numbers do not depend on it.
var scatter = rand.Uint64() | 1 //nolint:gosec // It guards no secret.

// reset forgets every hash, and makes room for as many as are expected.
func (n *numbering) reset(expected int) {
	n.slots = append(n.slots[:0], make([]slot, 1<<bits.Len(uint(expected+expected/2+1)))...)
	n.hashes = slices.Grow(n.hashes[:0], expected)
}

func (n *numbering) of(hash uint32) (number int32, fresh bool) {
	s := n.find(hash)
	if s.after != 0 {
		return s.after - 1, false
	}
	number, n.hashes = int32(len(n.hashes)), append(n.hashes, hash)
	if *s = (slot{hash, number + 1}); len(n.hashes) >= len(n.slots)*3/4 {
		n.grow()
	}
	return number, true
}

func (n *numbering) find(hash uint32) *slot {
	spread := uint64(hash) * scatter
	at, _ := bits.Mul64((spread^spread>>32)*scatter, uint64(len(n.slots)))
	for n.slots[at].after != 0 && n.slots[at].hash != hash {
		at = (at + 1) & uint64(len(n.slots)-1)
	}
	return &n.slots[at]
}

func (n *numbering) grow() {
	old := n.slots
	n.slots = make([]slot, 2*len(old))
	for _, s := range old {
		if s.after != 0 {
			*n.find(s.hash) = s
		}
	}
}
