package crossref

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// origin says how a path tells where it starts.
type origin int

const (
	unstated       origin = iota // the reader has to work it out
	skillFolder                  // a variable for the skill's folder
	pluginFolder                 // a variable for the plugin's folder
	installedSkill               // the path leads through a folder of skills to one of them
	skillName                    // the path opens with a skill's name, perhaps by chance
)

// location is one reading of a path: it is written as prefix and rest, and means rest from the folder base.
type location struct{ prefix, base, rest string }

func (l location) target() string { return path.Join(l.base, l.rest) }

// leadingTo writes a path to another target in the same manner.
func (l location) leadingTo(target string) string {
	written := l.prefix + relative(l.base, target)
	if strings.HasSuffix(l.rest, "/") {
		written += "/"
	}
	if strings.HasPrefix(l.rest, "./") && !strings.HasPrefix(written, "../") {
		written = "./" + written
	}
	return written
}

func relative(dir, file string) string {
	name, err := filepath.Rel(filepath.FromSlash(dir), filepath.FromSlash(file))
	if err != nil {
		return file
	}
	return filepath.ToSlash(name)
}

var (
	skillVariable  = lazy.Regexp(`^(?:claude|this)?skill(?:base|root)?(?:dir|directory|root|path|folder)$`)
	pluginVariable = lazy.Regexp(`^(?:claude|codex|copilot|cursor)?plugin(?:root|dir)$`)
)

func variableOrigin(first string) origin {
	if first == "" || !strings.ContainsAny(first[:1], "${<") {
		return unstated
	}
	switch name := document.AnchorKey(first); {
	case first == "{baseDir}" || skillVariable.MatchString(name):
		return skillFolder
	case pluginVariable.MatchString(name):
		return pluginFolder
	}
	return unstated
}

// isLiteral is false for an address, a glob, and a path with a blank to fill.
func isLiteral(name string) bool {
	return name != "" && name[0] != '/' && !strings.ContainsAny(name, "~@%${}<>*:…") && !strings.Contains(name, "...") && !strings.Contains(name, "//")
}

// readings lists where a path on a page may lead, the likeliest first. It is empty for what is not a path in the repository.
func (t *Tree) readings(page Page, written string) (origin, []location) {
	first, rest, _ := strings.Cut(written, "/")
	from := variableOrigin(first)
	var found []location
	switch plugin := t.pluginAt(page.Path); {
	case from != unstated && !isLiteral(rest):
		return from, nil
	case from == skillFolder && page.Skill != nil:
		found = append(found, location{first + "/", page.Skill.Dir, rest})
	case from == pluginFolder && plugin != nil:
		found = append(found, location{first + "/", plugin.dir, rest})
		// A build step may make the plugin from another folder.
		if page.Skill != nil {
			found = append(found, location{first + "/", path.Dir(page.Skill.Root), rest})
		}
	case isLiteral(written):
		for dir := page.Path; dir != "."; {
			dir = path.Dir(dir)
			found = append(found, location{"", dir, written})
		}
	}
	if from != unstated && len(found) > 0 {
		return from, found
	}
	if named := t.throughSkill(page, written); len(named) > 0 {
		if from = skillName; strings.HasPrefix(written, "../") || strings.Contains("/"+written, "/skills/") {
			from = installedSkill
		}
		return from, append(found, named...)
	}
	return unstated, found
}

// throughSkill reads a path as one to an installed skill, wherever the skills were put.
func (t *Tree) throughSkill(page Page, written string) []location {
	if strings.Contains(written, "://") {
		return nil
	}
	start := strings.LastIndex("/"+written, "/skills/")
	isAmongSkills := start >= 0
	if isAmongSkills {
		start += len("skills/")
	} else {
		start = len(written) - len(withoutDots(written))
	}
	slug, inside, _ := strings.Cut(written[start:], "/")
	// A folder such as "docs" may have a skill's name by chance.
	isMeant := isAmongSkills || strings.HasPrefix(written, "../") || written[0] != '/' && (strings.Contains(slug, "-") || page.Skill != nil && slug == page.Skill.Slug)
	if !isMeant || !isLiteral(written[start:]) || inside == "" && !isAmongSkills {
		return nil
	}
	const maxCopies = 20
	var found []location
	for _, s := range t.bySlug[slug][:min(len(t.bySlug[slug]), maxCopies)] {
		if s.Dir == "." {
			found = append(found, location{written[:start] + slug + "/", ".", inside})
		} else if s.Layout != skill.Flat {
			found = append(found, location{written[:start], path.Dir(s.Dir), written[start:]})
		}
	}
	return found
}

// withoutDots drops the "./" and "../" that a path opens with.
func withoutDots(written string) string {
	for strings.HasPrefix(written, "./") || strings.HasPrefix(written, "../") {
		_, written, _ = strings.Cut(written, "/")
	}
	return written
}

// locate finds what a path on a page leads to, in any way that a reader might take it.
func (t *Tree) locate(page Page, written string) (location, bool) {
	from, readings := t.readings(page, written)
	for _, reading := range readings {
		if target := reading.target(); !leavesTree(target) && t.exists(target) {
			return reading, true
		}
	}
	if from != unstated || page.Skill == nil || len(readings) == 0 {
		return location{}, false
	}
	// A page may name a file of its skill without the folders above it.
	suffix := "/" + strings.TrimPrefix(written, "./")
	for _, file := range page.Skill.Files[:min(len(page.Skill.Files), maxSearched)] {
		if base, found := strings.CutSuffix(file.Path, suffix); found {
			return location{"", base, written}, true
		}
	}
	return location{}, false
}

// maxSearched bounds each search of a list, so that time stays linear in the size of the pages.
const maxSearched = 1000

func leavesTree(name string) bool { return name == ".." || strings.HasPrefix(name, "../") }

// locateLink is locate for a link's path. People follow a link from its page alone. An agent also tries the skill's folder and beyond.
func (t *Tree) locateLink(page Page, written string) (location, bool) {
	direct := location{"", path.Dir(page.Path), written}
	if rest, isRooted := strings.CutPrefix(written, "/"); isRooted {
		direct = location{"/", ".", rest}
	}
	if target := direct.target(); !leavesTree(target) && t.exists(target) {
		return direct, true
	}
	if page.Role == Doc {
		return direct, false
	}
	if found, ok := t.locate(page, written); ok {
		return found, true
	}
	return direct, false
}

// elsewhere lists the files that a wrong path may have meant: those with its name, the nearest to the page first.
func (t *Tree) elsewhere(page Page, written string) []string {
	same := t.byBase()[path.Base(written)]
	same = slices.Clone(same[:min(len(same), maxSearched)])
	slices.SortStableFunc(same, func(a, b string) int { return sharedPrefix(b, page.Path) - sharedPrefix(a, page.Path) })
	return same
}

func sharedPrefix(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return strings.Count(a[:n], "/")
}
