package checks

import (
	"context"

	"github.com/skillsteward/skillsteward/checks/internal/crossref"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// Replacement is new text for a span of a document.
type Replacement struct {
	At   document.Span
	Text string
}

// OutdatedPage is a file that uses paths or names which a change has replaced.
type OutdatedPage struct {
	Document     *document.Document
	Replacements []Replacement
}

// Outdated lists what a review would report as moved or renamed by some changes, where it knows what to write instead.
func (c *Config) Outdated(ctx context.Context, before, after *skill.Library, changes []*skill.Change) (pages []OutdatedPage, err error) {
	results, _, err := crossref.Analyze(ctx, crossref.Input{Library: after, Before: before, Changes: changes, Excluded: c.file.Exclude.Match})
	for _, result := range results {
		page := OutdatedPage{Document: result.Document}
		for _, p := range result.Problems {
			if p.Instead != "" && (p.Cause == crossref.RemovedName || p.Cause == crossref.RemovedPath && p.IsCertain) {
				page.Replacements = append(page.Replacements, Replacement{p.At, p.Instead})
			}
		}
		pages = append(pages, page)
	}
	return pages, err
}
