package similar

import (
	"math/rand/v2"
	"testing"
)

func TestNumberingAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var n numbering
	for _, expected := range []int{0, 5000, 1, 40} {
		n.reset(expected)
		numbers := map[uint32]int32{}
		for range 5000 {
			hash := random.Uint32N(300) << random.UintN(24)
			want, known := numbers[hash]
			if !known {
				want = int32(len(numbers))
				numbers[hash] = want
			}
			if got, fresh := n.of(hash); got != want || fresh == known {
				t.Fatalf("of(%d) = %d, %t; want %d, %t", hash, got, fresh, want, !known)
			}
		}
	}
}
