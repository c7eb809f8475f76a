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

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/parallel"
	"github.com/skillsteward/skillsteward/internal/progress"
)

// maxSkills is the most skills that a library may have.
const maxSkills = 100_000

// Library is every skill in a file tree.
type Library struct {
	// Skills are in order of path.
	Skills []*Skill
	// Skipped is what could not be read.
	Skipped []Skipped
	// Hidden are the entry files that are out of sight: in test folders, or excluded.
	Hidden []string
	// TestData are those of Hidden that no configuration excludes: test data, and installed packages.
	TestData []string
	// SkillLinks are the symbolic links that stand for an entry file, a skill's folder or a folder of skills.
	SkillLinks []string

	tree     *tree
	owner    string
	byPath   map[string]*Skill
	byDir    map[string]*Skill
	byName   map[scopedName][]*Skill
	excluded map[string]bool
	// skillPaths are the entry files, checked or not, and every folder above them.
	skillPaths   map[string]bool
	ignoredLinks map[string]bool
	// dependencyKeys are read like depends_on.
	dependencyKeys []string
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
	// Complete lists node_modules too, so that no change escapes a comparison.
	Complete bool
	// Reuse is another state of the same tree. Files that it shares are not parsed again.
	Reuse *Library
}

// Load finds and parses the skills in a tree. A skill that cannot be read is in Skipped, and is no error.
func Load(ctx context.Context, fsys fs.FS, options Options) (*Library, error) {
	l := &Library{
		tree: newTree(fsys), owner: options.Owner, dependencyKeys: options.DependencyKeys,
		byPath: map[string]*Skill{}, byDir: map[string]*Skill{}, excluded: map[string]bool{},
	}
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
	if err := parallel.Each(ctx, len(candidates), func(i int) {
		failures[i] = l.read(candidates[i], options)
		stage.Step()
	}); err != nil {
		return nil, err
	}
	for i, s := range candidates {
		if failures[i] != nil {
			l.skip(s.Files[0].Path, failures[i])
			// It exists, so its dependents are not at fault.
			l.excluded[s.Slug] = true
		} else if isSkill(s) {
			l.Skills = append(l.Skills, s)
		}
	}
	l.index()
	l.assignFiles()
	if err := l.followLinks(ctx); err != nil {
		return nil, err
	}
	l.groupMirrors()
	l.label()
	return l, l.link(ctx, options.Reuse)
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
		wanted[s.Files[0].Path], wanted[s.place()] = true, true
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
	previous := options.Reuse.At(s.Files[0].Path)
	if previous == nil {
		previous = &Skill{}
	}
	if s.Document, err = l.parse(s.Files[0], document.Parse, options.Reuse, previous.Document); err != nil {
		return err
	}
	if s.Document == previous.Document {
		s.mentions = previous.mentions
	} else {
		s.mentions = s.findMentions()
	}
	if s.Layout == ContractOnly {
		s.Contract = s.Document
	}
	if s.Layout == Folder {
		if s.Contract, err = l.parse(l.optional(path.Join(s.Dir, contractName)), document.Parse, options.Reuse, previous.Contract); err != nil {
			return err
		}
		if s.Policy, err = l.parse(l.optional(path.Join(s.Dir, policyName)), document.ParseYAML, options.Reuse, previous.Policy); err != nil {
			return err
		}
		if s.Dir == "." {
			s.Slug = cmp.Or(s.Front.Get("name").String(), options.FolderName, "skill")
		}
	}
	s.meta = s.findMetaMark()
	return nil
}

// optional finds a file that a skill can do without, through any links. A broken link is reported with the skill's other files.
func (l *Library) optional(name string) *File {
	if target := l.Target(name); target != nil {
		return target.as(name)
	}
	return nil
}

func (l *Library) parse(file *File, parse func(string, []byte) *document.Document, reuse *Library, previous *document.Document) (*document.Document, error) {
	if file == nil {
		return nil, nil
	}
	target := l.Target(file.Path)
	if previous != nil && target.Same(reuse.Target(file.Path)) {
		return previous, nil
	}
	if target == nil || !target.Mode.IsRegular() {
		return nil, lang.Errorf("%s is not a file, or is a link that loops, is broken or leaves the repository; replace it with the file itself",
			"%s 不是普通文件，或是循环、失效、指向仓库之外的链接；请换成文件本身", path.Base(file.Path))
	}
	var doc *document.Document
	err := target.Peek(func(content []byte) { doc = parse(file.Path, content) })
	return doc, err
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
	for ; ; name = path.Dir(name) {
		if s := l.byDir[name]; s != nil || name == "." || name == "/" {
			return s
		}
	}
}

// Unseen reports whether a skill with this slug exists but was excluded or could not be read.
func (l *Library) Unseen(slug string) bool { return l.excluded[path.Base(slug)] }
