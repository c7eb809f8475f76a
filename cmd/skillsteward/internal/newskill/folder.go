package newskill

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

func checkSlug(library *skill.Library, slug string) error {
	if !skill.IsWellFormedName(slug) || len(slug) > skill.MaxNameLength {
		return lang.Errorf("%s cannot be a slug; use at most 64 lower-case ASCII letters, digits and single hyphens, and give a folder with --in",
			"%s 不能用作技能名；请使用小写 ASCII 字母、数字和单个连字符，最多 64 个字符，目录请用 --in 指定", plain.Code(slug))
	}
	for _, s := range library.Skills {
		if strings.EqualFold(s.Slug, slug) || strings.EqualFold(s.Name(), slug) {
			return lang.Errorf("%s is taken by %s; edit that skill, or choose another slug", "%s 已被 %s 使用；请修改那个技能，或换一个名称", plain.Code(slug), s.Path)
		}
	}
	return nil
}

// parentOf is the folder in which a skill has its siblings.
func parentOf(s *skill.Skill) string {
	if s.Layout == skill.Flat {
		return s.Dir
	}
	return path.Dir(s.Dir)
}

// ownSkills are the models for a new one: no mirrors, samples or parts of other skills, nor the tools
// that contributors keep in a host's hidden folder, unless the library has nothing else.
func ownSkills(library *skill.Library) []*skill.Skill {
	skills := filter(library.Skills, func(s *skill.Skill) bool { return !s.IsMirror() && s.Dir != "." || s.Layout == skill.Flat })
	for _, keep := range []func(*skill.Skill) bool{
		func(s *skill.Skill) bool {
			owner := library.Owner(parentOf(s))
			return owner == nil || owner.Dir == "."
		},
		func(s *skill.Skill) bool { return !catalogue.IsSample(parentOf(s)) },
		func(s *skill.Skill) bool { return s.Path[0] != '.' },
	} {
		if kept := filter(skills, keep); len(kept) > 0 {
			skills = kept
		}
	}
	return skills
}

func filter(skills []*skill.Skill, keep func(*skill.Skill) bool) []*skill.Skill {
	return slices.DeleteFunc(slices.Clone(skills), func(s *skill.Skill) bool { return !keep(s) })
}

// chooseFolder picks where the skill goes. others are the folders that might have been meant.
func chooseFolder(library *skill.Library, skills []*skill.Skill, request Request, related []*skill.Skill) (folder string, others []string, err error) {
	if request.In != "" {
		return request.In, nil, nil
	}
	near := filter(library.Skills, func(s *skill.Skill) bool { return skill.IsWithin(parentOf(s), request.From) })
	if request.From != "." && len(near) > 0 {
		skills = near
	}
	if metas := filter(skills, (*skill.Skill).IsMeta); request.Meta && len(metas) > 0 {
		shared, _ := mostCommon(metas, parentOf)
		if beside := filter(skills, func(s *skill.Skill) bool { return parentOf(s) == shared }); len(filter(beside, (*skill.Skill).IsMeta)) == len(beside) {
			return shared, nil, nil
		}
	}
	// A folder of this name would make a meta-skill of it.
	skills = filter(skills, func(s *skill.Skill) bool { return request.Meta || path.Base(parentOf(s)) != "元技能" })
	counts := map[string]int{}
	for _, s := range skills {
		counts[parentOf(s)]++
	}
	folders := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(folders, func(a, b string) int { return counts[b] - counts[a] })
	switch {
	case len(folders) == 0 && library.IsSkillsFolder() && !request.InGit:
		return ".", nil, nil
	case len(folders) == 0:
		return "skills", nil, nil
	case len(folders) > 1 && counts[folders[0]] == 1:
		return "", nil, lang.Errorf("each skill here has a folder to itself, such as %s; say where this one goes with --in", "这里每个技能都独占一个目录，如 %s；请用 --in 指定位置", lang.Names(folders, 2))
	case 5*counts[folders[0]] >= 4*len(skills):
		return folders[0], nil, nil
	}
	folder = folders[0]
	if i := slices.IndexFunc(related, func(s *skill.Skill) bool { return counts[parentOf(s)] > 1 }); i >= 0 {
		folder = parentOf(related[i])
	}
	return folder, slices.DeleteFunc(folders, func(other string) bool { return other == folder }), nil
}

// mostCommon is the value that most skills have, and their number. A tie goes to the value that reaches that number first.
func mostCommon[T comparable](skills []*skill.Skill, valueOf func(*skill.Skill) T) (best T, count int) {
	counts := map[T]int{}
	for _, s := range skills {
		value := valueOf(s)
		if counts[value]++; counts[value] > count {
			best, count = value, counts[value]
		}
	}
	return best, count
}

// mostHave reports whether more than half of the skills have a trait.
func mostHave(skills []*skill.Skill, has func(*skill.Skill) bool) bool {
	return 2*len(filter(skills, has)) > len(skills)
}

// isHabit reports whether enough skills do a thing that a new one should too.
func isHabit(count int, skills []*skill.Skill) bool { return count >= 2 && 5*count >= 4*len(skills) }
