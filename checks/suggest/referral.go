package suggest

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	// A clause ends at a full stop before a space, so that ".flow" stays whole.
	clause   = lazy.Regexp(`(?s).+?(?:\.\s|[;。；\n]|$)`)
	referral = lazy.Regexp("(?i)(?:→|->|\\b(?:use|see|prefer)\\b|用|见|見|走)\\s*(?:the\\s+)?[`/$]*(?:[\\w-]+:)?([\\w-]+)")
)

// withoutReferrals drops the clauses that send a task to another skill, as in "For invoices, use file-expenses".
// A model reads those as a reason not to pick this one. The first clause says what the skill does, and always stays.
func withoutReferrals(description string, isOther func(name string) bool) string {
	clauses := clause.FindAllString(description, -1)
	if len(clauses) < 2 {
		return description
	}
	return clauses[0] + strings.Join(slices.DeleteFunc(clauses[1:], func(text string) bool {
		return slices.ContainsFunc(referral.FindAllStringSubmatch(text, -1), func(match []string) bool {
			// A name of one word may be just that word.
			return isOther(match[1]) && strings.ContainsAny(match[0], "-→`/$")
		})
	}), "")
}
