package words

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// Closest returns the known name of which name is likely a typo, or nothing.
func Closest(name string, known []string) string {
	name = FoldName(name)
	best, bestDistance := "", min(utf8.RuneCountInString(name)/3, 4)+1
	for _, candidate := range known {
		if gap := len(candidate) - len(name); gap >= 3*bestDistance || -gap >= 3*bestDistance {
			continue
		}
		if distance := levenshtein.ComputeDistance(name, FoldName(candidate)); distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// FoldName ignores letter case and the difference between `_` and `-`.
func FoldName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "-")) }

// OneOf accepts one of a few words in any letter case.
func OneOf(word string, allowed ...string) (string, error) {
	if folded := FoldName(strings.TrimSpace(word)); slices.Contains(allowed, folded) {
		return folded, nil
	}
	return "", lang.Errorf("%s is not one of %s", "%s 不是 %s 之一", plain.Code(word), lang.Names(allowed, len(allowed)))
}
