package suggest

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Filter narrows the candidates. A skill must meet one entry of each list that has any, and none of Exclude.
type Filter struct {
	// Allow and Exclude name skills.
	Allow, Exclude []string
	Tags           []string
	// Folders have slashes, and match at any depth.
	Folders []string
}

func (f Filter) in(library *skill.Library) (admits func(*skill.Skill) bool) {
	allowed, excluded := namedSet(library, f.Allow), namedSet(library, f.Exclude)
	return func(s *skill.Skill) bool {
		copies := s.Copies()
		return !excluded[s] && (len(f.Allow) == 0 || allowed[s]) &&
			anyMatches(copies, f.Tags, hasTag) && anyMatches(copies, f.Folders, isIn)
	}
}

// Idle lists the entries that no skill meets, which are probably misspelt.
func (f Filter) Idle(library *skill.Library) []string {
	var idle []string
	for _, name := range slices.Concat(f.Allow, f.Exclude) {
		if len(skillsNamed(library, name)) == 0 {
			idle = append(idle, name)
		}
	}
	unmet := func(entries []string, meets func(*skill.Skill, string) bool) []string {
		return slices.DeleteFunc(slices.Clone(entries), func(entry string) bool { return anyMatches(library.Skills, []string{entry}, meets) })
	}
	return slices.Concat(idle, unmet(f.Tags, hasTag), unmet(f.Folders, isIn))
}

func anyMatches(skills []*skill.Skill, entries []string, meets func(*skill.Skill, string) bool) bool {
	return len(entries) == 0 || slices.ContainsFunc(skills, func(s *skill.Skill) bool {
		return slices.ContainsFunc(entries, func(entry string) bool { return meets(s, entry) })
	})
}

func hasTag(s *skill.Skill, tag string) bool {
	return slices.ContainsFunc(s.Tags(), func(has string) bool { return strings.EqualFold(has, tag) })
}

func isIn(s *skill.Skill, folder string) bool {
	folder = strings.Trim(path.Clean(folder), "/")
	return folder == "." || strings.Contains(strings.ToLower("/"+s.Dir+"/"), strings.ToLower("/"+folder+"/"))
}

func namedSet(library *skill.Library, names []string) map[*skill.Skill]bool {
	set := map[*skill.Skill]bool{}
	for _, name := range names {
		for _, s := range skillsNamed(library, name) {
			set[s] = true
		}
	}
	return set
}

// skillsNamed returns the main copies that a slug, category/slug, name or entry file's path could mean.
// Letter case counts only where it tells skills apart.
func skillsNamed(library *skill.Library, name string) []*skill.Skill {
	if s := library.At(name); s != nil {
		return []*skill.Skill{s.Main}
	}
	found := library.Find(name)
	if len(found) > 0 {
		return found
	}
	for _, s := range library.Skills {
		if !s.IsMirror() && (strings.EqualFold(name, s.Slug) || strings.EqualFold(name, s.Label) || strings.EqualFold(name, s.Name())) {
			found = append(found, s)
		}
	}
	return found
}

// isManual reports whether a skill forbids some host to choose it unasked.
func isManual(s *skill.Skill) bool { return s.ManualOnly() != nil || s.CodexManualOnly() != nil }

// isUnread reports whether a fault hides what the skill is for.
func isUnread(s *skill.Skill) bool {
	return s.Unreadable() || s.Description() == "" && len(s.Faults) > 0 && !s.FrontIsWhole() && !s.Has(document.NoFrontmatter)
}

func unreadIn(library *skill.Library) []skill.Skipped {
	unread := slices.Clone(library.Skipped)
	for _, s := range library.Skills {
		isListed := func(skipped skill.Skipped) bool { return skipped.Path == s.Path }
		if !s.IsMirror() && isUnread(s) && !slices.ContainsFunc(library.Skipped, isListed) {
			unread = append(unread, skill.Skipped{Path: s.Path, Cause: lang.Errorf("its description cannot be read; `skillsteward check` says why", "无法读取它的描述；`skillsteward check` 会说明原因")})
		}
	}
	return unread
}

// mayHold reports whether a path that was not read could be, or have in it, the skill with a name.
func mayHold(unread, name string) bool {
	file, isFile := strings.CutSuffix(strings.ToLower(unread), ".md")
	return !isFile || slices.Contains(strings.Split(file, "/"), strings.ToLower(path.Base(name)))
}
