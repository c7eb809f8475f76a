package hazard

import (
	"strings"
	"testing"
)

// The filter moves four bytes at a time, and treats a text's last bytes apart.
func TestTriggersAreSeenAtEveryOffset(t *testing.T) {
	for _, bucket := range triggers().buckets {
		for _, want := range bucket {
			for before := range 10 {
				for after := range 10 {
					text := strings.Repeat("z", before) + want.literal + strings.Repeat("z", after)
					var seen int
					for at, got := range triggersIn(text) {
						if at == before && got.literal == want.literal {
							seen++
						}
					}
					if seen != 1 {
						t.Fatalf("in %q, the trigger was seen %d times", text, seen)
					}
				}
			}
		}
	}
}
