package report

import (
	"path"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
)

// hiddenFiles are the entry files that a change moves to where skills are not looked for.
type hiddenFiles []*skill.File

func (r *Review) newlyHidden() (hidden hiddenFiles) {
	already := map[string]bool{}
	for _, name := range r.before.Hidden {
		already[name] = true
	}
	for _, name := range r.after.Hidden {
		if !already[name] {
			hidden = append(hidden, r.after.File(name))
		}
	}
	return hidden
}

// pathOf finds a removed skill by its name, then by its content.
func (hidden hiddenFiles) pathOf(s *skill.Skill) string {
	lastTwo := func(name string) string { return path.Join(path.Base(path.Dir(name)), path.Base(name)) }
	i := slices.IndexFunc(hidden, func(file *skill.File) bool { return lastTwo(file.Path) == lastTwo(s.Path) })
	if i < 0 {
		i = slices.IndexFunc(hidden, s.Files[0].Same)
	}
	if i < 0 {
		return ""
	}
	return hidden[i].Path
}
