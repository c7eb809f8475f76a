package digest

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks"
)

// RuleCount is how many findings of one severity a rule has, and the first of them.
type RuleCount struct {
	First checks.Finding
	Count int
}

// ByRule counts findings by rule and severity, worst first.
func ByRule(findings []checks.Finding) []RuleCount {
	findings = slices.Clone(findings)
	checks.SortWorstFirst(findings)
	var counts []RuleCount
	index := map[kind]int{}
	for _, f := range findings {
		k := kind{f.Rule, f.Severity}
		if _, seen := index[k]; !seen {
			index[k] = len(counts)
			counts = append(counts, RuleCount{First: f})
		}
		counts[index[k]].Count++
	}
	return counts
}
