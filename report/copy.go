package report

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
)

// elders maps a new main copy to the copy that was there before it. A library takes the copy nearest
// to its top for the main one, but to a reviewer the one that came later is the copy, wherever it lies.
type elders map[*skill.Skill]*skill.Skill

func addedSkills(diffs []skill.Change) map[*skill.Skill]bool {
	isNew := map[*skill.Skill]bool{}
	for _, diff := range diffs {
		isNew[diff.After] = diff.Kind == skill.Added
	}
	return isNew
}

// possibleSources are a skill and its older copies, which may have drifted from it.
func possibleSources(original *skill.Skill, isNew map[*skill.Skill]bool) []*skill.Skill {
	return append([]*skill.Skill{original}, slices.DeleteFunc(original.Copies(), func(twin *skill.Skill) bool { return twin == original || !isElder(twin, isNew) })...)
}

// isElder is false of a link, which has no text of its own to be copied from.
func isElder(twin *skill.Skill, isNew map[*skill.Skill]bool) bool {
	return !isNew[twin] && !twin.Files[0].IsLink()
}

func findElders(diffs []skill.Change, isNew map[*skill.Skill]bool) elders {
	found := elders{}
	for _, diff := range diffs {
		if s := diff.After; diff.Kind == skill.Added && !s.IsMirror() {
			if i := slices.IndexFunc(s.Mirrors, func(twin *skill.Skill) bool { return isElder(twin, isNew) }); i >= 0 {
				found[s] = s.Mirrors[i]
			}
		}
	}
	return found
}

// original is the skill of which s is a copy, or else s.
func (e elders) original(s *skill.Skill) *skill.Skill {
	if elder := e[s.Main]; elder != nil {
		return elder
	}
	return s.Main
}
