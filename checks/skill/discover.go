package skill

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/internal/lang"
)

const (
	rootName     = "skills"
	contractName = "contract.md"
	policyName   = "agents/openai.yaml"
)

// finder lists a tree and picks out the files that may be skills.
type finder struct {
	*Library
	options Options
	// entries maps a folder to its SKILL.md, in any letter case.
	entries map[string]*File
	// hasCode, linkedIn and peers are the evidence that tells test data from skills.
	hasCode, linkedIn map[string]bool
	peers             func() map[[2]string]map[string]bool
}

func newFinder(l *Library, options Options) *finder {
	f := &finder{Library: l, options: options, entries: map[string]*File{}, hasCode: map[string]bool{}, linkedIn: map[string]bool{}}
	f.peers = sync.OnceValue(f.findPeers)
	return f
}

func (f *finder) addFile(name string, entry fs.DirEntry) {
	if entry.Name() == ".git" {
		return
	}
	file := &File{Path: name, Mode: entry.Type(), tree: f.tree}
	if file.IsLink() {
		f.tree.hasLinks = true
		file.linkText = sync.OnceValues(func() (string, error) { return fs.ReadLink(file.tree.fsys, name) })
	}
	f.noteCode(name)
	f.tree.files[name] = file
	f.tree.ordered = append(f.tree.ordered, file)
	if dir := path.Dir(name); entry.Name() == EntryName || strings.EqualFold(entry.Name(), EntryName) && f.entries[dir] == nil {
		f.entries[dir] = file
	}
}

// asked reports whether a folder is, or is on the way to, one that the user named.
func (f *finder) asked(dir string) bool {
	return slices.ContainsFunc(f.options.Paths, func(name string) bool { return IsWithin(name, dir) })
}

// readLinks fetches the links of a tree that may have skills, and notes the folders that they offer to hosts.
func (f *finder) readLinks(ctx context.Context) error {
	var links []string
	mayHaveSkills := len(f.entries) > 0
	for _, file := range f.tree.ordered {
		mayHaveSkills = mayHaveSkills || f.isUnderRoot(file.Path)
		if file.IsLink() {
			links = append(links, file.Path)
		}
	}
	if !mayHaveSkills {
		return nil
	}
	if err := f.tree.prefetch(ctx, links); err != nil {
		return err
	}
	// What one link offers must not bear on the next.
	offered := map[string]bool{}
	f.ignoredLinks = map[string]bool{}
	for _, name := range links {
		f.ignoredLinks[name] = f.outOfSight(name) || f.isExcluded(path.Join(name, EntryName))
		if target, _ := f.tree.resolve(name); f.standsForFolder(name) && !f.ignoredLinks[name] {
			offered[target] = true
		}
	}
	f.linkedIn = offered
	return nil
}

// standsForFolder reports whether a path is where a skill's folder, a category or a whole root would be.
func (f *finder) standsForFolder(name string) bool {
	dir, base := path.Dir(name), path.Base(name)
	inPlace := f.isRoot(dir) && !strings.EqualFold(path.Ext(base), ".md") || path.Ext(base) == "" && f.isUnderRoot(name)
	return inPlace && base[0] != '.' && !f.insideSkill(dir) && !f.outOfSight(name)
}

func (f *finder) isExcluded(entry string) bool {
	return f.options.Excluded != nil && f.options.Excluded(entry)
}

func (f *finder) holdsSkill(dir string) bool {
	return f.entries[dir] != nil || f.isRoot(path.Dir(dir)) && f.File(path.Join(dir, contractName)) != nil
}

func (f *finder) isRoot(dir string) bool {
	return path.Base(dir) == rootName || dir == "." && f.options.FolderName == rootName
}

// insideSkill reports whether dir is, or is below, the folder of a skill other than the tree's top.
func (f *finder) insideSkill(dir string) bool {
	for ; dir != "."; dir = path.Dir(dir) {
		if entry := f.entries[dir]; entry != nil && path.Base(entry.Path) == EntryName {
			return true
		}
	}
	return false
}

