package suggest

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// restOfClause ends at a full stop only before a space, so that ".flow" stays whole.
const restOfClause = `(?s:.*?)(?:\.\s|[;。；\n]|$)`

var (
	clause     = lazy.Regexp(`(?s:.)` + restOfClause)
	disclaimer = lazy.Regexp(`(?i)(?:\b(?:(?:do not|don't|never) (?:use|trigger|invoke)|not (?:intended )?for|skip (?:when|if|for))\b|不适用|不適用|不要用于|不要用於|不用于|不用於|不负责|不負責)` + restOfClause)
	referral   = lazy.Regexp("(?i)(?:→|->|\\b(?:use|see|prefer)\\b|用|见|見|走)\\s*(?:the\\s+)?[`/$]*(?:[\\w-]+:)?([\\w-]+)")
)

// withoutDisclaimers drops what says that a skill is not for something.
func withoutDisclaimers(text string) string { return disclaimer.ReplaceAllString(text, "\n") }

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
