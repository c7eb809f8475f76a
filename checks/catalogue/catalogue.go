// Package catalogue reads a repository's plugin catalogues and manifests as their hosts do,
// and tells which plugins ship a skill's folder.
package catalogue

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// maxEntries is the most plugins in one catalogue.
const maxEntries = 10_000

// Source is the tree to read.
type Source struct {
	// Paths are all its files, symbolic links included.
	Paths []string
	// Open gives a file as document.ParseText does.
	Open func(name string) (*document.Document, error)
	// Prefetch, if set, is told of files before they are opened.
	Prefetch func(names []string) error
	// Resolve, if set, follows the symbolic links in a path, which need not exist. It fails if they lead nowhere known.
	Resolve func(name string) (string, bool)
}

// File is a catalogue or a plugin's manifest.
type File struct {
	Path        string
	Format      Format
	IsCatalogue bool
	// Dir is the folder that its paths start from.
	Dir string
	// Vendored is set in and beside a catalogue below the top of the tree: a copy of another repository, as a rule.
	Vendored bool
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

// Read finds and parses the catalogues and manifests. A file that cannot be read says so itself, and is no error.
func Read(source Source) (*Set, error) {
	s := &Set{byPath: map[string]*File{}, byDir: map[string][]*File{}, shipping: map[string][]*Plugin{}}
	var catalogues, manifests []*File
	for _, name := range source.Paths {
		if file := classify(name); file != nil && file.IsCatalogue {
			catalogues = append(catalogues, file)
		} else if file != nil {
			manifests = append(manifests, file)
		}
	}
	if len(catalogues)+len(manifests) == 0 {
		source.Paths = nil
	}
	s.tree = newTree(source)
	catalogues = slices.DeleteFunc(catalogues, func(f *File) bool { return s.isSample(f.Dir) })
	if err := s.open(source, catalogues); err != nil {
		return nil, err
	}
	listed, nested, hosted := map[string]bool{".": true}, map[string]bool{}, map[string]bool{}
	for _, c := range catalogues {
		s.readEntries(c)
		c.Vendored, nested[c.Dir] = c.Dir != ".", c.Dir != "."
		for _, e := range c.Entries {
			listed[e.Dir], hosted[e.Dir] = listed[e.Dir] || !c.Vendored, true
		}
	}
	for _, m := range manifests {
		hosted[m.Dir] = hosted[m.Dir] || m.Format != Other
	}
	manifests = slices.DeleteFunc(manifests, func(m *File) bool {
		// Many other programs have a plugin.json.
		foreign := m.isBare() && !hosted[m.Dir] && len(s.tree.skillsIn(path.Join(m.Dir, "skills"), oneLevel)) == 0
		return foreign || !listed[m.Dir] && s.isSample(m.Dir)
	})
	if err := s.open(source, manifests); err != nil {
		return nil, err
	}
	for _, m := range manifests {
		for dir := m.Dir; dir != "." && !listed[m.Dir]; dir = path.Dir(dir) {
			m.Vendored = m.Vendored || nested[dir]
		}
		if m.isBare() && m.Doc != nil && strings.Contains(m.Doc.Text, "agent-plugins.org/schemas/") {
			m.Format = AgentPlugins
		}
		s.byDir[m.Dir] = append(s.byDir[m.Dir], m)
	}
	s.findPlugins()
	return s, nil
}

func (f *File) isBare() bool { return f.Path == path.Join(f.Dir, bareManifest) }

func (s *Set) open(source Source, files []*File) error {
	if source.Prefetch != nil && len(files) > 0 {
		names := make([]string, len(files))
		for i, f := range files {
			names[i] = s.tree.real(f.Path)
		}
		if err := source.Prefetch(slices.DeleteFunc(names, func(name string) bool { return !s.tree.files[name] })); err != nil {
			return err
		}
	}
	for _, f := range files {
		if f.Doc, f.Err = source.Open(f.Path); f.Err == nil {
			f.Root, f.Fault = jsondoc.Parse(f.Doc)
		}
		if len(f.Get("plugins").Items()) > maxEntries {
			f.Root, f.Fault = nil, &jsondoc.Fault{PastLimit: true, Reason: lang.T("it has more than the limit of %d entries", "它的条目超过了 %d 个的上限", maxEntries)}
		}
		s.Files, s.byPath[f.Path] = append(s.Files, f), f
	}
	return nil
}

// isSample also holds for what lies among a skill's supporting files.
func (s *Set) isSample(dir string) bool {
	for above := path.Dir(dir); above != "."; above = path.Dir(above) {
		if s.tree.files[above+"/"+entryName] {
			return true
		}
	}
	return IsSample(dir)
}

// IsSample reports whether the names in a folder's path mark it as test data, a template or an example.
func IsSample(dir string) bool {
	for name := range strings.SplitSeq(strings.ToLower(dir), "/") {
		switch strings.Trim(name, "_.") {
		case "test", "tests", "testdata", "test-data", "e2e", "evals", "node_modules", "vendor", "demo", "demos", "archive", "archived":
			return true
		}
		for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '-' || r == '_' || r == '.' }) {
			switch strings.TrimSuffix(word, "s") {
			case "fixture", "template", "example", "sample", "skeleton", "boilerplate":
				return true
			}
		}
		if strings.Contains(name, "{{") {
			return true
		}
	}
	return false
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
