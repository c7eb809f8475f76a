package catalogue

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/skillsteward/skillsteward/internal/jsondoc"
)

// Plugin is a folder as one host installs it.
type Plugin struct {
	// Format says which host.
	Format Format
	Dir    string
	// Entry lists it, and Manifest is the one that the host picks. One of them may be nil.
	Entry    *Entry
	Manifest *File
	// Lists are the `skills` values that the host heeds.
	Lists []List
	// Roots are the paths that the host searches: each is a skill's folder, or a folder of skills.
	Roots []string
	// Skills are the folders of the skills that it finds there, with links followed, in order of path.
	// Plugins may share the list.
	Skills []string
}

// List is a `skills` value: a path, or an array of paths.
type List struct {
	File  *File
	Value *jsondoc.Value
}

// Name is what users install the plugin by.
func (p *Plugin) Name() string {
	return cmp.Or(p.Entry.Get("name").String(), p.Manifest.Get("name").String(), path.Base(p.Dir))
}

// File is the catalogue that lists the plugin, or else its manifest.
func (p *Plugin) File() *File {
	if p.Entry != nil {
		return p.Entry.Catalogue
	}
	return p.Manifest
}

// Version is the string that installed copies are cached by, and its file. It is nil if there is none.
func (p *Plugin) Version() (*jsondoc.Value, *File) {
	if v := p.Manifest.Get("version"); v.String() != "" {
		return v, p.Manifest
	} else if v := p.Entry.Get("version"); v.String() != "" && p.Format != Codex {
		return v, p.Entry.Catalogue
	}
	return nil, nil
}

func (s *Set) findPlugins() {
	used := map[*File]bool{}
	for _, f := range s.Files {
		for _, e := range f.Entries {
			if e.Dir != "" && f.Format != Other {
				p := s.install(f.Format, e.Dir, e, s.manifestFor(f.Format, e.Dir))
				s.Plugins = append(s.Plugins, p)
				if m := p.Manifest; m != nil && m.Format == f.Format {
					used[m] = true
				}
			}
		}
		if !f.IsCatalogue && f.Format != Other && !used[f] {
			s.Plugins = append(s.Plugins, s.install(f.Format, f.Dir, nil, f))
		}
	}
	alike := map[string]bool{}
	for _, p := range s.Plugins {
		if key := fmt.Sprintf("%q %d %q", p.File().Path, p.Format, p.Roots); !alike[key] {
			alike[key] = true
			for _, dir := range p.Skills {
				s.shipping[dir] = append(s.shipping[dir], p)
			}
		}
	}
}

// Offered lists the plugins that a format's host finds when the tree is added as a catalogue.
// Unlike Plugins, it has a host fall back on another's catalogue.
func (s *Set) Offered(format Format) (plugins []*Plugin) {
	for _, name := range formats[format].catalogues {
		if c := s.byPath[name]; c != nil {
			for _, listed := range c.Entries {
				if e := s.readEntry(c, listed.Value, format); e.Dir != "" {
					plugins = append(plugins, s.install(format, e.Dir, e, s.manifestFor(format, e.Dir)))
				}
			}
			break
		}
	}
	return plugins
}

func (s *Set) manifestFor(format Format, dir string) *File {
	if bare := s.byPath[path.Join(dir, bareManifest)]; bare != nil && (format == Copilot || format != Claude && bare.Format == AgentPlugins) {
		return bare
	}
	for _, name := range formats[format].manifests {
		if m := s.byPath[path.Join(dir, name)]; m != nil {
			return m
		}
	}
	return nil
}

// install finds a plugin's skills as its host does.
func (s *Set) install(format Format, dir string, e *Entry, m *File) *Plugin {
	p := &Plugin{Format: format, Dir: dir, Entry: e, Manifest: m}
	t := formats[format]
	if m != nil && m.Format == AgentPlugins {
		if t = formats[AgentPlugins]; format == Copilot {
			t.reach = formats[Copilot].reach
		}
	} else if v := m.Get("skills"); len(v.Strings()) > 0 && format != Gemini {
		p.Lists = append(p.Lists, List{m, v})
	}
	if v := e.Get("skills"); len(v.Strings()) > 0 && (format == Claude || format != Copilot && m == nil) {
		p.Lists = append(p.Lists, List{e.Catalogue, v})
	}
	for _, list := range p.Lists {
		for _, item := range list.Value.Strings() {
			// Codex ignores a path to the plugin's own folder.
			if root := path.Join(dir, item.Text); root != dir || format != Codex {
				p.Roots = append(p.Roots, root)
			}
		}
	}
	standard := path.Join(dir, "skills")
	switch {
	case len(p.Roots) == 0 && t.rootSkill && s.tree.isSkill(dir) && !s.tree.isDir(s.tree.real(standard)):
		p.Roots = []string{dir}
	case len(p.Roots) == 0, format == Claude && !s.selects(p):
		p.Roots = append(p.Roots, standard)
	}
	p.Skills = s.tree.skillsAt(p.Roots, t.reach)
	return p
}

// selects reports whether Claude Code takes the listed paths in place of skills/, and not as well.
// It does so for entries that share the catalogue's own folder.
func (s *Set) selects(p *Plugin) bool {
	return p.Entry.Get("skills") != nil && p.Dir == p.Entry.Catalogue.Dir &&
		slices.ContainsFunc(p.Roots, func(root string) bool { return s.tree.isDir(s.tree.real(root)) })
}
