package engine

import (
	"hash/maphash"
	"maps"
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// maxListed bounds the list of one rule's findings on one skill, since a generated file could yield millions.
// It holds for each severity, and in a review for old and new findings apart, so it never changes a verdict.
const maxListed = 1000

type tallyKey struct {
	rule     string
	owner    string
	severity finding.Severity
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

// admit counts a finding and sets its age, and says whether there is room to list it.
func (p *Pass) admit(f *finding.Finding) bool {
	key := tallyKey{f.Rule, f.Owner, f.Severity}
	t, hash := p.tallies[key], hashSubject(f.Identity.Subject)
	if t == nil {
		if p.tallies == nil {
			p.tallies = tallies{}
		}
		t = &tally{}
		p.tallies[key] = t
	}
	t.subjects = append(t.subjects, hash)
	var before, totalBefore int
	if c := p.Change; c != nil {
		before, totalBefore = c.before.tallies.count(tallyKey{key.rule, c.formerPath(key.owner), key.severity}, hash)
	}
	age, count := finding.AgeNew, &t.new
	if t.matched[hash] < before {
		if t.matched == nil {
			t.matched = map[uint64]int{}
		}
		t.matched[hash]++
		age, count = finding.AgeOld, &t.old
	}
	if max(len(t.subjects), totalBefore) > maxListed {
		f.Identity.Age, p.uncacheable = age, true
	}
	*count++
	return *count <= maxListed
}

// count gives the findings of a rule on a skill at a severity or worse: those with a subject, and all.
func (ts tallies) count(key tallyKey, subject uint64) (same, all int) {
	for ; key.severity <= finding.Error; key.severity++ {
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

// settle ends the counting, so that count can be asked.
func (ts tallies) settle() {
	for _, t := range ts {
		t.matched = nil
		slices.Sort(t.subjects)
	}
}

// unlistedOld counts the findings that were there before a change, and are in no list.
func (ts tallies) unlistedOld() (count int) {
	for _, t := range ts {
		count += max(t.old-maxListed, 0)
	}
	return count
}

// notes say which lists were shortened.
func (ts tallies) notes(r *Run) []string {
	notes := map[string]bool{}
	for key, t := range ts {
		if more := t.new - maxListed; more > 0 {
			name := key.owner
			if s := r.Lib.At(name); s != nil {
				name = s.Label
			}
			notes[r.say(lang.T("%s: findings of %s that are not listed: %d", "%s：%s 另有 %d 个问题未列出",
				plain.Code(name), plain.Code(key.rule), more))] = true
		}
	}
	return slices.Sorted(maps.Keys(notes))
}

// countsStill reports whether a finding from before goes on in a list that was shortened.
func (r *Result) countsStill(f tracked) bool {
	same, all := r.tallies.count(tallyKey{f.Rule, f.owner, finding.Notice}, hashSubject(f.Identity.Subject))
	return all > maxListed && same > f.Identity.Occurrence
}
