package trigger

import (
	"context"
	"slices"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/suggest"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/models"
	"github.com/skillsteward/skillsteward/internal/parallel"
)

// Change is two states of a library.
type Change struct {
	Before, After *skill.Library
	// Former gives a skill as it was before, or nil.
	Former func(*skill.Skill) *skill.Skill
	// Judge may be nil.
	Judge models.Judge
}

// Kind is the way in which a case stops passing.
type Kind int

// The kinds.
const (
	Lost     Kind = iota + 1 // an edit to its own skill loses the task
	Stolen                   // another skill, new or edited, takes it
	Unwanted                 // it now reaches a skill that it should not
)

// Flip is a case that passes before a change and fails after it.
type Flip struct {
	Case
	Kind Kind
	// Chosen is where the task goes now, if anywhere.
	Chosen *skill.Skill
	// Host is set if the case does not flip on an earlier host of the skill.
	Host   *host.Host
	Judged bool
}

// Flips is what a change does to the tasks.
type Flips struct {
	List   []Flip
	Unread []skill.Skipped
	// Note says what the judge did not decide.
	Note lang.Text
}

// A flip by words must have passed by wasClear and fail by isClear. Anything closer is a near tie.
const wasClear, isClear = 0.06, 0.05

// retrial is a case on one host, in both states.
type retrial struct {
	before, after trial
	// isFirst is set for the first host of the skill.
	isFirst bool
}

// comparison is a Change at work.
type comparison struct {
	Change
	// edited holds the skills that a host would list differently, or for the first time.
	edited map[*skill.Skill]bool
}

// Compare finds the cases that a change flips. It reads and ranks nothing unless a host would list some skill differently.
func Compare(ctx context.Context, change Change) (*Flips, error) {
	c, flips := comparison{change, map[*skill.Skill]bool{}}, &Flips{}
	var entries []suggest.Entry
	for _, s := range c.After.Skills {
		if old := c.Former(s); old == nil || !isListedAlike(old, s) {
			c.edited[s], entries = true, append(entries, suggest.Entry{Skill: s, Description: purposeOf(s)})
		}
	}
	if len(entries) == 0 {
		return flips, nil
	}
	suite, err := Load(ctx, c.After)
	if err != nil {
		return nil, err
	}
	flips.Unread = suite.Unread
	before, after, edited := newListings(c.Before), newListings(c.After), suggest.NewListing(entries)
	var retrials [][]retrial
	for _, one := range append(suite.Cases, c.quotedCases(suite)...) {
		// An edited skill that hardly has the task's words can neither take it nor push another aside.
		if c.edited[one.Skill] || edited.Ceiling(one.Task) >= minChosen/2 {
			if pairs := c.retrials(one, before, after); len(pairs) > 0 {
				retrials = append(retrials, pairs)
			}
		}
	}
	found := make([]Flip, len(retrials))
	if err := parallel.Each(ctx, len(retrials), func(i int) { found[i] = c.flipOf(retrials[i], c.byWords) }); err != nil {
		return nil, err
	}
	if c.Judge != nil {
		flips.Note = c.rejudge(ctx, retrials, found)
	}
	flips.List = slices.DeleteFunc(found, func(f Flip) bool { return f.Kind == 0 })
	return flips, ctx.Err()
}

func isListedAlike(a, b *skill.Skill) bool {
	codex := host.ByID(host.Codex)
	return a.Name() == b.Name() && purposeOf(a) == purposeOf(b) && a.Root == b.Root && slices.Equal(a.Hosts.IDs, b.Hosts.IDs) &&
		isManual(a, nil) == isManual(b, nil) && isManual(a, codex) == isManual(b, codex)
}

// quotedCases stand in for the tasks of skills that have saved none.
func (c comparison) quotedCases(suite *Suite) (cases []Case) {
	hasTasks := map[*skill.Skill]bool{}
	for _, one := range suite.Cases {
		hasTasks[one.Skill.Main] = hasTasks[one.Skill.Main] || one.Expected
	}
	for _, s := range c.After.Skills {
		if old := c.Former(s); old != nil && !hasTasks[s.Main] && (!s.IsMirror() || purposeOf(s) != purposeOf(s.Main)) {
			for _, phrase := range quotedTriggers(old) {
				cases = append(cases, Case{Skill: s, Task: phrase, Expected: true})
			}
		}
	}
	return cases
}

// retrials has one for each host whose listing changes. A skill that is made manual-only means to lose its tasks,
// other rules speak of one that loses its description, and one that was not listed before passed nothing.
func (c comparison) retrials(one Case, before, after *listings) (pairs []retrial) {
	former := one
	if former.Skill = c.Former(one.Skill); former.Skill == nil {
		return nil
	}
	for i, h := range hostsOf(one.Skill) {
		if !isListed(one.Skill, h) || !isListed(former.Skill, h) {
			continue
		}
		pair := retrial{trial{former, h, before.around(former.Skill, h)}, trial{one, h, after.around(one.Skill, h)}, i == 0}
		isRepeat := func(r retrial) bool {
			return r.before.listing == pair.before.listing && r.after.listing == pair.after.listing
		}
		if pair.before.listing.digest != pair.after.listing.digest && !slices.ContainsFunc(pairs, isRepeat) {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// flipOf is the flip on the first host that has one. Its Kind is zero if none has.
func (c comparison) flipOf(pairs []retrial, decide func(retrial) (now pick, flips bool)) Flip {
	for _, pair := range pairs {
		now, flips := decide(pair)
		if !flips {
			continue
		}
		flip := Flip{Case: pair.after.Case, Kind: c.kindOf(pair, now), Chosen: now.chosen, Judged: now.judged}
		if !pair.isFirst {
			flip.Host = pair.after.host
		}
		if flip.Kind != 0 {
			return flip
		}
	}
	return Flip{}
}

func (c comparison) byWords(pair retrial) (now pick, flips bool) {
	if now = pair.after.byWords(); pair.after.passes(now) {
		return now, false
	}
	then := pair.before.byWords()
	if !pair.after.Expected {
		return now, then.lead() <= -wasClear && now.lead() >= isClear
	}
	// A score that collapses is no near tie, even if it ends just short of the least.
	collapses := now.chosen == nil && then.own >= 2*minChosen
	return now, then.lead() >= wasClear && (now.lead() <= -isClear || collapses)
}
