package skill_test

import (
	"testing"

	"github.com/skillsteward/skillsteward/checks/skill"
)

func TestIsBelowAndIsWithin(t *testing.T) {
	for _, c := range []struct {
		name, dir     string
		below, within bool
	}{
		{"a/b/c", "a", true, true},
		{"a", ".", true, true},
		{"a", "a", false, true},
		{".", ".", false, true},
		{"ab/c", "a", false, false},
		{"a", "a/b", false, false},
		{".", "a", false, false},
	} {
		if below, within := skill.IsBelow(c.name, c.dir), skill.IsWithin(c.name, c.dir); below != c.below || within != c.within {
			t.Errorf("%q in %q: below %t, within %t; want %t, %t", c.name, c.dir, below, within, c.below, c.within)
		}
	}
}
