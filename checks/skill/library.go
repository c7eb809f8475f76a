package skill

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/parallel"
	"github.com/skillsteward/skillsteward/internal/progress"
)

// maxSkills is the most skills that a library may have.
const maxSkills = 100_000

// NoSkills is the reason given when there is nothing to check.
var NoSkills = lang.T("no skills found; a skill is a folder with SKILL.md, skills/NAME.md or skills/NAME/contract.md",
	"没有找到技能；技能是含有 SKILL.md 的目录，或 skills/NAME.md、skills/NAME/contract.md")

// Library is every skill in a file tree.
type Library struct {
	// Skills are in order of path.
	Skills []*Skill
	// Skipped is what could not be read.
	Skipped []Skipped
	// Hidden are the entry files that are out of sight: in test folders, or excluded.
	Hidden []string
	// TestData are those of Hidden that no configuration excludes: test data, samples, blanks and installed packages.
	TestData []string
	// SkillLinks are the symbolic links that stand for an entry file, a skill's folder or a folder of skills.
	SkillLinks []string

	tree      *tree
	cache     *cache.Cache
	owner     string
	topIsRoot bool
	byPath    map[string]*Skill
	byDir     map[string]*Skill
	byName    map[scopedName][]*Skill
	excluded  map[string]bool
	// skillPaths are the entry files, checked or not, and every folder above them.
	skillPaths   map[string]bool
	ignoredLinks map[string]bool
	// foreign says, of each file and folder at the top of the tree, that a skill there does not own it.
	foreign map[string]bool
	// dependencyKeys are read like depends_on.
	dependencyKeys []string
	catalogues     func() (*catalogue.Set, error)
}

// Skipped is a path that could not be read.
type Skipped struct {
	Path  string
	Cause error
}

// Options adjust how a library is loaded. The zero value serves.
type Options struct {
	// FolderName is the name of the folder that the tree is.
	FolderName string
	// Owner is the account that the repository belongs to, so that @owner/slug is local.
	Owner string
	// Paths were named by the user, so they are searched even below a test folder.
	Paths []string
	// Excluded leaves entry files out.
	Excluded func(path string) bool
	// DependencyKeys are read like depends_on.
	DependencyKeys []string
	// Hosts are the configured ones. They win over what the tree says of each skill.
	Hosts []host.ID
	// FlatHost says that flat skills are for the host whose limits we know, whatever they look like.
	FlatHost bool
	// Complete lists node_modules too, so that no change escapes a comparison.
	Complete bool
	// Former is the state before a change, which tells that a missing file was a skill.
	Former *Library
	// Cache, if set, spares parsing the files that it has seen.
	Cache *cache.Cache
}

