package skilldiff

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// Kind is a kind of ability.
type Kind string

// The kinds of ability.
const (
	Tool       Kind = "tool"
	Hook       Kind = "hook"
	Command    Kind = "command"
	Invocation Kind = "invocation"
	Download   Kind = "download"
	Host       Kind = "host"
	Variable   Kind = "variable"
	Package    Kind = "package"
	NewScript  Kind = "script"
	NewBinary  Kind = "binary"
)

// Kinds lists the kinds in the order in which they deserve reading.
func Kinds() []Kind {
	return []Kind{Tool, Hook, Command, Invocation, Download, Host, Variable, Package, NewScript, NewBinary}
}

// Ability is something that a skill can do, at the first place that shows it.
type Ability struct {
	Kind  Kind   `json:"kind"`
	Value string `json:"value"`
	Path  string `json:"path"`
	Line  int    `json:"line"`
	// Example is set if it was seen only in what looks like sample code, which an agent may or may not run.
	Example bool `json:"example,omitempty"`
	// Imported is set for a package that a script loads, and that nothing is seen to install.
	Imported bool `json:"imported,omitempty"`
	// Length counts the lines of a new script.
	Length int `json:"-"`
	// inProse is set if only the wording around it shows it.
	inProse bool
}

// IsUnrestricted reports whether it lets any code at all run: a grant of the whole shell, or a download run as it arrives.
func (a Ability) IsUnrestricted() bool {
	return a.Kind == Download && !a.Example || a.Kind == Tool && (covers(a.Value, "Bash") || a.Value == "Bash(:*)")
}

// compareAbilities looks at the files that changed, and then rules out what the others have too.
func compareAbilities(before, after *state, files []File) (gains, losses []Ability) {
	oldNames, newNames := namesOf(files)
	gains, losses = []Ability{}, []Ability{}
	for _, file := range files {
		kind, runs := map[Role]Kind{Script: NewScript, Binary: NewBinary}[file.Role]
		ability := Ability{Kind: kind, Value: file.Name, Path: file.Path, Line: 1, Length: file.Lines.Added, Example: file.Role == Script && isFixture(file.Name)}
		switch {
		case runs && (file.Kind == Removed || file.Left):
			losses = append(losses, ability)
		case file.Role == Script && file.Kind == Added && !file.Unread && file.Lines.Added == 0:
			// An empty __init__.py does nothing.
		case runs && file.Kind != Reassigned && before.content(cmp.Or(file.From, file.Name)).role != file.Role:
			gains = append(gains, ability)
		}
	}
	if len(files) > 0 || before.entry().Text != after.entry().Text {
		had, has := before.abilities(oldNames), after.abilities(newNames)
		gains = append(gains, newIn(Lacking(has, had), before)...)
		// The scanner misses some uses, so nothing is called lost while the text still names it. Nor is a variable that prose only named.
		losses = append(losses, slices.DeleteFunc(newIn(Lacking(had, has), after), func(a Ability) bool {
			return a.inProse && a.Kind == Variable || a.isFromText() && after.mentions(a.Value) || a.Value == githubHost && after.mentions("gh")
		})...)
	}
	if before.skill == nil {
		// Every skill can be invoked, so of a new one that says nothing.
		gains = slices.DeleteFunc(gains, func(a Ability) bool { return a.Kind == Invocation })
	}
	for _, list := range [][]Ability{gains, losses} {
		slices.SortStableFunc(list, func(a, b Ability) int { return slices.Index(Kinds(), a.Kind) - slices.Index(Kinds(), b.Kind) })
	}
	return gains, losses
}

// namesOf lists the changed files by their names in each state.
func namesOf(files []File) (before, after []string) {
	for _, file := range files {
		before, after = append(before, cmp.Or(file.From, file.Name)), append(after, file.Name)
	}
	return before, after
}

// isFromText reports whether it is inferred from commands, code or prose, and not declared.
func (a Ability) isFromText() bool {
	return a.Kind == Host || a.Kind == Variable || a.Kind == Package || a.Kind == Download
}

// newIn keeps the candidates that another state lacks in all its files.
func newIn(candidates []Ability, other *state) []Ability {
	if len(candidates) == 0 {
		return []Ability{}
	}
	return slices.DeleteFunc(Lacking(candidates, other.abilities(other.names())), func(a Ability) bool {
		// Rewording a sentence about a variable or a host changes nothing.
		return (a.inProse || a.Example && a.Kind == Variable) && other.mentions(a.Value)
	})
}

// identity is equal for two spellings of one ability.
type identity struct {
	kind  Kind
	value string
}

