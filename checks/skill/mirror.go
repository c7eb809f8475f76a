package skill

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"
)

// groupMirrors finds the skills that are one skill, copied per host, language or package.
// One slug and one name make two skills candidates, and their text or place must bear it out.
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
		var mains originals
		for _, s := range slices.SortedFunc(slices.Values(group), moreCentral) {
			c := newNamesake(s)
			if main := mains.of(c); main != nil {
				s.Main = main.Skill
			} else {
				mains.add(c)
			}
		}
		for _, s := range group {
			if s.IsMirror() {
				s.Main.Mirrors = append(s.Main.Mirrors, s)
			}
		}
	}
}

// namesake is a skill that has the slug and name of another.
type namesake struct {
	*Skill
	// project is the folder that the root belongs to, without the folders of hosts and languages.
	project string
	lines   func() map[string]bool
}

func newNamesake(s *Skill) *namesake {
	folder := path.Dir(s.Root)
	if s.Root == "." {
		folder = path.Dir(s.location())
	}
	segments := slices.DeleteFunc(strings.Split(folder, "/"), func(segment string) bool {
		return strings.HasPrefix(segment, ".") || languageFolder.MatchString(segment) ||
			s.FolderLanguage() != "" && slices.Contains([]string{"docs", "i18n", "locales", "translations"}, segment)
	})
	return &namesake{s, path.Join(segments...), sync.OnceValue(func() map[string]bool { return ownLines(s) })}
}

// originals are the main copies among some namesakes, the most central first.
type originals struct {
	all                      []*namesake
	byProject, byDescription map[string][]*namesake
}

func (o *originals) add(c *namesake) {
	if o.all == nil {
		o.byProject, o.byDescription = map[string][]*namesake{}, map[string][]*namesake{}
	}
	o.all = append(o.all, c)
	o.byProject[c.project] = append(o.byProject[c.project], c)
	o.byDescription[c.Description()] = append(o.byDescription[c.Description()], c)
}

// of is the main copy that a skill most likely mirrors, or nil.
func (o *originals) of(c *namesake) (best *namesake) {
	// Comparing every pair would be quadratic where each of many plugins has a skill of one name.
	const maxCompared = 16
	var maxCount int
	for _, candidates := range [][]*namesake{o.all, o.byProject[c.project], o.byDescription[c.Description()]} {
		for _, main := range candidates[:min(len(candidates), maxCompared)] {
			if weight := c.evidence(main); weight > maxCount {
				best, maxCount = main, weight
			}
		}
	}
	return best
}

// evidence weighs what says that a skill is a copy of main. Zero means that it is none.
func (c *namesake) evidence(main *namesake) (weight int) {
	if c.Root == main.Root {
		return 0
	}
	described := sameDescription(c.Skill, main.Skill)
	written := c.Text == main.Text || mostlyShared(c.lines(), main.lines())
	placed := c.project == main.project
	translated := c.FolderLanguage() != main.FolderLanguage() && LanguagesOf(c.Description()) != LanguagesOf(main.Description())
	if !placed && c.project != "" && main.project != "" && path.Dir(c.project) == path.Dir(main.project) && !translated {
		// Plugins side by side are often written from one template.
		written = written && (c.Text == main.Text || described && mostlyShared(bodyLines(c.Skill), bodyLines(main.Skill)))
		described = written
	}
	if !described && !written && !translated && (!placed || !c.isRelated(main)) {
		return 0
	}
	// A root may hold the slug in several categories, and each copy belongs to its own.
	for _, holds := range []bool{placed && category(c.Skill) == category(main.Skill), written, described, placed, category(c.Skill) == category(main.Skill), true} {
		if weight *= 2; holds {
			weight++
		}
	}
	return weight
}

// isRelated is the little that it takes for two skills in one project's place: a repository may
// publish one `deploy`, and keep another for its own use in a host's folder.
func (c *namesake) isRelated(main *namesake) bool {
	if c.Description() == "" || main.Description() == "" || c.FolderLanguage() != main.FolderLanguage() ||
		LanguagesOf(c.Description()) != LanguagesOf(main.Description()) || strings.Contains(c.Text, main.location()) {
		return true
	}
	return sharesAThird(c.lines(), main.lines()) || sharesAThird(longWords(c.Skill), longWords(main.Skill))
}

// longWords are those of the description, but for the short ones that any two have in common. Chinese counts by character.
func longWords(s *Skill) map[string]bool {
	const shortest = 4
	found := map[string]bool{}
	for _, word := range wordOrHan.FindAllString(strings.ToLower(s.Description()), -1) {
		if len(word) >= shortest && !slices.Contains(functionWords, word) || hanRun.MatchString(word) {
			found[word] = true
		}
	}
	return found
}

// sharesAThird reports whether a third of the shorter text is in the other.
func sharesAThird(a, b map[string]bool) bool {
	shared, sizeA, sizeB := overlap(a, b)
	return shared > 0 && 3*shared >= min(sizeA, sizeB)
}

// Resembles reports whether two skills have one description or share most of their text, as two states of one skill do.
func (s *Skill) Resembles(other *Skill) bool {
	return sameDescription(s, other) || mostlyShared(ownLines(s), ownLines(other))
}

func sameDescription(a, b *Skill) bool {
	return a.Description() != "" && slices.Equal(strings.Fields(a.Description()), strings.Fields(b.Description()))
}

// ownLines are the distinct lines of the description and the body.
func ownLines(s *Skill) map[string]bool {
	lines := bodyLines(s)
	lines[s.Description()] = true
	return lines
}

// bodyLines leave out the install footer.
func bodyLines(s *Skill) map[string]bool {
	body := s.Text[s.BodyStart:]
	if footer, found := s.Footer(); found {
		body = s.Text[s.BodyStart:footer.Start] + s.Text[footer.End:]
	}
	lines := map[string]bool{}
	for line := range strings.Lines(body) {
		lines[strings.TrimSpace(line)] = true
	}
	return lines
}

// mostlyShared reports whether more than half of each text is in the other.
func mostlyShared(a, b map[string]bool) bool {
	shared, sizeA, sizeB := overlap(a, b)
	return 2*shared > max(sizeA, sizeB)
}

// overlap measures two sets of strings, and what they share, in bytes.
func overlap(a, b map[string]bool) (shared, sizeA, sizeB int) {
	for line := range a {
		if sizeA += len(line); b[line] {
			shared += len(line)
		}
	}
	for line := range b {
		sizeB += len(line)
	}
	return shared, sizeA, sizeB
}

func category(s *Skill) string { return path.Base(path.Dir(s.location())) }

// moreCentral puts first the copy that people edit: not a translation or a link, not in a host's folder, not installed, and near the top.
func moreCentral(a, b *Skill) int {
	distance := func(s *Skill) int {
		steps := strings.Count(s.Path, "/")
		if _, installed := s.Footer(); installed {
			steps += 50
		}
		if language := s.FolderLanguage(); language != "" && language != "en" {
			steps += 1000
		}
		if s.Files[0].IsLink() {
			steps += 500
		}
		if strings.Contains("/"+s.Path, "/.") {
			steps += 100
		}
		if _, isPort := portOf(s.Root); isPort {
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
			segments := strings.Split(path.Join(path.Dir(s.location()), s.Slug), "/")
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

// IsLanguageTag reports whether a word of a folder's name, such as zh or pt-BR, names a language.
func IsLanguageTag(word string) bool { return languageFolder.MatchString(word) }
