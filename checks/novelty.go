package checks

import "github.com/skillsteward/skillsteward/checks/skill"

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
