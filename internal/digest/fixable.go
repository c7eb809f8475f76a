package digest

import "github.com/skillsteward/skillsteward/checks"

// Fixable counts the findings that carry a fix.
func Fixable(findings []checks.Finding) (count int) {
	for _, f := range findings {
		if len(f.Fix) > 0 {
			count++
		}
	}
	return count
}
