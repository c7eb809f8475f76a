package similar

import (
	"math/rand/v2"
	"testing"
)

func TestSameOutlineMatchesThePlainAlgorithm(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	outline := func() []byte {
		blocks := make([]byte, random.IntN(64*outlineWords+1))
		for i := range blocks {
			blocks[i] = byte(random.IntN(blockKinds))
		}
		return blocks
	}
	for range 50 {
		a, b := outline(), outline()
		row := make([]int, len(b)+1)
		for _, kind := range a {
			diagonal := 0
			for j := range b {
				if b[j] == kind {
					diagonal++
				}
				row[j+1], diagonal = max(diagonal, row[j], row[j+1]), row[j+1]
			}
		}
		if got, want := sameOutline(a, b), float32(2*row[len(b)])/float32(len(a)+len(b)); got != want {
			t.Fatalf("outlines of %d and %d blocks: got %v, want %v", len(a), len(b), got, want)
		}
	}
}
