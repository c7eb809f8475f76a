package crossref

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// change is what a change takes away.
type change struct {
	before, now *Tree
	// skills maps each changed skill, as it was, to its change. formers maps it, as it is, to what it was.
	skills  map[*skill.Skill]*skill.Change
	formers map[*skill.Skill]*skill.Skill
	// goneParts are the names of the files and folders that are no longer where they were.
	goneParts map[string]bool
	added     []*skill.File
	// names and plugins map each name that is gone to its successor, or to "".
	names, plugins map[string]string
	madeManual     map[string]*skill.Skill
	successors     sync.Map
	// removesHeadings reports whether a file that keeps its place loses a heading.
	removesHeadings func() bool
}

func newChange(before, now *Tree, changes []*skill.Change) *change {
	c := &change{
		before: before, now: now, skills: map[*skill.Skill]*skill.Change{}, formers: map[*skill.Skill]*skill.Skill{},
		goneParts: map[string]bool{}, names: map[string]string{}, plugins: map[string]string{}, madeManual: map[string]*skill.Skill{},
	}
	c.removesHeadings = sync.OnceValue(func() bool { return slices.ContainsFunc(now.lib.Files(), c.losesHeading) })
	for _, file := range before.lib.Files() {
		for name := file.Path; name != "." && !now.exists(name); name = path.Dir(name) {
			c.goneParts[path.Base(name)] = true
		}
	}
	for _, file := range now.lib.Files() {
		if before.lib.File(file.Path) == nil {
			c.added = append(c.added, file)
		}
	}
	slices.SortFunc(changes, func(a, b *skill.Change) int { return strings.Compare(a.Skill().Path, b.Skill().Path) })
	for _, changed := range changes {
		c.noteSkill(changed)
	}
	for name, files := range before.prompts {
		if _, isSkill := c.names[name]; !isSkill && !now.hasName(name) {
			if c.names[name] = ""; now.promptKind(c.successor(files[0])) != "" {
				c.names[name], _, _ = strings.Cut(path.Base(c.successor(files[0])), ".")
			}
		}
	}
	for name := range before.pluginNames {
		// A manifest that no longer parses has lost no name.
		if !now.pluginNames[name] && !now.hasBrokenManifest {
			c.plugins[name] = c.pluginSuccessor(name)
		}
	}
	for name, s := range now.manualOnly {
		if before.hasSkill(name) && before.manualOnly[name] == nil {
			c.madeManual[name] = s
		}
	}
	return c
}

func (c *change) noteSkill(changed *skill.Change) {
	old, s := changed.Before, changed.After
	if old == nil {
		return
	}
	if s != nil {
		c.formers[s] = old
	}
	// A mirror that goes is often still generated, outside git.
	if c.skills[old] = changed; s == nil && old.IsMirror() {
		return
	}
	for _, name := range []string{old.Name(), old.Slug} {
		switch {
		case c.now.hasName(name) || c.names[name] != "":
		case s == nil:
			c.names[name] = ""
		case name == old.Name() && s.Name() != name:
			c.names[name] = s.Name()
		default:
			c.names[name] = s.Slug
		}
	}
}

func (c *change) pluginSuccessor(name string) (successor string) {
	for dir, old := range c.before.plugins {
		if old.name != name {
			continue
		}
		if c.now.plugins[dir] == nil {
			dir = c.successor(dir)
		}
		if p := c.now.plugins[dir]; p != nil && !c.before.pluginNames[p.name] {
			successor = max(successor, p.name)
		}
	}
	return successor
}

func (c *change) losesHeading(file *skill.File) bool {
	if !document.IsMarkdown(file.Path) || !c.edits(file) {
		return false
	}
	was, is := c.before.headingsOf(file.Path), c.now.headingsOf(file.Path)
	return was != nil && is != nil && slices.ContainsFunc(was.list, func(a document.Anchor) bool { return !is.keys[document.AnchorKey(a.Fragment)] })
}

func (c *change) removesFiles() bool { return len(c.goneParts) > 0 }

// edits reports whether a change, which may be nil, alters a file that was there.
func (c *change) edits(file *skill.File) bool {
	return c != nil && c.before.lib.File(file.Path) != nil && !file.Same(c.before.lib.File(file.Path))
}

// formerPage is the page as it was before the change, which may be nil.
func (c *change) formerPage(page Page) (Page, bool) {
	if c == nil {
		return Page{}, false
	}
	name := page.Path
	if old := c.formers[page.Skill]; old != nil && page.Role == Entry {
		name = old.Path
	} else if old != nil {
		name = path.Join(old.Dir, page.Skill.Relative(name))
	}
	file := c.before.lib.File(name)
	if file == nil && c.removesFiles() {
		// It may have moved with its name.
		moved := slices.DeleteFunc(c.before.elsewhere(page, name), func(old string) bool { return c.now.exists(old) || c.successor(old) != page.Path })
		if len(moved) > 0 {
			file = c.before.lib.File(moved[0])
		}
	}
	if file == nil {
		return Page{}, false
	}
	former, ok := c.before.page(file)
	return former, ok || former.isTooling()
}

// successor is where a file or folder went, or empty if it is gone or that cannot be told.
func (c *change) successor(old string) string {
	if c.now.exists(old) {
		return old
	}
	known, found := c.successors.Load(old)
	if !found {
		known, _ = c.successors.LoadOrStore(old, c.findSuccessor(old))
	}
	name, _ := known.(string) // Nothing else is stored.
	return name
}

func (c *change) findSuccessor(old string) string {
	if changed := c.skills[c.before.lib.Owner(old)]; changed != nil && changed.After != nil {
		if old == changed.Before.Path {
			return changed.After.Path
		}
		if name := path.Join(changed.After.Dir, relative(changed.Before.Dir, old)); c.now.exists(name) {
			return name
		}
	}
	file := c.before.lib.File(old)
	if file == nil {
		return c.folderSuccessor(old)
	}
	sameName := func(other *skill.File) bool {
		return path.Base(other.Path) == path.Base(old) && !isCommonName(path.Base(old))
	}
	for _, isSame := range []func(*skill.File) bool{file.Same, sameName} {
		var best []string
		for _, other := range c.added[:min(len(c.added), maxSearched)] {
			if !isSame(other) {
				continue
			}
			// Mirrors move together, and each goes to the place nearest its own.
			if len(best) == 0 || sharedPrefix(other.Path, old) > sharedPrefix(best[0], old) {
				best = []string{other.Path}
			} else if sharedPrefix(other.Path, old) == sharedPrefix(best[0], old) {
				best = append(best, other.Path)
			}
		}
		if len(best) == 1 {
			return best[0]
		}
	}
	return ""
}

// folderSuccessor follows the first few files of a folder, which must agree.
func (c *change) folderSuccessor(old string) (successor string) {
	const enough = 5
	var followed int
	for _, file := range c.before.lib.Files() {
		inside, isInside := strings.CutPrefix(file.Path, old+"/")
		if !isInside {
			continue
		}
		if dir, kept := strings.CutSuffix(c.successor(file.Path), "/"+inside); kept && successor != "" && dir != successor {
			return ""
		} else if kept {
			successor = dir
		}
		if followed++; followed == enough {
			break
		}
	}
	return successor
}
