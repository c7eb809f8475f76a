package report

import (
	"slices"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skilldiff"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// cost gives the tokens of a new skill, and of an edited one where they changed notably.
func (c Change) cost() lang.Text {
	listing, body := c.Tokens.Listing, c.Tokens.Body
	if c.Kind == skill.Added {
		return lang.T("about %d tokens when used, and %d in every conversation", "使用时约 %d 个 token，每次对话常驻 %d 个", rounded(body.After), rounded(listing.After))
	}
	var listingText, bodyText lang.Text
	if isNotable(listing, 20) {
		listingText = lang.T("about %d → %d tokens in every conversation", "每次对话常驻约 %d → %d 个 token", rounded(listing.Before), rounded(listing.After))
	}
	if isNotable(body, 300) {
		bodyText = lang.T("about %d → %d tokens when used", "使用时约 %d → %d 个 token", rounded(body.Before), rounded(body.After))
	}
	return clauses(listingText, bodyText)
}

// isNotable wants a change of a fifth, and of at least so many tokens.
func isNotable(cost skilldiff.Cost, least int) bool {
	change := max(cost.After-cost.Before, cost.Before-cost.After)
	return change >= least && 5*change >= cost.Before
}

// rounded keeps two digits, which is all that an estimate is good for.
func rounded(n int) int {
	unit := 1
	for n/unit >= 100 {
		unit *= 10
	}
	return (n + unit/2) / unit * unit
}

// budgetNote says when a change takes the listing near a host's budget or past it. A library that
// was far past it already is installed in parts, so its total means nothing.
func (r *Review) budgetNote() lang.Text {
	const near, farPast = 80, 120
	grows := func(c Change) bool { return c.Tokens.Listing.After > c.Tokens.Listing.Before }
	if !slices.ContainsFunc(r.Changes, grows) {
		return lang.Text{}
	}
	for _, h := range host.All() {
		if h.ListingBudget == 0 {
			continue
		}
		if before, after := budgetShare(r.before, h), budgetShare(r.after, h); after >= near && after > before && before <= farPast {
			return lang.T("Installed together, the names and descriptions take %d%% of the %d characters that %s is sure to list, up from %d%%.",
				"全部安装时，名称和描述占 %[3]s 保证列出的 %[2]d 个字符的 %[1]d%%，此前为 %[4]d%%。", after, h.ListingBudget, h.Name, before)
		}
	}
	return lang.Text{}
}

func budgetShare(library *skill.Library, h *host.Host) (percent int) {
	var characters int
	for _, s := range library.Skills {
		if !s.IsMirror() && s.Hosts.Targets(h.ID) {
			characters += utf8.RuneCountInString(skilldiff.Listing(s))
		}
	}
	return 100 * characters / h.ListingBudget
}
