package checks

import (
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
