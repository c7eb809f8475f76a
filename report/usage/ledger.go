package usage

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// maxReasons is how many failures of a skill are remembered in full.
const maxReasons = 3

// Ledger adds up events by skill, in memory that does not grow with a usage file.
// Use of a mirror counts for its main copy, while feedback is about the copy that has its revision.
type Ledger struct {
	// Since is the time of the first install or read, and zero if there is none.
	Since time.Time

	library    *skill.Library
	now        time.Time
	revisionAt RevisionAt
	lastUses   map[*skill.Skill]time.Time
	accounts   map[*skill.Skill]*account
}

// RevisionAt gives the revision that a skill had at a time.
type RevisionAt func(*skill.Skill, time.Time) (string, error)

type account struct {
	tally Tally
	// daily holds the last comment of each author and day. An outsider's comments all have the zero day, so only their last one counts.
	daily map[authorDay]Event
}

type authorDay struct {
	author string
	day    time.Time
}

// Tally is the feedback on a skill's current revision.
type Tally struct {
	Revision            string
	Failures, Successes int
	// Latest are the last failures that give different reasons, newest first.
	Latest []Event
}

// NotInLibraryError is an event about a skill that the library does not have.
type NotInLibraryError struct{ error }

func (e NotInLibraryError) Unwrap() error { return e.error }

// UnreadError is a failure to read the skill that an event is about. The event is not at fault.
type UnreadError struct{ error }

func (e UnreadError) Unwrap() error { return e.error }

// NewLedger starts an empty ledger. With a nil revisionAt, feedback that names no revision is about the current one.
func NewLedger(library *skill.Library, now time.Time, revisionAt RevisionAt) *Ledger {
	return &Ledger{library: library, now: now, revisionAt: revisionAt, lastUses: map[*skill.Skill]time.Time{}, accounts: map[*skill.Skill]*account{}}
}

// Source is where an event comes from, which decides how often it counts.
type Source int

// The sources of events.
const (
	// FromFile always counts.
	FromFile Source = iota
	// FromWriter is a comment by someone with write access, and counts once per skill and day.
	FromWriter
	// FromOutsider is anyone else's comment. Only their last on a skill's revision counts.
	FromOutsider
)

// Add counts an event, or says why it cannot.
func (l *Ledger) Add(event Event, source Source) error {
	// A day's grace covers clocks that are off, and a "now" that is only a date.
	if event.Time.After(l.now.AddDate(0, 0, 1)) {
		return nil
	}
	if !event.Kind.IsFeedback() && (l.Since.IsZero() || event.Time.Before(l.Since)) {
		l.Since = event.Time
	}
	skills := l.find(event.Skill)
	if len(skills) == 0 {
		return NotInLibraryError{lang.Errorf("the library has no skill %s", "技能库中没有 %s", quoted(event.Skill))}
	}
	// An ambiguous name counts as use of each skill, so that none is wrongly called unused.
	for _, s := range skills {
		if event.Time.After(l.lastUses[s]) {
			l.lastUses[s] = event.Time
		}
	}
	if !event.Kind.IsFeedback() {
		return nil
	}
	if len(skills) > 1 && event.Revision == "" {
		return lang.Errorf("%s is the name of several skills; write it like %s", "有多个技能都叫 %s；请写成 %s 这样", quoted(event.Skill), quoted(skills[0].Label))
	}
	for _, s := range skills {
		if a, err := l.accountFor(s, event); err != nil {
			return UnreadError{err}
		} else if a != nil {
			a.add(event, source)
		}
	}
	return nil
}

func (l *Ledger) find(name string) []*skill.Skill {
	if found := l.library.Find(name); len(found) > 0 {
		return found
	}
	// Agents write "plugin:slug" and "/slug".
	return l.library.Find(strings.ToLower(strings.TrimPrefix(name[strings.LastIndex(name, ":")+1:], "/")))
}

// accountFor is that of the first copy whose current revision the feedback is about, or nil.
func (l *Ledger) accountFor(s *skill.Skill, event Event) (_ *account, err error) {
	copies := s.Copies()
	if event.Revision == "" {
		copies = copies[:1]
		if l.revisionAt != nil {
			if event.Revision, err = l.revisionAt(s, event.Time); err != nil {
				return nil, err
			}
		}
	}
	for _, skillCopy := range copies {
		if l.accounts[skillCopy] == nil {
			revision, err := skillCopy.Revision()
			if err != nil {
				return nil, err
			}
			l.accounts[skillCopy] = &account{Tally{Revision: revision}, map[authorDay]Event{}}
		}
		// People shorten a revision as they do a commit.
		if a := l.accounts[skillCopy]; strings.HasPrefix(a.tally.Revision, event.Revision) {
			return a, nil
		}
	}
	return nil, nil
}

func (a *account) add(event Event, source Source) {
	key := authorDay{author: strings.ToLower(event.Actor)}
	if source == FromWriter {
		key.day = event.Time.UTC().Truncate(24 * time.Hour)
	}
	if source == FromFile {
		a.tally.add(event)
	} else if !event.Time.Before(a.daily[key].Time) {
		a.daily[key] = event
	}
}

func (t *Tally) add(event Event) {
	if event.Kind == OK {
		t.Successes++
		return
	}
	t.Failures++
	if len(t.Latest) == maxReasons && event.Time.Before(t.Latest[maxReasons-1].Time) {
		return
	}
	if event.Reason = Shorten(event.Reason); event.Reason == "" {
		return
	}
	if i := slices.IndexFunc(t.Latest, func(e Event) bool { return e.Reason == event.Reason }); i < 0 {
		t.Latest = append(t.Latest, event)
	} else if event.Time.After(t.Latest[i].Time) {
		t.Latest[i] = event
	}
	slices.SortFunc(t.Latest, func(a, b Event) int { return cmp.Or(b.Time.Compare(a.Time), strings.Compare(a.Reason, b.Reason)) })
	t.Latest = t.Latest[:min(len(t.Latest), maxReasons)]
}

// Feedback is what has been said about the current revision of one copy.
func (l *Ledger) Feedback(s *skill.Skill) Tally {
	a := l.accounts[s]
	if a == nil {
		return Tally{}
	}
	tally := a.tally
	tally.Latest = slices.Clone(tally.Latest)
	for _, event := range a.daily {
		tally.add(event)
	}
	return tally
}

// IsEmpty reports whether no event was about a skill of the library.
func (l *Ledger) IsEmpty() bool { return len(l.lastUses) == 0 }

// LastUses gives the last use of each main copy that has one. Use of a skill counts for those it depends on.
func (l *Ledger) LastUses() map[*skill.Skill]time.Time {
	last := map[*skill.Skill]time.Time{}
	// The latest go first, so that each skill is reached once.
	for _, used := range slices.SortedFunc(maps.Keys(l.lastUses), func(a, b *skill.Skill) int { return l.lastUses[b].Compare(l.lastUses[a]) }) {
		for queue := []*skill.Skill{used}; len(queue) > 0; queue = queue[1:] {
			s := queue[0].Main
			if _, reached := last[s]; !reached {
				last[s] = l.lastUses[used]
				for _, skillCopy := range s.Copies() {
					queue = append(queue, skillCopy.Dependencies...)
				}
			}
		}
	}
	return last
}
