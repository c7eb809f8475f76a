package catalogue

import (
	"path"
	"slices"
	"strings"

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
	if err := s.markUnused(source, catalogues); err != nil {
		return nil, err
	}
	if err := s.readManifests(source, catalogues, manifests); err != nil {
		return nil, err
	}
	s.findPlugins()
	return s, nil
}

func (s *Set) readManifests(source Source, catalogues, manifests []*File) error {
	// Each set holds folders. listed are in a catalogue that is in use, and plugins in any catalogue or host's manifest.
	listed, plugins, unused := map[string]bool{".": true}, map[string]bool{}, map[string]bool{}
	for _, c := range catalogues {
		unused[c.Dir] = c.Unused
		for _, e := range c.Entries {
			listed[e.Dir], plugins[e.Dir] = listed[e.Dir] || !c.Unused, true
		}
	}
	for _, m := range manifests {
		plugins[m.Dir] = plugins[m.Dir] || m.Format != Other
	}
	manifests = slices.DeleteFunc(manifests, func(m *File) bool {
		isForeign := m.IsBare() && !plugins[m.Dir] && len(s.tree.skillsIn(path.Join(m.Dir, "skills"), oneLevel)) == 0
		return isForeign || !listed[m.Dir] && s.isSample(m.Dir)
	})
	if err := s.open(source, manifests); err != nil {
		return err
	}
	for _, m := range manifests {
		for dir := m.Dir; dir != "." && !listed[m.Dir]; dir = path.Dir(dir) {
			m.Unused = m.Unused || unused[dir]
		}
		if m.IsBare() && m.namesAgentPlugins() {
			m.Format = AgentPlugins
		}
		s.byDir[m.Dir] = append(s.byDir[m.Dir], m)
	}
	return nil
}

func (f *File) namesAgentPlugins() bool {
	schema := f.Get("$schema").String()
	if f.Root == nil && f.Doc != nil {
		// A file that does not parse, in UTF-16 too, still shows which hosts will refuse it.
		schema = strings.ReplaceAll(f.Doc.Text, "\x00", "")
	}
	return strings.Contains(schema, "agent-plugins.org")
}

func (s *Set) open(source Source, files []*File) error {
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = f.Path
	}
	if err := s.prefetch(source, names); err != nil {
		return err
	}
	for _, f := range files {
		if f.Doc, f.Err = source.Open(f.Path); f.Err == nil {
			f.Root, f.Fault = jsondoc.Parse(f.Doc)
		}
		if len(f.Get("plugins").Items()) > maxEntries {
			f.Root, f.Fault = nil, &jsondoc.Fault{PastLimit: true, Reason: lang.T("it has more than the limit of %d entries", "它的条目超过了 %d 个的上限", maxEntries)}
		}
		if f.IsCatalogue {
			s.readEntries(f)
		}
		s.Files, s.byPath[f.Path] = append(s.Files, f), f
	}
	return nil
}

func (s *Set) prefetch(source Source, names []string) error {
	var targets []string
	for _, name := range names {
		if target := s.tree.real(name); s.tree.files[target] {
			targets = append(targets, target)
		}
	}
	if source.Prefetch == nil || len(targets) == 0 {
		return nil
	}
	return source.Prefetch(targets)
}
