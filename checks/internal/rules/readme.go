package rules

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/skill"
)

type readmeText string

// topReadme is the text of the repository's README, or empty if there is none to read.
func topReadme(r *engine.Run) string {
	return string(engine.Shared(r, func(r *engine.Run) readmeText {
		_, name := r.Lib.Lookup("README.md")
		name = cmp.Or(name, "README.md")
		if r.Lib.File(name) == nil || r.Lib.Prefetch(r.Context, []string{name}) != nil {
			return ""
		}
		readme, err := r.Lib.Document(name)
		if err != nil {
			return ""
		}
		return readmeText(readme.Text)
	}))
}

// guideTexts holds the READMEs and installation guides of some folders.
type guideTexts map[string][]string

// installGuides reads the guides in the folders above some skills.
func installGuides(p *engine.Pass, skills []*skill.Skill) guideTexts {
	guides := guideTexts{}
	if len(skills) == 0 {
		return guides
	}
	above := map[string]bool{}
	for _, s := range skills {
		for dir := s.Dir; !above[dir]; dir = path.Dir(dir) {
			above[dir] = true
		}
	}
	var names []string
	for _, file := range p.Lib.Files() {
		if name := strings.ToUpper(path.Base(file.Path)); (strings.HasPrefix(name, "README") || strings.HasPrefix(name, "INSTALL")) && above[path.Dir(file.Path)] && file.Mode.IsRegular() {
			names = append(names, file.Path)
		}
	}
	_ = p.Lib.Prefetch(p.Context, names) // A failure shows when the file is read.
	for _, name := range names {
		content, err := p.Lib.File(name).Read()
		if err != nil {
			p.Skip(name, err)
		}
		guides[path.Dir(name)] = append(guides[path.Dir(name)], string(content))
	}
	return guides
}

// mention reports whether a guide above a skill names a folder.
func (g guideTexts) mention(s *skill.Skill, folder string) bool {
	for dir := s.Dir; ; dir = path.Dir(dir) {
		if named := slices.ContainsFunc(g[dir], func(text string) bool { return strings.Contains(text, folder) }); named || dir == "." {
			return named
		}
	}
}

// readmeLists reports whether the README has an entry for a skill.
func readmeLists(r *engine.Run, slug string) bool {
	return slices.ContainsFunc([]string{"`" + slug + "`", "[" + slug + "]", "**" + slug + "**", "| " + slug + " |", "/" + slug + "/", "/" + slug + ")", "\n" + slug + "\n"},
		func(entry string) bool { return strings.Contains(topReadme(r), entry) })
}