func (a Ability) identity() identity {
	if a.Kind != Package {
		return identity{a.Kind, a.Value}
	}
	return identity{a.Kind, strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(a.Value), "_", "-"), ".", "-")}
}

// doubt is lower for the better evidence of an ability.
func (a Ability) doubt() int {
	switch {
	case a.Example:
		return 2
	case a.inProse || a.Imported:
		return 1
	}
	return 0
}

// Lacking lists the abilities that others does not include, each once.
func Lacking(abilities, others []Ability) []Ability {
	// The value says whether it is had in earnest, and not only in an example.
	had, listed := map[identity]bool{}, map[identity]int{}
	var wildcards []string
	for _, other := range others {
		had[other.identity()] = had[other.identity()] || !other.Example
		if other.Kind == Tool && (strings.Contains(other.Value, "*") || !strings.Contains(other.Value, "(")) {
			wildcards = append(wildcards, other.Value)
		}
	}
	found := []Ability{}
	for _, a := range abilities {
		k := a.identity()
		earnest, known := had[k]
		inText := path.Ext(a.Path) == ".md"
		if earnest || known && (a.Example || inText) || a.Kind == Tool && slices.ContainsFunc(wildcards, func(grant string) bool { return covers(grant, a.Value) }) {
			continue
		}
		if i, repeated := listed[k]; !repeated {
			listed[k], found = len(found), append(found, a)
		} else if a.doubt() < found[i].doubt() {
			found[i] = a
		}
	}
	return found
}

// abilities are those of the entry file and of the named files.
func (st *state) abilities(names []string) []Ability {
	if st.skill == nil {
		return nil
	}
	entry := newScanner(st.skill.Document, st.skill.Files[0].Source().Path, st.skill.Slug)
	entry.scanFrontmatter(st.skill)
	entry.scanLoadCommands()
	entry.scanMarkdown()
	found := entry.finish(nil)
	for _, name := range names {
		if !st.isScanned(name) {
			continue
		}
		c := st.content(name)
		s := newScanner(c.Document, c.Path, st.skill.Slug)
		s.example = isSample(name)
		s.forPeople = c.role == Document && slices.ContainsFunc([]string{"readme", "install.", "quickstart."}, func(stem string) bool { return strings.HasPrefix(strings.ToLower(path.Base(name)), stem) })
		if c.role == Document {
			s.scanMarkdown()
			// A document goes on from the commands of the entry file, and shares its variables.
			found = append(found, s.finish(entry.assigned)...)
		} else {
			s.scanFile(name, c.role)
			if c.role == Script {
				s.scanImports(st.localModules(c.Text))
			}
			found = append(found, s.finish(nil)...)
		}
	}
	for i := range found {
		found[i].Value = plain.Mask(found[i].Value)
	}
	return found
}

// isSample reports whether a whole file is an example. A page or a shell script named after tests is there to be run, and is none.
func isSample(name string) bool {
	if dir, file := path.Split(strings.ToLower(name)); path.Ext(file) == ".md" || path.Ext(file) == ".sh" {
		parts := strings.FieldsFunc(file, func(r rune) bool { return strings.ContainsRune("._-", r) })
		name = dir + strings.Join(slices.DeleteFunc(parts, func(part string) bool {
			return slices.Contains([]string{"test", "tests", "eval", "evals", "spec"}, part)
		}), ".")
	}
	return passage.OfFile(name).Is(passage.Sample)
}

// isFixture is true of a file that tests take as their input.
func isFixture(name string) bool {
	return strings.Contains("/"+name, "/fixtures/") || strings.Contains("/"+name, "/testdata/")
}

// isScanned leaves out recorded output, changelogs and tests, whose addresses and variables are past or made up.
func (st *state) isScanned(name string) bool {
	text := st.content(name).Text
	return text != "" && !passage.OfFile(name).Is(passage.Output|passage.Story) && !isTest(name, text)
}

// isTest goes by the folder, or else wants a test framework too: "test_connection.sh" is run for real.
func isTest(name, text string) bool {
	hasTestWord := func(name string) bool {
		return slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("/._-", r) }), func(part string) bool {
			return slices.Contains([]string{"test", "tests", "testdata", "fixtures", "evals"}, part)
		})
	}
	dir, file := path.Split(name)
	return hasTestWord(dir) || path.Ext(file) != ".md" && hasTestWord(file) &&
		(!slices.Contains(scriptTypes, path.Ext(file)) || slices.ContainsFunc([]string{"assert", "expect(", "pytest", "unittest", "testing.T"}, func(sign string) bool { return strings.Contains(text, sign) }))
}
