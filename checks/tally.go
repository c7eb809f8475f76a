package checks

import (
	"hash/maphash"
	"maps"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// mostListed bounds the list of one rule's findings on one skill, since a generated file could yield millions.
// It holds for each severity, and in a review for old and new findings apart, so it never changes a verdict.
const mostListed = 1000

// age says whether the state before a change had a finding. It is set only where a list is too short to tell.
type age int8

const (
	ageUnknown age = iota
	ageOld
	ageNew
)

type tallyKey struct {
	rule     string
	skill    *skill.Skill
	severity Severity
}

// tally counts findings, listed or not.
type tally struct {
	// subjects are hashed, and sorted once the run is over.
	subjects []uint64
	old, new int
	// matched counts, by subject, the findings of the state before that were met again.
	matched map[uint64]int
}

type tallies map[tallyKey]*tally

var subjectSeed = maphash.MakeSeed()

func hashSubject(subject string) uint64 { return maphash.String(subjectSeed, subject) }

// admit counts a finding, and says whether there is room to list it.
func (p *pass) admit(key tallyKey, subject string) (a age, listed bool) {
	t, hash := p.tallies[key], hashSubject(subject)
	if t == nil {
		if p.tallies == nil {
			p.tallies = tallies{}
		}
		t = &tally{}
		p.tallies[key] = t
	}
	t.subjects = append(t.subjects, hash)
	var before, totalBefore int
	if former := p.change.former(key.skill); former != nil {
		before, totalBefore = p.change.before.tallies.count(tallyKey{key.rule, former, key.severity}, hash)
	}
	a, count := ageNew, &t.new
	if t.matched[hash] < before {
		if t.matched == nil {
			t.matched = map[uint64]int{}
		}
		t.matched[hash]++
		a, count = ageOld, &t.old
	}
	if max(len(t.subjects), totalBefore) <= mostListed {
		a = ageUnknown
	}
	*count++
	return a, *count <= mostListed
}

// count gives the findings of a rule on a skill at a severity or worse: those with a subject, and all.
func (ts tallies) count(key tallyKey, subject uint64) (same, all int) {
	for ; key.severity <= Error; key.severity++ {
		if t := ts[key]; t != nil {
			first, _ := slices.BinarySearch(t.subjects, subject)
			past, _ := slices.BinarySearch(t.subjects, subject+1)
			same, all = same+past-first, all+len(t.subjects)
		}
	}
	return same, all
}

func (ts tallies) add(other tallies) {
	for key, t := range other {
		if sum := ts[key]; sum != nil {
			sum.subjects, sum.old, sum.new = append(sum.subjects, t.subjects...), sum.old+t.old, sum.new+t.new
		} else {
			ts[key] = t
		}
	}
}

// settle ends a skill's counting, and reports whether any list was shortened.
func (ts tallies) settle() (shortened bool) {
	for _, t := range ts {
		t.matched = nil
		slices.Sort(t.subjects)
		shortened = shortened || len(t.subjects) > mostListed
	}
	return shortened
}

// unlistedOld counts the findings that were there before a change, and are in no list.
func (ts tallies) unlistedOld() (count int) {
	for _, t := range ts {
		count += max(t.old-mostListed, 0)
	}
	return count
}

// notes say which lists were shortened.
func (ts tallies) notes(locale string) []string {
	notes := map[string]bool{}
	for key, t := range ts {
		if more := t.new - mostListed; more > 0 {
			notes[plain.Line(lang.T("%s: findings of %s that are not listed: %d", "%s：%s 另有 %d 个问题未列出",
				plain.Code(key.skill.Label), plain.Code(key.rule), more).In(locale))] = true
		}
	}
	return slices.Sorted(maps.Keys(notes))
}

// isOld reports whether the state before had a finding, given whether its list has.
func (f *Finding) isOld(listedBefore bool) bool {
	return f.age == ageOld || f.age == ageUnknown && listedBefore
}

// countsStill reports whether a finding from before goes on in a list that was shortened.
func (r *Result) countsStill(f Finding) bool {
	now := r.Library.At(r.run.change.currentPath(f.Owner))
	same, all := r.tallies.count(tallyKey{f.Rule, now, Notice}, hashSubject(f.subject))
	return all > mostListed && same > f.occurrence
}
