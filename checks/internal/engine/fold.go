package engine

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// Fold makes one finding of those among some of the result's findings that have one cause, and returns them in order of position.
// It comes last, after paths and reviews have picked their findings, so that each is told at a file that was asked about.
func (r *Result) Fold(findings []finding.Finding) []finding.Finding {
	folded := r.foldCauses(r.foldCopies(findings))
	slices.SortFunc(folded, finding.ByPosition)
	return folded
}

// absorb lets a finding stand for another, and for all that the other stands for.
func absorb(f *finding.Finding, other finding.Finding, place finding.Related) {
	f.Related = append(append(f.Related, place), other.Likewise()...)
	f.Repeats += 1 + other.Repeats
	inner := other.Folded
	other.Folded = nil
	f.Folded = append(append(f.Folded, other), inner...)
}

// foldCauses folds the findings that follow one habit, or that name one cause.
func (r *Result) foldCauses(findings []finding.Finding) []finding.Finding {
	folded := make([]finding.Finding, 0, len(findings))
	type cause struct {
		rule, habit, among, origin string
		severity                   finding.Severity
	}
	groups := map[cause][]finding.Finding{}
	for _, f := range findings {
		key := cause{rule: f.Rule, severity: f.Severity, origin: f.Origin}
		if f.Habit.Sharing > 0 {
			key.habit, key.among, key.origin = f.Habit.Name, f.Habit.Among, ""
		} else if f.Origin == "" {
			folded = append(folded, f)
			continue
		}
		groups[key] = append(groups[key], f)
	}
	for _, group := range groups {
		slices.SortFunc(group, finding.ByPosition)
		f := group[0]
		f.Related = slices.Clip(f.Related)
		for _, other := range group[1:] {
			absorb(&f, other, finding.Related{Path: other.Path, Line: other.Line, Note: r.difference(&f, &other)})
		}
		if f.Message = r.counted(group); f.Habit.Tolerated {
			f.Help = r.run.say(lang.T("%s; if it is meant, set `%s: off` under `rules`", "%s；如果是有意为之，请在 `rules` 下设置 `%s: off`", f.Help, f.Rule))
		}
		folded = append(folded, f)
	}
	return folded
}

// difference is what a folded finding says that the first of its group does not.
func (r *Result) difference(first, other *finding.Finding) string {
	switch {
	case other.Message != first.Message:
		return other.Message
	case other.Help == first.Help || other.Help == "":
		return r.run.say(lang.T("the same here", "这里也是如此"))
	}
	// Help often gives a fact, and then advice that holds for all.
	if i := strings.LastIndexAny(other.Help, ";；"); i > 0 && strings.HasSuffix(first.Help, other.Help[i:]) {
		return other.Help[:i]
	}
	return other.Help
}

// counted is the message of the first of a group, with how far its habit or cause reaches.
func (r *Result) counted(group []finding.Finding) string {
	f := group[0]
	switch {
	case f.Habit.Sharing > 1:
		return r.run.say(lang.T("%s (%d of %d skills here do this)", "%[1]s（这里的 %[3]d 个技能中有 %[2]d 个如此）", f.Message, f.Habit.Sharing, f.Habit.Siblings))
	case len(group) == 1:
		return f.Message
	case f.Plural == "":
		return r.run.say(lang.T("%s (and %d more with the same cause)", "%s（另有 %d 处原因相同）", f.Message, len(group)-1))
	}
	paths := make([]string, len(group))
	for i := range group {
		paths[i] = group[i].Path
	}
	if dir := skill.CommonPath(paths); dir != "." {
		return r.run.say(lang.T("%s (%d %s in %s)", "%[1]s（%[4]s 中有 %[2]d 个%[3]s）", f.Message, len(group), f.Plural, plain.Code(dir)))
	}
	return r.run.say(lang.T("%s (%d %s)", "%s（共 %d 个%s）", f.Message, len(group), f.Plural))
}
