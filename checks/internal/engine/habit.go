package engine

import (
	"path"
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
)

// Habit is a way of doing things that a repository may have chosen. The zero value is none.
type Habit struct {
	// Name is equal for the drafts of a rule that do the same thing.
	Name string
	// Severity, if set, is what a warning or notice becomes where most siblings share the habit. It may be Off.
	// An error stays one, and so does a severity that the configuration sets.
	Severity finding.Severity
	// Evident says that the rule has its own evidence that the habit is meant, so it needs no majority.
	Evident bool
	// MinSharing, if set, is how many skills make it a habit with no majority.
	MinSharing int
}

// siblings are the skills of a library, of one `skills` folder, or directly in one folder.
type siblings struct{ root, parent string }

// siblingsOf lists the sets that a skill is in, widest first.
func siblingsOf(s *skill.Skill) [3]siblings {
	parent := path.Dir(s.Dir)
	if s.Layout == skill.Flat {
		parent = s.Dir
	}
	return [3]siblings{{}, {root: s.Root}, {parent: parent}}
}

// isHabit reports whether so many of some siblings are no accident: most of them, or dozens that make up a third.
func isHabit(sharing, all int) bool {
	return sharing >= 3 && 2*sharing > all || sharing >= 20 && 3*sharing > all
}

// learnHabits marks the findings whose habit most siblings share, and lowers those that ask for it.
// Mirrors are not counted, so one skill with many copies makes no habit. A suppressed finding is.
func (r *Result) learnHabits() {
	type habit struct {
		rule, name string
		among      siblings
	}
	sharing := map[habit]map[*skill.Skill]bool{}
	for _, f := range slices.Concat(r.Findings, r.silenced) {
		if s := r.Library.At(f.Owner); s != nil && f.Habit.Name != "" {
			for _, among := range siblingsOf(s.Main) {
				key := habit{f.Rule, f.Habit.Name, among}
				if sharing[key] == nil {
					sharing[key] = map[*skill.Skill]bool{}
				}
				sharing[key][s.Main] = true
			}
		}
	}
	if len(sharing) == 0 {
		return
	}
	all := map[siblings]int{}
	for _, s := range r.Library.Skills {
		for _, among := range siblingsOf(s) {
			if !s.IsMirror() {
				all[among]++
			}
		}
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		s := r.Library.At(f.Owner)
		if s == nil || f.Habit.Name == "" {
			continue
		}
		for _, among := range siblingsOf(s.Main) {
			if count := len(sharing[habit{f.Rule, f.Habit.Name, among}]); f.Habit.Evident || f.Habit.MinSharing > 0 && count >= f.Habit.MinSharing || isHabit(count, all[among]) {
				f.Habit.Among, f.Habit.Sharing, f.Habit.Siblings = among.root+"\x00"+among.parent, count, all[among]
				r.tolerate(f)
				break
			}
		}
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(f finding.Finding) bool { return f.Severity == finding.Off })
}

// tolerate lowers a finding that follows a habit. A review still compares it at its own severity,
// or it would look new or fixed when the count of siblings changes.
func (r *Result) tolerate(f *finding.Finding) {
	if f.Habit.Severity == 0 || f.Severity == finding.Error {
		return
	}
	rule := r.run.Rules.byID(f.Rule)
	if r.run.Config.Severity(rule.ID, rule.Group, f.Owner, f.Path, 0) != 0 {
		return
	}
	r.tolerated = append(r.tolerated, *f)
	f.Severity, f.Habit.Tolerated = min(f.Severity, f.Habit.Severity), true
	f.Reason = rule.reasonAt(f.Severity)
}

// toleratedHabits lists the habits that are taken as meant, each as its rule and name.
func (r *Result) toleratedHabits() map[[2]string]bool {
	habits := map[[2]string]bool{}
	for _, f := range r.tolerated {
		habits[[2]string{f.Rule, f.Habit.Name}] = true
	}
	return habits
}
