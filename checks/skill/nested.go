package skill

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// skillKey finds a name or description even in frontmatter that is misplaced or does not parse.
var skillKey = lazy.Regexp(`(?im)^\W*(?:name|description)\W?\s*[:：]`)

// claimsToBeSkill reports whether a file has a skill's frontmatter, or an attempt at it.
func (s *Skill) claimsToBeSkill() bool {
	const head = 500
	if !s.Has(document.NoFrontmatter) && !s.FrontIsWhole() || s.Unreadable() || s.hasKey("name") || s.hasKey("description") {
		return true
	}
	return skillKey.MatchString(s.Text[:min(len(s.Text), head)])
}

// isPageOfParent reports whether a nested SKILL.md is only a page that the skill around it reads by path.
// One that lies in a skills folder, lies among real skills or was a skill before the change is a broken skill.
func (v *sieve) isPageOfParent(s *Skill) bool {
	if s.Dir == "." || s.claimsToBeSkill() || v.isLinkedIn(s.Dir) || v.options.Former.At(s.Path) != nil {
		return false
	}
	if all := v.folders[path.Dir(s.Dir)]; 2*all.claiming > all.folderSkills {
		return false
	}
	for dir := s.Dir; dir != "."; {
		if dir = path.Dir(dir); v.isRoot(dir) {
			return false
		}
		// Its own folder may be written as a placeholder, as in rules/<id>/SKILL.md.
		if parent := v.claimed[dir]; parent != nil {
			first, _, _ := strings.Cut(parent.Relative(s.Path), "/")
			return strings.Contains(parent.Text, first+"/")
		}
	}
	return false
}

// IsAgentDefinition reports whether frontmatter has settings that only an agent's definition has.
func IsAgentDefinition(front *document.Field) bool {
	has := func(key string) bool { return front.Get(key) != nil }
	return slices.Contains([]string{"primary", "subagent"}, front.Get("mode").String()) || has("permissionMode") || has("maxTurns") ||
		has("model") && (has("color") || has("permission"))
}
