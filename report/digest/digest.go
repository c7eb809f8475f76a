// Package digest condenses findings for people, whether they read a terminal or a comment.
package digest

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Entry is a finding that may stand for its rule's findings on other skills.
type Entry struct {
	checks.Finding
	// Others names the other skills on which the rule fires, when they are too many to list.
	Others []string
}

// Fold puts findings worst first. With byRule, a rule that fires on many skills becomes one entry.
func Fold(findings []checks.Finding, byRule bool) []Entry {
	findings = slices.Clone(findings)
	checks.SortWorstFirst(findings)
	entries := make([]Entry, len(findings))
	for i, f := range findings {
		entries[i].Finding = f
	}
	if byRule {
		return foldRules(entries)
	}
	return entries
}

type kind struct {
	rule     string
	severity checks.Severity
}

func foldRules(entries []Entry) []Entry {
	// An error must be fixed, so it takes more of them to make a list not worth reading.
	maxListed := map[checks.Severity]int{checks.Error: 10, checks.Warning: 5, checks.Notice: 3}
	type inSkill struct {
		kind
		name string
	}
	skills, seen := map[kind][]string{}, map[inSkill]bool{}
	for _, entry := range entries {
		if key := (inSkill{kind{entry.Rule, entry.Severity}, entry.Name()}); !seen[key] {
			seen[key], skills[key.kind] = true, append(skills[key.kind], key.name)
		}
	}
	var kept []Entry
	folded := map[kind]bool{}
	for _, entry := range entries {
		k := kind{entry.Rule, entry.Severity}
		if folded[k] {
			continue
		}
		if folded[k] = len(skills[k]) > maxListed[k.severity]; folded[k] {
			entry.Others = skills[k][1:]
		}
		kept = append(kept, entry)
	}
	return kept
}

// SeverityName is a severity in words.
func SeverityName(severity checks.Severity) lang.Text {
	switch severity {
	case checks.Error:
		return lang.T("error", "错误")
	case checks.Warning:
		return lang.T("warning", "警告")
	default:
		return lang.T("notice", "提示")
	}
}

// Tally counts findings by severity: "1 error and 2 notices".
func Tally(findings []checks.Finding) lang.Text {
	counts := map[checks.Severity]int{}
	for _, f := range findings {
		counts[f.Severity]++
	}
	var parts []lang.Text
	if n := counts[checks.Error]; n > 0 {
		parts = append(parts, lang.Count(n, "%d error", "%d errors", "%d 个错误"))
	}
	if n := counts[checks.Warning]; n > 0 {
		parts = append(parts, lang.Count(n, "%d warning", "%d warnings", "%d 个警告"))
	}
	if n := counts[checks.Notice]; n > 0 {
		parts = append(parts, lang.Count(n, "%d notice", "%d notices", "%d 条提示"))
	}
	return lang.List(parts...)
}

// InMirrors says that copies of a skill share its finding or change.
func InMirrors(n int) lang.Text {
	return lang.Count(n, "also in %d mirror", "also in %d mirrors", "另见于 %d 个镜像")
}

// Fixable counts the findings that carry a fix, or stand for one that does.
func Fixable(findings []checks.Finding) (count int) {
	for _, f := range findings {
		if len(f.Fix) > 0 || slices.ContainsFunc(f.Folded, func(f checks.Finding) bool { return len(f.Fix) > 0 }) {
			count++
		}
	}
	return count
}
