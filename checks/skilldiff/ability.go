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
	// Example is set if it occurs only in sample code, which an agent may or may not run.
	Example bool `json:"example,omitempty"`
	// inProse is set if only the wording around it shows it.
	inProse bool
}

// IsUnrestricted reports whether it lets any code at all run: a grant of the whole shell, or a download run as it arrives.
func (a Ability) IsUnrestricted() bool {
	return a.Kind == Download && !a.Example || a.Kind == Tool && (covers(a.Value, "Bash") || a.Value == "Bash(:*)")
}

// compareAbilities looks at the files that changed, and then rules out what the others have too.
func compareAbilities(before, after *state, files []File) (gains, losses []Ability) {
	var oldNames, newNames []string
	gains, losses = []Ability{}, []Ability{}
	for _, file := range files {
		oldNames, newNames = append(oldNames, cmp.Or(file.From, file.Name)), append(newNames, file.Name)
		kind, runs := map[Role]Kind{Script: NewScript, Binary: NewBinary}[file.Role]
		ability := Ability{Kind: kind, Value: file.Name, Path: file.Path, Line: 1}
		switch {
		case runs && (file.Kind == Removed || file.Left):
			losses = append(losses, ability)
		case runs && file.Kind != Reassigned && before.content(cmp.Or(file.From, file.Name)).role != file.Role:
			gains = append(gains, ability)
		}
	}
	if len(files) > 0 || before.entry().Text != after.entry().Text {
		had, has := before.abilities(oldNames), after.abilities(newNames)
		gains = append(gains, newIn(Lacking(has, had), before, before.names())...)
		losses = append(losses, newIn(Lacking(had, has), after, after.names())...)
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

// newIn keeps the candidates that another state lacks in its entry file and the named files.
func newIn(candidates []Ability, other *state, names []string) []Ability {
	if len(candidates) == 0 {
		return []Ability{}
	}
	// Each search reads the whole skill. Past this many, the rest are listed.
	searches := 1000
	return slices.DeleteFunc(Lacking(candidates, other.abilities(names)), func(a Ability) bool {
		// Rewording a sentence about a variable or a host changes nothing.
		if searches == 0 || !a.inProse && (!a.Example || a.Kind != Variable) {
			return false
		}
		searches--
		return other.mentions(a.Value)
	})
}

func (st *state) mentions(value string) bool {
	return strings.Contains(st.entry().Text, value) || slices.ContainsFunc(st.names(), func(name string) bool { return strings.Contains(st.content(name).Text, value) })
}

// Lacking lists the abilities that others does not include, each once.
func Lacking(abilities, others []Ability) []Ability {
	type key struct {
		kind  Kind
		value string
	}
	// The value says whether it is had in earnest, and not only in an example.
	had, listed := map[key]bool{}, map[key]int{}
	var wildcards []string
	for _, other := range others {
		had[key{other.Kind, other.Value}] = had[key{other.Kind, other.Value}] || !other.Example
		if other.Kind == Tool && (strings.Contains(other.Value, "*") || !strings.Contains(other.Value, "(")) {
			wildcards = append(wildcards, other.Value)
		}
	}
	found := []Ability{}
	for _, a := range abilities {
		k := key{a.Kind, a.Value}
		earnest, known := had[k]
		inText := path.Ext(a.Path) == ".md"
		if earnest || known && (a.Example || inText) || a.Kind == Tool && slices.ContainsFunc(wildcards, func(grant string) bool { return covers(grant, a.Value) }) {
			continue
		}
		if i, repeated := listed[k]; !repeated {
			listed[k], found = len(found), append(found, a)
		} else if !a.Example && (found[i].Example || found[i].inProse && !a.inProse) {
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
	entry := newScanner(st.skill.Document, st.skill.Files[0].Source().Path)
	entry.scanFrontmatter(st.skill)
	entry.scanLoadCommands()
	entry.scanMarkdown()
	found := entry.finish(nil)
	for _, name := range names {
		role := passage.OfFile(name)
		c := st.content(name)
		if c.Text == "" || role.Is(passage.Output|passage.Story) || isTest(name) {
			continue
		}
		s := newScanner(c.Document, c.Path)
		s.example = isSample(name)
		s.forPeople = strings.HasPrefix(strings.ToLower(path.Base(name)), "readme") && c.role == Document
		if c.role == Document {
			s.scanMarkdown()
			// A document goes on from the commands of the entry file, and shares its variables.
			found = append(found, s.finish(entry.assigned)...)
		} else {
			s.scanFile(name, c.role)
			found = append(found, s.finish(nil)...)
		}
	}
	for i := range found {
		found[i].Value = plain.Mask(found[i].Value)
	}
	return found
}

// isSample reports whether a whole file is an example. A page named after tests says how to run them, and is none.
func isSample(name string) bool {
	if dir, file := path.Split(strings.ToLower(name)); path.Ext(file) == ".md" {
		parts := strings.FieldsFunc(file, func(r rune) bool { return strings.ContainsRune("._-", r) })
		name = dir + strings.Join(slices.DeleteFunc(parts, func(part string) bool {
			return slices.Contains([]string{"test", "tests", "eval", "evals", "spec"}, part)
		}), ".")
	}
	return passage.OfFile(name).Is(passage.Sample)
}

// isTest reports whether a file tests the skill, so that its addresses and variables are made up.
func isTest(name string) bool {
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("/._-", r) })
	if path.Ext(name) == ".md" {
		parts = strings.Split(path.Dir(name), "/")
	}
	return slices.ContainsFunc(parts, func(part string) bool {
		return slices.Contains([]string{"test", "tests", "testdata", "fixtures", "evals"}, part)
	})
}
