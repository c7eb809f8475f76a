package passage

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
)

// IsStep reports whether the prose at a span is an order and no sample, though its lead-in may
// speak of examples, as "Check that the examples compile:" does.
func IsStep(doc *document.Document, at document.Span) bool {
	c := contextOf(doc, at)
	if c.inCode || !IsOrder(doc, at) {
		return false
	}
	const longestLabel = 3
	c.leadIns = slices.DeleteFunc(c.leadIns, func(leadIn words) bool {
		return len(strings.Fields(string(leadIn))) > longestLabel &&
			!leadIn.has(sampleOpeners) && !leadIn.has(pointsAhead) && !leadIn.opensWith(sampleLabels)
	})
	return !(c.form | c.ofSentence() | c.ofLeadIns() | c.ofLabels()).Is(Sample)
}
