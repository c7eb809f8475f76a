// Package catalogue reads a repository's plugin catalogues and manifests as their hosts do,
// and tells which plugins ship a skill's folder.
package catalogue

import (
	"path"
	"slices"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
)

// File is a catalogue or a plugin's manifest.
type File struct {
	Path        string
	Format      Format
	IsCatalogue bool
	// Dir is the folder that its paths start from.
	Dir string
	// Unused is set for a catalogue below the top of the tree that no host is pointed to, and for its plugins' manifests.
	Unused bool
	// Doc is nil if the file could not be opened, and Err says why.
	Doc *document.Document
	Err error
	// Root is nil if it could not be parsed, and Fault says why.
	Root  *jsondoc.Value
	Fault *jsondoc.Fault
	// Entries are a catalogue's.
	Entries []*Entry

	names map[string]bool
}

// Names reports whether a catalogue has an entry with a name, wherever its plugin is kept.
func (f *File) Names(name string) bool { return f.names[name] }

// Get returns a top-level member, or nil. It accepts a nil file.
func (f *File) Get(key string) *jsondoc.Value {
	if f == nil {
		return nil
	}
	return f.Root.Get(key)
}

// Version is the one that the file gives for itself, or nil.
func (f *File) Version() *jsondoc.Value {
	if v := f.Get("metadata").Get("version"); f.IsCatalogue && v != nil {
		return v
	}
	return f.Get("version")
}

// IsBare reports whether the file is a plugin.json outside any host's folder. Many other programs use that name.
func (f *File) IsBare() bool { return f.Path == path.Join(f.Dir, bareManifest) }

// Set is what a tree ships as plugins. Test data, templates and examples are left out unless a catalogue lists them.
type Set struct {
	// Files are the catalogues and then the manifests, each in the order of Source.Paths.
	Files []*File
	// Plugins has one for each entry with a folder in the tree, and one for each manifest that no entry of its format lists.
	Plugins []*Plugin

	tree     *tree
	byPath   map[string]*File
	byDir    map[string][]*File
	shipping map[string][]*Plugin
}

// Shipping lists the plugins whose host loads the skill in a folder, which is named without links.
// A plugin with a mistake that its host refuses counts as it was meant. Of one catalogue's
// entries that search the same paths, only the first is listed. It accepts a nil set.
func (s *Set) Shipping(dir string) []*Plugin {
	if s == nil {
		return nil
	}
	return s.shipping[dir]
}

// Hosts lists the hosts that the repository evidently ships a skill's folder to: those with a catalogue or
// manifest of their own for it. That Codex and Copilot can read Claude Code's files is no such evidence.
func (s *Set) Hosts(dir string) []host.ID {
	var hosts []host.ID
	for _, p := range s.Shipping(dir) {
		hosts = append(hosts, p.Format.Hosts()...)
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}

// Manifests lists those of a plugin's folder, for all hosts.
func (s *Set) Manifests(dir string) []*File { return s.byDir[dir] }

// HoldsNoSkill reports whether a folder, named without links, has files and no skill at any depth.
func (s *Set) HoldsNoSkill(dir string) bool {
	return s.tree.isDir(dir) && !s.tree.isSkill(dir) && len(s.tree.skillsIn(dir, everywhere)) == 0
}
