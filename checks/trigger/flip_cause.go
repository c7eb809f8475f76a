package trigger

import (
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/suggest"
)

// These are shares of a task's words, by weight. Scores would not do: they also move with a description's length and order.
const (
	// minMoved is how much of what a skill has of a task an edit must add or remove.
	minMoved = 1.0 / 3
	// A quotation is dropped on purpose, often for a paraphrase, so more than minDropped of it must go.
	minDropped = 2.0 / 3
	// An entry with this much of a task is about it, even if the words are apart.
	mostOfTask = 0.75
)

// This many examples still show a model what kind of request a skill is for.
const enoughExamples = 3

// edit is what a skill's entry has of a task, before and after. It is zero for a skill that is not edited.
type edit struct {
	before, after suggest.Overlap
	// addsTask is set if the description gains the task word for word.
	addsTask bool
}

func (c comparison) editOf(pair retrial, s *skill.Skill) edit {
	if !c.edited[s] {
		return edit{}
	}
	task, old := pair.after.Task, c.Former(s)
	addsTask := hasPhrase(s, task) && (old == nil || !hasPhrase(old, task))
	return edit{pair.before.listing.index().Overlap(task, old), pair.after.listing.index().Overlap(task, s), addsTask}
}

// removes reports whether the edit takes away more than a part of what the skill had.
func (e edit) removes(part float64) bool { return e.after.Share < (1-part)*e.before.Share }

// claims reports whether the edit makes the skill speak of the task. A few scattered words are mostly chance.
func (e edit) claims() bool {
	return e.addsTask || e.before.Share < (1-minMoved)*e.after.Share && (e.after.HasPair || e.after.Share >= mostOfTask)
}

// kindOf attributes a flip to an edited skill. It is zero if the change has no hand in it, or evidently means it.
func (c comparison) kindOf(pair retrial, now pick) Kind {
	one, own, other := pair.after.Case, c.editOf(pair, pair.after.Skill), c.editOf(pair, now.chosen)
	if one.IsQuoted() && isHandedOver(one, now.chosen, other) {
		return 0
	}
	loses, takes := own.removes(minMoved), other.claims()
	switch {
	case now.judged: // The judge has decided that it flips, and words only say whose edit did it.
		takes = c.edited[now.chosen] && (!one.Expected || !c.edited[one.Skill] || !own.removes(0) && other.after.Share > other.before.Share)
		loses = c.edited[one.Skill] && !takes
	case one.IsQuoted():
		isKept := hasPhrase(one.Skill, one.Task)
		isPruned := examplesLeft(pair.before.Skill, one.Skill) >= enoughExamples
		loses = own.removes(minDropped) && !isKept && !isPruned
		// A model sees the very phrase in its owner's entry, so the same words in another order will not draw it away.
		takes = takes && (!isKept || other.addsTask || other.after.KeepsOrder)
	}
	switch {
	case one.Expected && loses:
		return Lost
	case one.Expected && takes:
		return Stolen
	case takes:
		return Unwanted
	}
	return 0
}

// isHandedOver reports whether a skill gives up a quoted phrase to the one that now gets it:
// that one claims it in the same change, or quotes it too, or the skill now names it.
func isHandedOver(one Case, chosen *skill.Skill, its edit) bool {
	if chosen == nil || hasPhrase(one.Skill, one.Task) {
		return false
	}
	// A name of one word may be just that word.
	isNamed := strings.Contains(chosen.Name(), "-") && hasPhrase(one.Skill, chosen.Name())
	return its.claims() || isNamed || hasFold(quotedTriggers(chosen), one.Task)
}

// examplesLeft counts the triggers that a skill quotes now, and those that it quoted before and still has without the marks.
func examplesLeft(before, after *skill.Skill) int {
	examples := quotedTriggers(after)
	for _, phrase := range quotedTriggers(before) {
		if hasPhrase(after, phrase) && !hasFold(examples, phrase) {
			examples = append(examples, phrase)
		}
	}
	return len(examples)
}

func hasPhrase(s *skill.Skill, phrase string) bool {
	fold := func(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }
	return strings.Contains(fold(purposeOf(s)), fold(phrase))
}
