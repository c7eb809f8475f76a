package engine

import (
	"strings"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/plain"
)

type excerptKey struct {
	doc *document.Document
	at  document.Span
}

// excerpt is cached for an entry file, because masking is most of the cost of a finding that each run makes anew.
func (r *Run) excerpt(doc *document.Document, d Draft) finding.Excerpt {
	if d.In != nil {
		return excerpt(doc, d.At)
	}
	return cache.Compute(r.Cache, excerptKey{doc, d.At}, func() finding.Excerpt { return excerpt(doc, d.At) })
}

// excerpt keeps enough of a line to show, however long the line is.
func excerpt(doc *document.Document, at document.Span) finding.Excerpt {
	const shown, margin = 200, utf8.UTFMax
	line := doc.LineSpan(doc.LineAt(at.Start))
	end := min(at.End, line.End, at.Start+shown)
	from, to := max(line.Start, at.Start-shown-margin), min(line.End, end+shown+margin)
	text := strings.Clone(plain.MaskPart(doc.Text, from, to)) // A slice would keep the whole file alive.
	boundary := func(offset int) int {
		offset = min(max(offset-from, 0), len(text))
		for range utf8.UTFMax - 1 {
			if offset < len(text) && !utf8.RuneStart(text[offset]) && !doc.Unreadable() {
				offset++
			}
		}
		return offset
	}
	start, stop := boundary(at.Start), boundary(max(end, at.Start))
	return finding.Excerpt{Before: text[boundary(at.Start-shown):start], Marked: text[start:stop], After: text[stop:boundary(end+shown)]}
}