// Load finds and parses the skills in a tree. A skill that cannot be read is in Skipped, and is no error.
func Load(ctx context.Context, fsys fs.FS, options Options) (*Library, error) {
	l := &Library{
		tree: newTree(fsys), topIsRoot: options.FolderName == rootName, owner: options.Owner, cache: options.Cache, dependencyKeys: options.DependencyKeys,
		byPath: map[string]*Skill{}, byDir: map[string]*Skill{}, excluded: map[string]bool{},
	}
	l.catalogues = sync.OnceValues(func() (*catalogue.Set, error) { return l.readCatalogues(ctx) })
	f := newFinder(l, options)
	if err := f.walk(ctx); err != nil {
		return nil, lang.Errorf("cannot list the files: %v", "无法列出文件：%v", err)
	}
	if err := f.readLinks(ctx); err != nil {
		return nil, err
	}
	candidates := f.candidates()
	if len(candidates) > maxSkills {
		return nil, lang.Errorf("found %d skills, and the limit is %d; narrow them with `include` or `exclude`",
			"找到 %d 个技能，超过上限 %d；请用 `include` 或 `exclude` 缩小范围", len(candidates), maxSkills)
	}
	if err := l.prefetch(ctx, candidates); err != nil {
		return nil, err
	}
	failures := make([]error, len(candidates))
	stage := progress.Begin(ctx, lang.T("Reading skills", "正在读取技能"), len(candidates))
	parallel.All(func() {
		_ = parallel.Each(ctx, len(candidates), func(i int) { // A cancellation is reported below.
			failures[i] = l.read(candidates[i], options)
			stage.Step()
		})
	}, func() {
		if len(candidates) > 0 {
			_, _ = l.Catalogues() // findAudiences gets the result.
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for i, s := range candidates {
		if failures[i] != nil {
			l.skip(s.Files[0].Path, failures[i])
			// It exists, so its dependents are not at fault.
			l.excluded[s.Slug] = true
		} else {
			l.Skills = append(l.Skills, s)
		}
	}
	l.Skills = f.sift(l.Skills)
	l.index()
	l.assignFiles()
	if err := l.followLinks(ctx); err != nil {
		return nil, err
	}
	l.disown()
	if err := l.findAudiences(options.Hosts); err != nil {
		return nil, err
	}
	l.groupMirrors()
	l.label()
	return l, l.link(ctx, options.Former)
}

func (l *Library) skip(name string, cause error) {
	if pathError, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = pathError.Err
	}
	l.Skipped = append(l.Skipped, Skipped{name, cause})
}

func (l *Library) prefetch(ctx context.Context, skills []*Skill) error {
	if _, ok := l.tree.fsys.(prefetcher); !ok || len(skills) == 0 {
		return nil
	}
	wanted := map[string]bool{}
	for _, s := range skills {
		wanted[s.Files[0].Path], wanted[s.location()] = true, true
		for _, name := range []string{s.Files[0].Path, path.Join(s.Dir, contractName), path.Join(s.Dir, policyName)} {
			if target := l.Target(name); target != nil {
				wanted[target.Path] = true
			}
		}
	}
	var names []string
	for _, file := range l.tree.ordered {
		name := file.Path
		for name != "." && !wanted[name] {
			name = path.Dir(name)
		}
		if wanted[name] {
			names = append(names, file.Path)
		}
	}
	return l.tree.prefetch(ctx, names)
}

func (l *Library) read(s *Skill, options Options) (err error) {
	if s.Document, err = l.parse(s.Files[0].Path, document.Parse); err != nil {
		return err
	}
	s.mentions = cache.Compute(l.cache, s.Document, s.findMentions)
	if s.Layout == ContractOnly {
		s.Contract = s.Document
	}
	if s.Layout == Folder {
		if s.Contract, err = l.parseOptional(path.Join(s.Dir, contractName), document.Parse); err != nil {
			return err
		}
		if s.Policy, err = l.parseOptional(path.Join(s.Dir, policyName), document.ParseYAML); err != nil {
			return err
		}
		if s.Dir == "." {
			s.Slug = cmp.Or(s.Front.Get("name").String(), options.FolderName, "skill")
		}
	}
	s.meta = s.findMetaMark()
	return nil
}

func (l *Library) index() {
	slices.SortFunc(l.Skills, func(a, b *Skill) int { return strings.Compare(a.Path, b.Path) })
	for i, s := range l.Skills {
		s.index = i
		l.byPath[s.Path] = s
		if s.Layout != Flat {
			l.byDir[s.Dir] = s
		}
	}
	l.skillPaths = map[string]bool{}
	for _, name := range slices.AppendSeq(slices.Clone(l.Hidden), maps.Keys(l.byPath)) {
		for ; !l.skillPaths[name]; name = path.Dir(name) {
			l.skillPaths[name] = true
		}
	}
}

// At returns the skill with an entry file at a path, or nil. It accepts a nil library.
func (l *Library) At(entry string) *Skill {
	if l == nil {
		return nil
	}
	return l.byPath[entry]
}

// Owner returns the skill that a file or folder belongs to, or nil.
func (l *Library) Owner(name string) *Skill {
	if s := l.byPath[name]; s != nil {
		return s
	}
	for dir := name; dir != "." && dir != "/"; dir = path.Dir(dir) {
		if s := l.byDir[dir]; s != nil {
			return s
		}
	}
	if path.IsAbs(name) || l.isForeign(name) {
		return nil
	}
	return l.byDir["."]
}

// IsSkillsFolder reports whether the tree itself is a folder called "skills".
func (l *Library) IsSkillsFolder() bool { return l.topIsRoot }

// Unseen reports whether a skill with this slug exists but was excluded, could not be read or is not checked out.
func (l *Library) Unseen(slug string) bool {
	return l.excluded[path.Base(slug)] || l.tree.leftOut().slugs[path.Base(slug)]
}