// candidates returns the skills as far as paths tell. Reading them rules some out.
func (f *finder) candidates() []*Skill {
	var skills []*Skill
	for _, file := range f.tree.ordered {
		s := f.candidate(file)
		switch {
		case s == nil:
			f.noteUnreachable(file)
		case f.outOfSight(s.Dir):
			f.Hidden, f.TestData = append(f.Hidden, file.Path), append(f.TestData, file.Path)
		case f.isExcluded(file.Path):
			f.Hidden = append(f.Hidden, file.Path)
			f.excluded[s.Slug] = true
		default:
			s.Root = path.Dir(s.location())
			for s.Root != "." && path.Base(s.Root) != rootName {
				s.Root = path.Dir(s.Root)
			}
			if file.IsLink() {
				f.SkillLinks = append(f.SkillLinks, file.Path)
			}
			skills = append(skills, s)
		}
	}
	return skills
}

// noteUnreachable reports as skipped a link or submodule that stands where a skill's folder would, and cannot be entered.
func (f *finder) noteUnreachable(file *File) {
	if file.Mode.IsRegular() || !f.standsForFolder(file.Path) {
		return
	}
	_, state := f.tree.resolve(file.Path)
	reachable, isChild := file.IsLink() && state == LinkResolves, f.isRoot(path.Dir(file.Path))
	if !reachable && isChild {
		f.excluded[path.Base(file.Path)] = true
	}
	if f.isExcluded(path.Join(file.Path, EntryName)) {
		return
	}
	if file.IsLink() {
		f.SkillLinks = append(f.SkillLinks, file.Path)
	}
	// What a link leads to is checked where it is.
	if !reachable && isChild {
		f.skip(file.Path, lang.Errorf("it is a submodule, or a link that is broken or leaves the library; check what it leads to by itself, or list it under `exclude`",
			"它是子模块，或是失效、指向技能库之外的链接；请单独检查它指向的内容，或把它列入 `exclude`"))
	}
}

func (f *finder) candidate(file *File) *Skill {
	dir, name := path.Dir(file.Path), path.Base(file.Path)
	s := &Skill{Dir: dir, Slug: path.Base(dir), Files: []*File{file}}
	stem := strings.TrimSuffix(name, path.Ext(name))
	switch {
	case f.entries[dir] == file:
		if name != EntryName && f.isPage(dir) {
			return nil
		}
	case f.isMisnamedEntry(dir, name):
	case strings.EqualFold(name, contractName) && dir != "." && f.isRoot(path.Dir(dir)) && !f.insideSkill(dir) && f.entries[dir] == nil:
		s.Layout = ContractOnly
	case strings.EqualFold(path.Ext(name), ".md") && f.isRoot(dir) && !isIndexPage(stem) && !f.insideSkill(dir):
		s.Layout, s.Slug = Flat, stem
	default:
		return nil
	}
	return s
}

// misnamedEntries are what a slip, or an editor that hides extensions, makes of SKILL.md.
var misnamedEntries = []string{"SKILLS.md", "skills.md", "SKILL.md.md", "SKILL.md.txt", "SKILL.markdown"}

// isMisnamedEntry reports whether a file stands for the entry file that a folder under skills lacks.
func (f *finder) isMisnamedEntry(dir, name string) bool {
	if !slices.Contains(misnamedEntries, name) || dir == "." || !f.isRoot(path.Dir(dir)) || f.holdsSkill(dir) || f.insideSkill(dir) {
		return false
	}
	return name == misnamedEntries[slices.IndexFunc(misnamedEntries, func(other string) bool { return other == name || f.File(path.Join(dir, other)) != nil })]
}

// isPage reports whether a skill.md in dir is a page of another skill.
func (f *finder) isPage(dir string) bool {
	if dir == "." {
		return false
	}
	top := f.entries["."]
	return f.insideSkill(path.Dir(dir)) || top != nil && !strings.Contains("/"+dir, "/"+rootName+"/")
}

func isIndexPage(stem string) bool {
	stem = strings.ToLower(strings.TrimPrefix(stem, "_"))
	stem, _, _ = strings.Cut(stem, ".")
	return stem == "index" || stem == "readme" || stem == "skill" || strings.HasPrefix(stem, "readme_") || strings.HasPrefix(stem, "readme-zh")
}

// assignFiles gives each file to its nearest skill.
func (l *Library) assignFiles() {
	for _, file := range l.tree.ordered {
		if s := l.Owner(file.Path); s != nil && s.Files[0] != file && !strings.Contains("/"+s.Relative(file.Path), "/node_modules/") {
			s.Files = append(s.Files, file)
		}
	}
}
