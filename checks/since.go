package checks

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// SinceBefore compares the result with Options.Before, which must have been set.
// It returns the findings that the change brings and ends, and counts the rest.
func (r *Result) SinceBefore() (introduced, fixed []Finding, existing int) {
	c, before := r.run.change, r.run.change.before
	old, current := c.index(before.Findings), c.index(r.Findings)
	introduced, fixed, existing = []Finding{}, []Finding{}, r.tallies.unlistedOld()
	for _, f := range r.Findings {
		if f.isOld(old.has(f, f.Severity)) {
			existing++
		} else {
			introduced = append(introduced, f)
		}
	}
	for _, f := range before.Findings {
		// Deleting a skill does not mend it, and neither does a suppression.
		changed := c.of(f.Owner)
		deleted := changed != nil && changed.After == nil && f.Group == nil
		if !deleted && !current.has(f, Notice) && !current.hasRestOf(f) && !r.silences(f) && !r.countsStill(f) {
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

// hasRestOf reports whether a finding about a group goes on with fewer members.
func (index findingIndex) hasRestOf(f Finding) bool {
	members := index.members(f)
	isOutsider := func(s *skill.Skill) bool { return !members[index.currentPath(s)] }
	for member := range members {
		for _, other := range index.groups[[2]string{f.Rule, member}] {
			if !slices.ContainsFunc(other.Group, isOutsider) {
				return true
			}
		}
	}
	return false
}

// silences reports whether a comment now suppresses a finding from before.
func (r *Result) silences(f Finding) bool {
	return slices.ContainsFunc(append([]*skill.Skill{f.Owner}, f.Group...), func(old *skill.Skill) bool {
		changed := r.run.change.edit(old)
		return changed != nil && slices.ContainsFunc(suppressionsOf(changed.After), func(s suppression) bool { return s.rule == f.Rule && s.reason != "" })
	})
}

// Suppression is a comment that the change adds to silence a rule.
type Suppression struct {
	Slug   string `json:"slug"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Rule   string `json:"rule"`
	Reason string `json:"reason"`
}

// AddedSuppressions lists the comments with which the change silences a rule that was in force.
func (r *Result) AddedSuppressions() []Suppression {
	added := []Suppression{}
	for _, diff := range r.Changes {
		if diff.After == nil {
			continue
		}
		silenced := map[string]bool{}
		if diff.Before != nil {
			for _, old := range suppressionsOf(diff.Before) {
				silenced[old.rule] = silenced[old.rule] || old.reason != ""
			}
		}
		for _, s := range suppressionsOf(diff.After) {
			if s.reason != "" && !silenced[s.rule] {
				silenced[s.rule] = true
				added = append(added, Suppression{diff.After.Label, diff.After.Path, s.line, s.rule, plain.Line(s.reason)})
			}
		}
	}
	return added
}
