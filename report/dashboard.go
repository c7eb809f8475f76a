package report

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/report/markdown"
)

// concern is a reason against a skill or one of its mirrors.
type concern struct {
	Kind string `json:"kind"`
	Slug string `json:"slug"`
}

// delta is how a report differs from the last.
type delta struct {
	added, resolved []concern
	isAdded         map[concern]bool
}

func (n *delta) touches(e *entry) bool {
	return n != nil && slices.ContainsFunc(e.points, func(p point) bool {
		return slices.ContainsFunc(e.skills, func(s *skill.Skill) bool { return n.isAdded[concern{p.Kind, s.Main.Label}] })
	})
}

// Dashboard is the next body. previous is its current one, and is empty at first.
// If the report has not changed since then, it returns previous and false.
func (a *Attention) Dashboard(page Page, previous string) (body string, changed bool) {
	last, current := readMemo(previous), a.memo()
	if last.Digest == current.Digest {
		return previous, false
	}
	const memoShare = 3
	hidden := markdown.Fit(page.MaxBytes/memoShare, max(len(current.Concerns), len(current.Failures)), func(maxRows int) string { return current.cut(maxRows).comment() })
	if page.MaxBytes > 0 {
		page.MaxBytes -= len(hidden) + 1
	}
	return a.markdown(page, current.since(last)) + "\n" + hidden, true
}

func (a *Attention) memo() memo {
	m, seen := memo{Version: memoVersion}, map[concern]bool{}
	for _, item := range a.Items {
		for _, reason := range item.Reasons {
			if c := (concern{reason.Kind, item.skill.Main.Label}); !seen[c] {
				seen[c], m.Concerns = true, append(m.Concerns, c)
			}
		}
	}
	slices.SortStableFunc(m.Concerns, func(x, y concern) int { return rankOf(x.Kind) - rankOf(y.Kind) })
	for _, s := range slices.SortedFunc(maps.Keys(a.failures), func(x, y *skill.Skill) int { return strings.Compare(x.Path, y.Path) }) {
		m.Failures = append(m.Failures, failuresAt{s.Path, *failuresOf(a.failures[s])})
	}
	slices.SortStableFunc(m.Failures, func(x, y failuresAt) int { return y.Failures.Failures - x.Failures.Failures })
	// Links are left out, since they name the commit and every push would change them.
	sum := sha256.Sum256(append([]byte(a.Markdown(Page{})), m.json()...))
	m.Digest = hex.EncodeToString(sum[:8])
	return m
}

func (m memo) since(last memo) *delta {
	n := &delta{isAdded: map[concern]bool{}}
	if last.Digest == "" {
		return n
	}
	gone := map[concern]bool{}
	for _, c := range last.Concerns {
		gone[c] = true
	}
	for _, c := range m.Concerns {
		if !gone[c] && (last.CutAt == "" || rankOf(c.Kind) < rankOf(last.CutAt)) {
			n.isAdded[c], n.added = true, append(n.added, c)
		}
		delete(gone, c)
	}
	n.resolved = slices.DeleteFunc(last.Concerns, func(c concern) bool { return !gone[c] })
	return n
}
