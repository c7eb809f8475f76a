// Package hosttest has a sample skill for every trait of the host table. The
// rules and the real hosts are tested on the same ones.
package hosttest

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks/host"
)

// Fixture is one skill. In a sample, ID stands for the fixture's own word.
type Fixture struct {
	Trait host.Trait
	// ID is a word in the name or the description that no other fixture has.
	ID string
	// Name is set where the trait is about how the name is spelled.
	Folder, Name string
	// File is the entry file's name, and Link the file that it links to, if any.
	File, Link string
	Text       string
	// Description holds the words that a host must keep. NoDescription is set if there are none.
	Description   string
	NoDescription bool
}

const (
	name        = "name: ID\n"
	description = "description: Shows a thing.\n"
)

func fenced(header string) string { return "---\n" + header + "---\n\nSteps.\n" }

// Fixtures returns at least one fixture for each trait.
func Fixtures() []Fixture {
	var fixtures []Fixture
	for i, sample := range samples() {
		fixtures = append(fixtures, sample.withID(fmt.Sprintf("zq%03d", i)))
	}
	return fixtures
}

// Traits returns the fixtures' traits, in order.
func Traits() (traits []host.Trait) {
	for _, sample := range samples() {
		if !slices.Contains(traits, sample.Trait) {
			traits = append(traits, sample.Trait)
		}
	}
	return traits
}

// Sound returns a fixture with no trait. An empty name or description becomes id.
func Sound(id, name, description string) Fixture {
	name, description = cmp.Or(name, id), cmp.Or(description, id)
	return Fixture{Folder: name, Description: description, Text: fenced("name: " + name + "\ndescription: " + description + "\n")}.withID(id)
}

func (f Fixture) withID(id string) Fixture {
	f.ID, f.File = id, cmp.Or(f.File, "SKILL.md")
	f.Folder = strings.ReplaceAll(cmp.Or(f.Folder, id), "ID", id)
	f.Name = strings.ReplaceAll(f.Name, "ID", id)
	f.Text = strings.ReplaceAll(f.Text, "ID", id)
	if !f.NoDescription {
		f.Description = cmp.Or(f.Description, "Shows a thing.")
	}
	return f
}

// Tree holds the fixture's folder beneath dir.
func (f Fixture) Tree(dir string) fstest.MapFS {
	dir = path.Join(dir, f.Folder)
	tree := fstest.MapFS{path.Join(dir, cmp.Or(f.Link, f.File)): {Data: []byte(f.Text)}}
	if f.Link != "" {
		tree[path.Join(dir, f.File)] = &fstest.MapFile{Data: []byte(f.Link), Mode: fs.ModeSymlink}
	}
	return tree
}
