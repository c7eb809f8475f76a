package engine

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/finding"
)

// SinceBefore compares the result of a change with the one before it.
// It returns the findings that the change brings and ends, and counts the rest. Each of the three is folded by itself.
func (r *Result) SinceBefore() (introduced, fixed []finding.Finding, existing int) {
	c := r.run.Change
	old, current := c.indexAll(c.before), c.indexAll(r)
	habits := c.before.toleratedHabits()
	var kept []finding.Finding
	for _, f := range current.findings[:len(r.Findings)] {
		followsHabit := f.Habit.Tolerated && habits[[2]string{f.Rule, f.Habit.Name}]
		if age := f.Identity.Age; followsHabit || age == finding.AgeOld || age == finding.AgeUnknown && old.has(f, f.Severity) {
			kept = append(kept, f.Finding)
		} else {
			introduced = append(introduced, f.Finding)
		}
	}
	introduced, inherited := r.splitInherited(introduced, kept)
	kept = append(kept, inherited...)
	for _, f := range old.findings[:len(c.before.Findings)] {
		// Deleting a skill does not fix it, and neither does a suppression.
		deleted := f.owner == "" && f.Skill != "" && f.Group == nil
		if !deleted && !current.has(f, finding.Notice) && !current.hasRestOf(f) && !r.silences(f) && !r.countsStill(f) {
			fixed = append(fixed, f.Finding)
		}
	}
	introduced, fixed = r.Fold(introduced), c.before.Fold(fixed)
	slices.SortFunc(introduced, finding.WorstFirst)
	slices.SortFunc(fixed, finding.WorstFirst)
	return introduced, fixed, len(r.Fold(kept)) + r.tallies.unlistedOld()
}

// indexAll holds a state's findings, and after them those that its habits tolerate or that are left to an upstream.
func (c *Change) indexAll(state *Result) findingIndex {
	return c.index(state, slices.Concat(state.Findings, state.tolerated, state.vendored))
}

// NewlySilenced lists the errors and warnings that comments hide after a change and did not hide before, worst first.
func (r *Result) NewlySilenced() (silenced []finding.Finding) {
	c := r.run.Change
	old := c.index(c.before, c.before.silenced)
	for _, f := range c.index(r, r.silenced).findings {
		if f.Severity >= finding.Warning && !old.has(f, f.Severity) {
			silenced = append(silenced, f.Finding)
		}
	}
	slices.SortFunc(silenced, finding.WorstFirst)
	return silenced
}

// tracked is a finding of either state, under the paths and names that hold after the change.
type tracked struct {
	finding.Finding
	// owner is empty if the change deletes it.
	owner, key string
	// members holds each skill of a group once, and touched is set if the change touches any.
	members map[string]bool
	touched bool
}

func (c *Change) track(state *Result, f finding.Finding) tracked {
	t := tracked{Finding: f, owner: f.Owner, members: make(map[string]bool, len(f.Group))}
	for _, member := range f.Group {
		if changed := c.Of(state.Library.At(member)); changed != nil {
			member, t.touched = changed.Skill().Path, true
		}
		t.members[member] = true
	}
	if state == c.before {
		t.owner = c.currentPath(f.Owner)
		f.Identity.Subject = c.currentSubject(f)
	}
	if t.key = f.Key(t.owner); t.owner == "" {
		t.key = f.Key(f.Owner)
	}
	return t
}

// currentSubject follows the renaming of a skill that an old finding is about referring to.
func (c *Change) currentSubject(f finding.Finding) string {
	subject := f.Identity.Subject
	if s := c.Before.At(f.Owner); s != nil {
		for _, r := range s.References {
			if changed := c.Of(r.Target); changed != nil && (subject == r.Target.Slug || subject == PinSubject(r)) {
				return changed.Skill().Slug + strings.TrimPrefix(subject, r.Target.Slug)
			}
		}
	}
	return subject
}

// findingIndex holds one state's findings.
type findingIndex struct {
	findings   []tracked
	severities map[string]finding.Severity
	// groups lists, for a rule and a skill, the findings about groups that the skill is in.
	groups map[[2]string][]*tracked
}

func (c *Change) index(state *Result, findings []finding.Finding) findingIndex {
	index := findingIndex{make([]tracked, len(findings)), map[string]finding.Severity{}, map[[2]string][]*tracked{}}
	for i, f := range findings {
		t := &index.findings[i]
		*t = c.track(state, f)
		index.severities[t.key] = max(index.severities[t.key], f.Severity)
		for member := range t.members {
			key := [2]string{f.Rule, member}
			index.groups[key] = append(index.groups[key], t)
		}
	}
	return index
}

// has reports whether this state has the other state's finding too, at a severity or worse.
func (index findingIndex) has(f tracked, severity finding.Severity) bool {
	if f.Group == nil {
		return index.severities[f.key] >= severity
	}
	// Scores shift with the rest of the library, so an untouched group is never news.
	if !f.touched {
		return true
	}
	shared := map[*tracked]int{}
	for member := range f.members {
		for _, other := range index.groups[[2]string{f.Rule, member}] {
			if shared[other]++; shared[other] == len(f.members) && other.Severity >= severity {
				return true
			}
		}
	}
	return false
}

// hasRestOf reports whether a finding about a group goes on with fewer members.
func (index findingIndex) hasRestOf(f tracked) bool {
	isSubset := func(other *tracked) bool {
		for member := range other.members {
			if !f.members[member] {
				return false
			}
		}
		return true
	}
	for member := range f.members {
		if slices.ContainsFunc(index.groups[[2]string{f.Rule, member}], isSubset) {
			return true
		}
	}
	return false
}

// silences reports whether a comment now suppresses a finding from before.
func (r *Result) silences(f tracked) bool {
	c := r.run.Change
	return slices.ContainsFunc(append([]string{f.Owner}, f.Group...), func(owner string) bool {
		return slices.ContainsFunc(suppressionsAt(r.Library, c.currentPath(owner)), func(s suppression) bool { return s.rule == f.Rule && s.reason != "" })
	})
}
