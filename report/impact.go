package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
)

// impact works out which skills a change affects.
type impact struct {
	after *skill.Library
	// successors maps a changed skill to what it became.
	successors map[*skill.Skill]*skill.Skill
	// stranded lists, for a skill as it was, those whose references meant it and now lead nowhere.
	stranded map[*skill.Skill][]*skill.Skill
}

func (r *Review) newImpact(diffs []skill.Change) impact {
	im := impact{r.after, map[*skill.Skill]*skill.Skill{}, map[*skill.Skill][]*skill.Skill{}}
	for _, diff := range diffs {
		im.successors[diff.Before] = diff.After
	}
	for _, s := range r.after.Skills {
		for _, reference := range s.References {
			if reference.Target != nil {
				continue
			}
			if meant := r.before.Resolve(s, reference); meant != nil {
				im.stranded[meant] = append(im.stranded[meant], s)
			}
		}
	}
	return im
}

// dependents are the skills that are still there and refer to the changed one, before or after.
func (im impact) dependents(diff skill.Change) (direct, indirect []*skill.Skill) {
	if diff.After != nil {
		direct, indirect = diff.After.Dependents()
	}
	if diff.Before != nil && (diff.After == nil || diff.Kind == skill.Renamed) {
		oldDirect, oldIndirect := diff.Before.Dependents()
		direct, indirect = append(direct, im.now(oldDirect)...), append(indirect, im.now(oldIndirect)...)
	}
	for _, s := range im.stranded[diff.Before] {
		if !slices.Contains(direct, s) {
			near, far := s.Dependents()
			direct, indirect = append(direct, s), append(append(indirect, near...), far...)
		}
	}
	return direct, indirect
}

func (im impact) now(former []*skill.Skill) (current []*skill.Skill) {
	for _, s := range former {
		if s = cmp.Or(im.successors[s], im.after.At(s.Path)); s != nil {
			current = append(current, s)
		}
	}
	return current
}

func (im impact) findAffected(change *Change) {
	direct, indirect := im.dependents(change.diff)
	for _, mirror := range change.copies {
		near, far := im.dependents(mirror)
		direct, indirect = append(direct, near...), append(indirect, far...)
	}
	seen := map[string]bool{change.Slug: true}
	labels := func(skills []*skill.Skill) []string {
		names := []string{}
		for _, s := range skills {
			if !seen[s.Label] {
				seen[s.Label] = true
				names = append(names, s.Label)
			}
		}
		slices.Sort(names)
		return names
	}
	change.Affects, change.dependents = labels(direct), direct
	change.direct = len(change.Affects)
	change.Affects = append(change.Affects, labels(indirect)...)
}

const contractChanged = "changed"

// contractState says whether what callers rely on is still the same. It is empty where that is no question.
func contractState(diff skill.Change) string {
	if diff.Before == nil || diff.After == nil || isNarrow(diff.Kind) {
		return ""
	}
	switch before, after := contractOf(diff.Before), contractOf(diff.After); {
	case !slices.Equal(before, after):
		return contractChanged
	case len(after) > 0:
		return "unchanged"
	}
	return ""
}

// contractOf is the words of a skill's contract, so that wrapping it anew is no change.
func contractOf(s *skill.Skill) (words []string) {
	if s.Contract != nil {
		words = strings.Fields(s.Contract.Text)
	}
	if section := s.ContractSection(); section != nil && s.IsMeta() {
		words = append(words, strings.Fields(s.Slice(section.Content))...)
	}
	return words
}
