package engine

import (
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/checks/skill"
)

// Change is what a review knows about how the library came to be as it is. Its methods accept nil.
type Change struct {
	// Before is the library that the change starts from.
	Before *skill.Library

	before *Result
	after  *skill.Library
	// bySkill holds each change under its old skill and under its new one.
	bySkill map[*skill.Skill]*skill.Change
	// movedFiles maps the old paths of files that moved unchanged to the new ones.
	movedFiles func() map[string]string
}

func newChange(before *Result, after *skill.Library, changes []skill.Change) *Change {
	c := &Change{Before: before.Library, before: before, after: after, bySkill: map[*skill.Skill]*skill.Change{}}
	c.movedFiles = sync.OnceValue(func() map[string]string { return skill.MovedFiles(c.Before, after) })
	for i, changed := range changes {
		c.bySkill[changed.Before], c.bySkill[changed.After] = &changes[i], &changes[i]
	}
	delete(c.bySkill, nil)
	return c
}

// Of returns what happened to a skill of either state, or nil.
func (c *Change) Of(s *skill.Skill) *skill.Change {
	if c == nil {
		return nil
	}
	return c.bySkill[s]
}

// Edit returns what happened to a skill that both states have, or nil.
func (c *Change) Edit(s *skill.Skill) *skill.Change {
	if changed := c.Of(s); changed != nil && changed.Before != nil && changed.After != nil {
		return changed
	}
	return nil
}

// Former returns the skill as it was before, or nil.
func (c *Change) Former(s *skill.Skill) *skill.Skill {
	if c == nil {
		return nil
	}
	if changed := c.Of(s); changed != nil {
		return changed.Before
	}
	return c.Before.At(s.Path)
}

// Departure returns the removal or renaming of the skill that a reference used to mean, or nil.
func (c *Change) Departure(from *skill.Skill, r skill.Reference) *skill.Change {
	if c == nil {
		return nil
	}
	return c.Of(c.Before.Resolve(from, r))
}

// IsUnseen reports whether a reference leads to a skill that is there, but excluded or unreadable.
// A copy that was out of sight all along does not stand in for a skill that the change deletes.
func (p *Pass) IsUnseen(from *skill.Skill, r skill.Reference) bool {
	if !p.Lib.Unseen(r.Slug) {
		return false
	}
	gone := p.Change.Departure(from, r)
	return gone == nil || p.Lib.File(gone.Before.Path) != nil || !p.Change.Before.Unseen(r.Slug)
}

// Novelty is 2 for a skill that the change adds, 1 for one that it edits, and 0 for any other.
func (c *Change) Novelty(s *skill.Skill) int {
	switch changed := c.Of(s); {
	case changed == nil:
		return 0
	case changed.Kind == skill.Added:
		return 2
	}
	return 1
}

// Newest picks the member of a group that a finding belongs on: an added skill, else a changed one, else the fallback.
func (c *Change) Newest(members []*skill.Skill, fallback *skill.Skill) *skill.Skill {
	for _, s := range members {
		if c.Novelty(s) > c.Novelty(fallback) {
			fallback = s
		}
	}
	return fallback
}

// All lists what happened to each skill that the change touches, in no order.
func (c *Change) All() (changes []*skill.Change) {
	if c != nil {
		for s, changed := range c.bySkill {
			if s == changed.Skill() {
				changes = append(changes, changed)
			}
		}
	}
	return changes
}

// currentPath is where an entry file, or a file of no skill, is after the change. It is empty if the change deletes it.
func (c *Change) currentPath(old string) string {
	switch changed := c.Of(c.Before.At(old)); {
	case changed != nil && changed.After == nil:
		return ""
	case changed != nil:
		return changed.After.Path
	case c.after.File(old) != nil:
		return old
	}
	return c.movedFiles()[old]
}

// formerPath is the inverse of currentPath, for a skill or a file that kept its place.
func (c *Change) formerPath(current string) string {
	if changed := c.Of(c.after.At(current)); changed == nil {
		return current
	} else if changed.Before != nil {
		return changed.Before.Path
	}
	return ""
}

// PinSubject is the subject of a finding about a pinned version. A review follows it through a rename.
func PinSubject(r skill.Reference) string {
	return r.Target.Slug + "@" + strings.TrimPrefix(r.Version, "v")
}
