package skill

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// hostFolders tells from a skill's place who reads it.
type hostFolders struct {
	*Library
	slugs map[string]int
	// ports are plain folders such as codex/, which hold one host's edition of the library.
	ports map[string]bool
	// linksTo lists, for a file or folder, the links among the skills that lead to it.
	linksTo map[string][]string
	// programs are the folders that directly hold source code.
	programs map[string]bool
	// readers spares asking the table once for each skill of a folder.
	readers map[string]*Audience
}

func (l *Library) newHostFolders() *hostFolders {
	f := &hostFolders{Library: l, slugs: map[string]int{}, linksTo: map[string][]string{}, programs: map[string]bool{}, readers: map[string]*Audience{}}
	for _, s := range l.Skills {
		f.slugs[s.Slug]++
	}
	f.ports = l.findPorts(f.slugs)
	for _, name := range l.SkillLinks {
		if target, state := l.tree.resolve(name); state == LinkResolves {
			f.linksTo[target] = append(f.linksTo[target], name)
		}
	}
	for _, file := range l.tree.ordered {
		if dir := path.Dir(file.Path); path.Base(dir) == rootName && isModule(file.Path) {
			f.programs[dir] = true
		}
	}
	return f
}

// findPorts needs more than a host's name, which a category or a plugin about that host has too:
// the folder must repeat a skill from elsewhere, or have a sibling for another host.
func (l *Library) findPorts(slugs map[string]int) map[string]bool {
	ports, siblings := map[string]bool{}, map[string]int{}
	for _, s := range l.Skills {
		for dir := path.Dir(s.location()); dir != "."; dir = path.Dir(dir) {
			if _, isAgent := portOf(dir); isAgent {
				if _, seen := ports[dir]; !seen && !strings.Contains("/"+dir, "/"+rootName+"/") {
					siblings[path.Dir(dir)]++
				}
				ports[dir] = ports[dir] || slugs[s.Slug] > 1
			}
		}
	}
	for dir := range ports {
		ports[dir] = ports[dir] || siblings[path.Dir(dir)] > 1 && path.Base(path.Dir(dir)) != "plugins"
	}
	return ports
}

func portOf(dir string) ([]host.ID, bool) {
	return host.Named(strings.TrimPrefix(strings.TrimSuffix(path.Base(dir), "-skills"), "skills-"))
}

// rootOf makes a host's edition a root of its own, so that its skills mirror the others and refer to each other.
func (f *hostFolders) rootOf(s *Skill) string {
	for dir := path.Dir(s.location()); dir != s.Root && dir != "."; dir = path.Dir(dir) {
		if f.ports[dir] {
			return dir
		}
	}
	return s.Root
}

// audience is nil if the skill's place says nothing.
func (f *hostFolders) audience(s *Skill) *Audience {
	a := f.readersOf(path.Dir(s.location()))
	if a == nil && strings.HasPrefix(s.Dir, "docs/") && s.FolderLanguage() != "" && f.slugs[s.Slug] > 1 {
		a = new(audienceOf(lang.T("it is a translation in `docs`, where no host looks", "它是 `docs` 中的译文，没有宿主会读取那里")))
	}
	for name := s.Path; name != "." && a != nil; name = path.Dir(name) {
		for _, link := range f.linksTo[name] {
			other := f.readersOf(strings.TrimSuffix(link, "/"+EntryName))
			if other == nil || a.Untabled {
				return nil
			}
			a = new(audienceOf(lang.T("it is in their folders, itself or through a link", "它本身或指向它的链接位于这些宿主的目录中"), slices.Concat(a.IDs, other.IDs)...))
		}
	}
	return a
}

// readersOf gives the hosts of the skills in a folder, or nil. The nearest folder that says anything decides.
func (f *hostFolders) readersOf(dir string) *Audience {
	if dir == "." {
		return nil
	}
	a, known := f.readers[dir]
	if !known {
		if a = f.ownReaders(dir); a == nil {
			a = f.readersOf(path.Dir(dir))
		}
		f.readers[dir] = a
	}
	return a
}

func (f *hostFolders) ownReaders(dir string) *Audience {
	reason := lang.T("it is in %s", "它位于 %s", plain.Code(dir))
	parent, name := path.Dir(dir), path.Base(dir)
	if name == rootName || name == "skill" {
		agent := path.Base(parent)
		if path.Base(path.Dir(parent)) == ".config" {
			agent = ".config/" + agent
		}
		owners, isAgent := host.Named(strings.TrimPrefix(path.Base(agent), "."))
		if readers := host.Reading(agent + "/" + name); len(readers) > 0 || isAgent && agent[0] == '.' {
			return f.hostFolder(reason, owners, readers)
		}
	}
	if f.ports[dir] {
		ids, _ := portOf(dir)
		return new(audienceOf(reason, ids...))
	}
	if f.isBundle(dir) {
		return new(audienceOf(lang.T("it is part of the program in %s", "它是 %s 中程序的一部分", plain.Code(parent))))
	}
	return nil
}

// hostFolder is the audience of a folder such as .claude/skills. A folder that is named for no host, as .agents is, has no guests.
func (f *hostFolders) hostFolder(reason lang.Text, owners []host.ID, readers []*host.Host) *Audience {
	ids := slices.Clone(owners)
	for _, h := range readers {
		ids = append(ids, h.ID)
	}
	a := audienceOf(reason, ids...)
	if len(owners) == 0 {
		return &a
	}
	if f.File(".github/copilot-instructions.md") != nil {
		copilot, _ := host.Named("copilot")
		owners = append(owners, copilot...)
	}
	a.Guests = slices.DeleteFunc(slices.Clone(a.IDs), func(id host.ID) bool { return slices.Contains(owners, id) })
	return &a
}

// isBundle reports whether a folder of skills is a package of a program, which then loads them itself.
func (f *hostFolders) isBundle(dir string) bool {
	parent, name := path.Dir(dir), path.Base(dir)
	if owner := f.Owner(parent); parent == "." || owner != nil && owner.Dir != "." {
		return false
	}
	kind := strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", "")
	builtIn := kind == "builtinskills" || kind == "bundledskills" || (kind == "builtin" || kind == "bundled") && path.Base(parent) == rootName && parent != rootName
	return builtIn || f.programs[dir] || name == rootName && f.File(path.Join(parent, "__init__.py")) != nil
}

// isModule reports whether a file is a part of a program, and not a script that someone keeps beside the skills.
func isModule(name string) bool {
	base := path.Base(name)
	return slices.Contains([]string{"__init__.py", "index.ts", "mod.rs", "loader.py", "loader.ts", "loader.go"}, base)
}
