package skill

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// groupMirrors finds the skills that are one skill, copied per host or language.
func (l *Library) groupMirrors() {
	groups := map[[2]string][]*Skill{}
	for _, s := range l.Skills {
		s.Main = s
		key := [2]string{s.Slug, s.Name()}
		groups[key] = append(groups[key], s)
	}
	for _, group := range groups {
		if len(group) == 1 {
			continue
		}
		first := slices.MinFunc(group, moreCentral)
		// A root may hold the slug in several categories, and each copy belongs to its own.
		mains := map[string]*Skill{}
		for _, s := range group {
			if s.Root == first.Root {
				mains[category(s)] = s
			}
		}
		for _, s := range group {
			if s.Root != first.Root {
				s.Main = cmp.Or(mains[category(s)], first)
				s.Main.Mirrors = append(s.Main.Mirrors, s)
			}
		}
	}
}

func category(s *Skill) string { return path.Base(path.Dir(s.place())) }

// moreCentral puts first the copy that people edit: not a translation, not in a host's hidden folder, and near the top.
func moreCentral(a, b *Skill) int {
	distance := func(s *Skill) int {
		steps := strings.Count(s.Path, "/")
		if language := s.FolderLanguage(); language != "" && language != "en" {
			steps += 1000
		}
		if strings.Contains("/"+s.Path, "/.") {
			steps += 100
		}
		return steps
	}
	return cmp.Or(distance(a)-distance(b), a.index-b.index)
}

// label gives each skill the shortest end of its path that no other skill has.
func (l *Library) label() {
	unlabelled := slices.DeleteFunc(slices.Clone(l.Skills), (*Skill).IsMirror)
	for length := 1; len(unlabelled) > 0; length++ {
		count := map[string]int{}
		for _, s := range unlabelled {
			segments := strings.Split(path.Join(path.Dir(s.place()), s.Slug), "/")
			if s.Label = s.Path; length <= len(segments) {
				s.Label = strings.Join(segments[len(segments)-length:], "/")
			}
			count[s.Label]++
		}
		unlabelled = slices.DeleteFunc(unlabelled, func(s *Skill) bool { return count[s.Label] == 1 })
	}
	for _, s := range l.Skills {
		s.Label = s.Main.Label
	}
}
