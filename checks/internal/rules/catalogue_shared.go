package rules

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// maxUnfolded is the most findings in one list that are reported one by one. More suggest one cause.
const maxUnfolded = 3

// catalogues is what the rules of the catalogue group share.
type catalogues struct {
	*catalogue.Set
	// err is set if the files could not be fetched.
	err error
	lib *skill.Library
	// files and plugins are the repository's own, for hosts that the configuration does not rule out.
	files   []*catalogue.File
	plugins []*catalogue.Plugin
	byEntry map[*catalogue.Entry]*catalogue.Plugin
	byFile  map[*catalogue.File][]*catalogue.Plugin
	// sources are the folders that are an entry's source.
	sources map[folderFor]bool
	// unparsed are the formats with a file that cannot be parsed, so that what their host gets is not known.
	unparsed map[catalogue.Format]bool
	// siblings are the skills with a SKILL.md, by the folder above theirs.
	siblings map[string][]*skill.Skill
	// brokenPaths is findBrokenPaths, which three rules need.
	brokenPaths func() [][]listedPath
	// before is the state that a change starts from, and nil outside a review.
	before *catalogues
}

func cataloguesOf(p *engine.Pass) *catalogues {
	return engine.Shared(p.Run, func(r *engine.Run) *catalogues {
		c := newCatalogues(r, r.Lib)
		if r.Change != nil {
			c.before = newCatalogues(r, r.Change.Before)
		}
		return c
	})
}

func newCatalogues(r *engine.Run, lib *skill.Library) *catalogues {
	set, err := lib.Catalogues()
	if err != nil {
		set = &catalogue.Set{}
	}
	c := &catalogues{
		Set: set, err: err, lib: lib, siblings: map[string][]*skill.Skill{},
		sources: map[folderFor]bool{}, unparsed: map[catalogue.Format]bool{},
		byEntry: map[*catalogue.Entry]*catalogue.Plugin{}, byFile: map[*catalogue.File][]*catalogue.Plugin{},
	}
	c.brokenPaths = sync.OnceValue(c.findBrokenPaths)
	c.files = slices.DeleteFunc(slices.Clone(c.Files), func(f *catalogue.File) bool { return !r.Config.ChecksManifest(f) })
	for _, f := range c.files {
		c.unparsed[f.Format] = c.unparsed[f.Format] || f.Root == nil
	}
	for _, plugin := range c.Plugins {
		if r.Config.ChecksManifest(plugin.File()) {
			c.plugins = append(c.plugins, plugin)
			c.byFile[plugin.Manifest] = append(c.byFile[plugin.Manifest], plugin)
			if e := plugin.Entry; e != nil {
				c.byEntry[e], c.byFile[e.Catalogue] = plugin, append(c.byFile[e.Catalogue], plugin)
				c.sources[folderFor{plugin.Format, plugin.Dir}] = true
			}
		}
	}
	for _, s := range lib.Skills {
		if s.Layout == skill.Folder && s.Dir != "." && path.Base(s.Path) == skill.EntryName {
			c.siblings[path.Dir(s.Dir)] = append(c.siblings[path.Dir(s.Dir)], s)
		}
	}
	return c
}

// reader is the format of the host that reads a file. For a bare plugin.json it is that of the catalogue that lists it.
func (c *catalogues) reader(f *catalogue.File) catalogue.Format {
	if plugins := c.byFile[f]; f.Format == catalogue.Other && len(plugins) > 0 {
		return plugins[0].Format
	}
	return f.Format
}

// skillsOf lists the skills that some plugins would ship.
func (c *catalogues) skillsOf(plugins ...*catalogue.Plugin) (skills []*skill.Skill) {
	seen := map[string]bool{}
	for _, plugin := range plugins {
		if plugin == nil {
			continue
		}
		for _, dir := range plugin.Skills {
			if s := c.skillAt(dir); s != nil && !seen[dir] {
				seen[dir], skills = true, append(skills, s)
			}
		}
	}
	return skills
}

func (c *catalogues) skillAt(dir string) *skill.Skill {
	return c.lib.At(path.Join(dir, skill.EntryName))
}

// ships reports whether a format's host gets the skill, or a copy of it.
func (c *catalogues) ships(format catalogue.Format, s *skill.Skill) bool {
	return slices.ContainsFunc(s.Copies(), func(copied *skill.Skill) bool { return c.shipsDir(format, copied.Dir) })
}

func (c *catalogues) shipsDir(format catalogue.Format, dir string) bool {
	return slices.ContainsFunc(c.Shipping(dir), func(plugin *catalogue.Plugin) bool { return plugin.Format == format })
}

// realDoc is a file where it really is, since one host's file is often a link to another's.
func (c *catalogues) realDoc(f *catalogue.File) *document.Document {
	if target := c.lib.Target(f.Path); target != nil && target.Path != f.Path {
		if doc, err := c.lib.Document(target.Path); err == nil {
			return doc
		}
	}
	return f.Doc
}

// manifestPass reports on catalogues and manifests, once for each cause however many hosts read the file.
type manifestPass struct {
	*engine.Pass
	*catalogues
	seen          map[manifestPlace]bool
	unshippedDirs map[catalogue.Format]map[string][]string
}

type manifestPlace struct {
	path, subject string
	at            document.Span
}

// checkCatalogues makes a rule's function.
func checkCatalogues(check func(*manifestPass)) func(*engine.Pass) {
	return func(p *engine.Pass) {
		if c := cataloguesOf(p); c.err != nil {
			p.Skip(".", c.err)
		} else {
			check(&manifestPass{p, c, map[manifestPlace]bool{}, map[catalogue.Format]map[string][]string{}})
		}
	}
}

func (p *manifestPass) report(s *skill.Skill, f *catalogue.File, d engine.Draft) {
	d.In = p.realDoc(f)
	if place := (manifestPlace{d.In.Path, d.Subject, d.At}); !p.seen[place] {
		p.seen[place] = true
		p.Report(s, d)
	}
}

// isNew reports whether the change under review puts a skill where it is.
func (p *manifestPass) isNew(s *skill.Skill) bool {
	return p.before != nil && p.before.lib.At(s.Path) == nil
}

// opening is where to point at an object or array: its key, or else its bracket.
func opening(v *jsondoc.Value) document.Span {
	if v.KeyAt.End > 0 {
		return v.KeyAt
	}
	return document.Span{Start: v.At.Start, End: v.At.Start + 1}
}

func hostOf(format catalogue.Format) lang.Text {
	if format == catalogue.AgentPlugins {
		return lang.T("a host of Agent Plugins", "Agent Plugins 的宿主")
	}
	return lang.Raw(format.String())
}

// pathFrom writes a path of the tree as a manifest in a folder above it would.
func pathFrom(dir, name string) string {
	if name == dir {
		return "./"
	}
	return "./" + strings.TrimPrefix(name, dir+"/")
}
