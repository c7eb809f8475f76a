package house

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/internal/document"
)

// The prefilter must never change what a pattern finds.
func TestSearchAgreesWithRegexp(t *testing.T) {
	pieces := []string{"ab", "AB", "k", "\u212a", "É", "é", "\n", " ", "技能", "c", "\u017f", "İ", "abababababkABABABABABAB"}
	random := rand.New(rand.NewPCG(1, 2))
	for _, pattern := range []string{`ab`, `(?i)ab|k`, `^ab$`, `\bab\b`, `ab\s+c`, `(?i:é)ab`, `(ab)?c`, `(?i:ab)AB`, `技能.*c`, `\Aab`, `c\z`, `(ab|c+){2}`, `[^c]k`, `ab|`, `(?i)s`, `(?i)İ`, `(?i)abababababkabababababab`, `ababababk`} {
		q := newSearch(config.TextRule{Pattern: config.Pattern(pattern)})
		for range 300 {
			var text strings.Builder
			for range random.IntN(12) {
				text.WriteString(pieces[random.IntN(len(pieces))])
			}
			var want []document.Span
			for _, at := range q.pattern.FindAllStringIndex(text.String(), -1) {
				want = append(want, document.Span{Start: at[0], End: at[1]})
			}
			if got, complete := q.find(&passage{text: text.String()}); !complete || !slices.Equal(got, want) {
				t.Fatalf("%s in %q: got %v, want %v", pattern, text.String(), got, want)
			}
		}
	}
}
