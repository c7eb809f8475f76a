package checks

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
)

// change is what a review knows about how the library came to be as it is. Its methods accept nil.
type change struct {
	before *Result
	// bySkill holds each change under its old skill and under its new one.
	bySkill map[*skill.Skill]*skill.Change
}

func newChange(before *Result, changes []skill.Change) *change {
	c := &change{before: before, bySkill: map[*skill.Skill]*skill.Change{}}
	for i, changed := range changes {
		c.bySkill[changed.Before], c.bySkill[changed.After] = &changes[i], &changes[i]
	}
	delete(c.bySkill, nil)
	return c
}

// of returns what happened to a skill of either state, or nil.
func (c *change) of(s *skill.Skill) *skill.Change {
	if c == nil {
		return nil
	}
	return c.bySkill[s]
}

// edit returns what happened to a skill that both states have, or nil.
func (c *change) edit(s *skill.Skill) *skill.Change {
	if changed := c.of(s); changed != nil && changed.Before != nil && changed.After != nil {
		return changed
	}
	return nil
}

// former returns the skill as it was before, or nil.
func (c *change) former(s *skill.Skill) *skill.Skill {
	if c == nil {
		return nil
	}
	if changed := c.of(s); changed != nil {
		return changed.Before
	}
	return c.before.Library.At(s.Path)
}

// departure returns the removal or renaming of the skill that a reference used to mean, or nil.
func (c *change) departure(from *skill.Skill, r skill.Reference) *skill.Change {
	if c == nil {
		return nil
	}
	return c.of(c.before.Library.Resolve(from, r))
}

// isUnseen reports whether a reference leads to a skill that is there, but excluded or unreadable.
// A copy that was out of sight all along does not stand in for a skill that the change deletes.
func (p *pass) isUnseen(from *skill.Skill, r skill.Reference) bool {
	if !p.lib.Unseen(r.Slug) {
		return false
	}
	gone := p.change.departure(from, r)
	return gone == nil || p.lib.File(gone.Before.Path) != nil || !p.change.before.Library.Unseen(r.Slug)
}

// novelty is 2 for a skill that the change adds, 1 for one that it edits, and 0 for any other.
func (c *change) novelty(s *skill.Skill) int {
	switch changed := c.of(s); {
	case changed == nil:
		return 0
	case changed.Kind == skill.Added:
		return 2
	}
	return 1
}

// newest picks the member of a group that a finding belongs on: an added skill, else a changed one, else the fallback.
func (c *change) newest(members []*skill.Skill, fallback *skill.Skill) *skill.Skill {
	for _, s := range members {
		if c.novelty(s) > c.novelty(fallback) {
			fallback = s
		}
	}
	return fallback
}

func (c *change) ownFindings(s *skill.Skill) (findings []Finding, unchanged bool) {
	if c == nil || c.of(s) != nil {
		return nil, false
	}
	findings, unchanged = c.before.ownFindings[s.Path]
	// Blank lines around the body are no change, but they move the lines.
	return findings, unchanged && c.former(s).Document == s.Document
}

// Since compares the result with the one that it was given as Options.Before.
// It returns the findings that the change brings and ends, and counts the rest.
func (r *Result) Since(before *Result) (introduced, fixed []Finding, existing int) {
	c := newChange(before, r.Changes)
	old, current := c.index(before.Findings), c.index(r.Findings)
	introduced, fixed = []Finding{}, []Finding{}
	for _, f := range r.Findings {
		if old.has(f, f.Severity) {
			existing++
		} else {
			introduced = append(introduced, f)
		}
	}
	for _, f := range before.Findings {
		// Deleting a skill does not mend it.
		if changed := c.of(f.Owner); !current.has(f, Notice) && (changed == nil || changed.After != nil || f.Group != nil) {
			fixed = append(fixed, f)
		}
	}
	SortWorstFirst(introduced)
	SortWorstFirst(fixed)
	return introduced, fixed, existing
}

// findingIndex holds one state's findings under the paths that skills have after the change.
type findingIndex struct {
	*change
	severities map[string]Severity
	// groups lists, for a rule and a skill, the findings about groups that the skill is in.
	groups map[[2]string][]*Finding
}

func (c *change) currentPath(s *skill.Skill) string {
	if changed := c.of(s); changed != nil {
		return changed.Skill().Path
	}
	return s.Path
}

// currentIdentity follows renames: of the finding's skill, and of a skill that it is about referring to.
func (c *change) currentIdentity(f Finding) string {
	for _, r := range f.Owner.References {
		// The subject is the slug, or for a pin "slug@version".
		if changed := c.of(r.Target); changed != nil && (f.subject == r.Target.Slug || f.subject == pinSubject(r)) {
			f.subject = changed.Skill().Slug + strings.TrimPrefix(f.subject, r.Target.Slug)
			break
		}
	}
	return f.identity(c.currentPath(f.Owner))
}

// members holds each skill of a group once, however many of its places the finding names.
func (c *change) members(f Finding) map[string]bool {
	paths := make(map[string]bool, len(f.Group))
	for _, member := range f.Group {
		paths[c.currentPath(member)] = true
	}
	return paths
}

func (c *change) index(findings []Finding) findingIndex {
	index := findingIndex{c, map[string]Severity{}, map[[2]string][]*Finding{}}
	for i, f := range findings {
		identity := c.currentIdentity(f)
		index.severities[identity] = max(index.severities[identity], f.Severity)
		for member := range c.members(f) {
			key := [2]string{f.Rule, member}
			index.groups[key] = append(index.groups[key], &findings[i])
		}
	}
	return index
}

// has reports whether this state has the other state's finding too, at a severity or worse.
func (index findingIndex) has(f Finding, severity Severity) bool {
	if f.Group == nil {
		return index.severities[index.currentIdentity(f)] >= severity
	}
	// Scores shift with the rest of the library, so an untouched group is never news.
	if !slices.ContainsFunc(f.Group, func(s *skill.Skill) bool { return index.of(s) != nil }) {
		return true
	}
	members, shared := index.members(f), map[*Finding]int{}
	for member := range members {
		for _, other := range index.groups[[2]string{f.Rule, member}] {
			if shared[other]++; shared[other] == len(members) && other.Severity >= severity {
				return true
			}
		}
	}
	return false
}
