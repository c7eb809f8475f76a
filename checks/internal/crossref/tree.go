package crossref

import (
	"crypto/sha256"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// Tree is one state of a repository, indexed for paths and names. It is safe for concurrent use.
type Tree struct {
	lib *skill.Library
	// isLibrary is set when skills are what the repository is for.
	isLibrary bool
	// folders are all that hold a file. hidden are those of skills that are not checked, and sites those of generated sites.
	folders, hidden, sites map[string]bool
	// plugins are by folder.
	plugins map[string]*plugin
	// markets maps the name of each marketplace to those of its plugins.
	markets map[string][]string
	// pluginNames are all that manifests name, and shipped those whose files are in this repository.
	pluginNames, shipped map[string]bool
	hasBrokenManifest    bool
	// manualOnly holds the names that only manual-only skills have.
	manualOnly map[string]*skill.Skill
	bySlug     map[string][]*skill.Skill
	// slugs are those that a wrong name is compared with. A huge library has none, since each comparison reads them all.
	slugs []string
	// family is the prefix that nearly all slugs have, if any.
	family string
	// skillParents are the folders that hold skills' folders.
	skillParents map[string]bool
	// folderNames are the names of the folders above skills, such as categories.
	folderNames map[string]bool
	// prompts maps the names of agents and commands to their files.
	prompts map[string][]string
	byBase  func() map[string][]string
	// anchors remembers the headings of files, and authoring which skills are about writing skills.
	anchors, authoring sync.Map
	// cache, if set, is shared with other runs. isBase says that the next is of a change to this state.
	cache    *cache.Cache
	isBase   bool
	indexKey func() [sha256.Size]byte
}

type plugin struct{ name, dir string }

func newTree(lib *skill.Library, catalogues *catalogue.Set) *Tree {
	t := &Tree{
		lib: lib, folders: map[string]bool{}, sites: map[string]bool{}, hidden: map[string]bool{}, plugins: map[string]*plugin{}, markets: map[string][]string{}, pluginNames: map[string]bool{},
		shipped: map[string]bool{}, manualOnly: map[string]*skill.Skill{}, folderNames: map[string]bool{},
		bySlug: map[string][]*skill.Skill{}, skillParents: map[string]bool{}, prompts: map[string][]string{},
	}
	t.byBase, t.indexKey = sync.OnceValue(t.indexBases), sync.OnceValue(t.hashIndex)
	for _, entry := range lib.Hidden {
		t.hidden[path.Dir(entry)] = true
	}
	var inSkills int
	for _, s := range lib.Skills {
		t.bySlug[s.Slug], t.skillParents[path.Dir(s.Dir)] = append(t.bySlug[s.Slug], s), true
		inSkills += len(s.Files)
		for part := range strings.SplitSeq(s.Dir, "/") {
			t.folderNames[part] = true
		}
	}
	if len(t.bySlug) <= maxSearched {
		t.slugs = slices.Sorted(maps.Keys(t.bySlug))
	}
	for slug, same := range t.bySlug {
		if !slices.ContainsFunc(same, func(s *skill.Skill) bool { return s.ManualOnly() == nil }) {
			t.manualOnly[slug] = same[0].Main
		}
	}
	t.family = familyPrefix(t.slugs)
	t.indexPlugins(catalogues)
	for _, file := range lib.Files() {
		for name := file.Path; !t.folders[name]; name = path.Dir(name) {
			if slices.Contains(siteFiles, path.Base(name)) {
				t.sites[path.Dir(name)] = true
			}
			if name != file.Path {
				t.folders[name] = true
			}
		}
		if name := file.Path; (strings.Contains(name, "agents/") || strings.Contains(name, "commands/")) && t.promptKind(name) != "" {
			stem, _, _ := strings.Cut(path.Base(name), ".")
			t.prompts[stem] = append(t.prompts[stem], name)
			inSkills++
		}
	}
	const libraryShare = 4 // One file in so many, at least, is in a skill or is an agent or a command.
	t.isLibrary = inSkills*libraryShare >= len(lib.Files())
	return t
}

// indexPlugins takes only names from the catalogues. What is wrong with one is for other rules to say.
func (t *Tree) indexPlugins(set *catalogue.Set) {
	for _, file := range set.Files {
		t.hasBrokenManifest = t.hasBrokenManifest || file.Root == nil
		name := file.Get("name").String()
		if !file.IsCatalogue && name != "" {
			t.pluginNames[name], t.shipped[name] = true, true
		}
		for _, entry := range file.Entries {
			t.pluginNames[entry.Name], t.markets[name] = true, append(t.markets[name], entry.Name)
		}
	}
	for _, p := range set.Plugins {
		if t.shipped[p.Name()] = true; t.plugins[p.Dir] == nil || p.Format == catalogue.Claude {
			t.plugins[p.Dir] = &plugin{p.Name(), p.Dir}
		}
	}
	delete(t.pluginNames, "")
}

// pluginAt is the innermost plugin that holds a file, or nil.
func (t *Tree) pluginAt(name string) *plugin {
	for slash := strings.LastIndexByte(name, '/'); slash > 0; slash = strings.LastIndexByte(name[:slash], '/') {
		if p := t.plugins[name[:slash]]; p != nil {
			return p
		}
	}
	return t.plugins["."]
}

func (t *Tree) indexBases() map[string][]string {
	byBase := make(map[string][]string, len(t.lib.Files()))
	for _, file := range t.lib.Files() {
		byBase[path.Base(file.Path)] = append(byBase[path.Base(file.Path)], file.Path)
	}
	return byBase
}

// exists also accepts what cannot be known, such as a path in a submodule.
func (t *Tree) exists(name string) bool {
	if t.lib.File(name) != nil || t.folders[name] {
		return true
	}
	if !t.isBehindLink(name) {
		return false
	}
	presence, _ := t.lib.Lookup(name)
	return presence == skill.Present || presence == skill.Unknown
}

// isBehindLink reports whether a path passes through a link, a submodule or installed packages. Few do, and only they need the slower look-up.
func (t *Tree) isBehindLink(name string) bool {
	for dir := name; ; {
		slash := strings.LastIndexByte(dir, '/')
		if slash < 0 {
			return false
		}
		if dir = dir[:slash]; t.folders[dir] {
			return false
		} else if t.lib.File(dir) != nil || strings.HasSuffix(dir, "node_modules") {
			return true
		}
	}
}

// hasSkill reports whether a name is a skill's, checked or not.
func (t *Tree) hasSkill(name string) bool {
	return len(t.bySlug[name]) > 0 || len(t.lib.Find(name)) > 0 || t.lib.Unseen(name)
}

// hasName reports whether a name is that of a skill, an agent or a command.
func (t *Tree) hasName(name string) bool { return len(t.prompts[name]) > 0 || t.hasSkill(name) }

// headings are the anchors of one file.
type headings struct {
	list []document.Anchor
	keys map[string]bool
}

// headingsOf is nil for a file that is not Markdown, is no concern of skills, or cannot be read.
func (t *Tree) headingsOf(name string) *headings {
	stored, found := t.anchors.Load(name)
	if !found {
		stored, _ = t.anchors.LoadOrStore(name, sync.OnceValue(func() *headings {
			file := t.lib.Target(name)
			if file == nil || !document.IsMarkdown(name) {
				return nil
			}
			// Only skills and pages have been downloaded.
			if _, isPage := t.page(file); !isPage && t.lib.Owner(name) == nil {
				return nil
			}
			content, err := file.Read()
			if err != nil || len(content) > document.MaxFileBytes {
				return nil
			}
			return newHeadings(string(content))
		}))
	}
	read, _ := stored.(func() *headings) // Nothing else is stored.
	return read()
}

func newHeadings(text string) *headings {
	h := &headings{document.Anchors(strings.TrimPrefix(text, "\uFEFF")), map[string]bool{}}
	for _, anchor := range h.list {
		h.keys[document.AnchorKey(anchor.Fragment)] = true
	}
	return h
}

// has allows for the number that tells repeated headings apart, and for the fragments that browsers and GitHub supply.
func (h *headings) has(fragment string) bool {
	key := document.AnchorKey(fragment)
	return key == "" || h.keys[key] || h.keys[document.AnchorKey(repeatNumber.ReplaceAllString(fragment, ""))] ||
		slices.Contains([]string{"top", "readme"}, key) || lineFragment.MatchString(fragment)
}
