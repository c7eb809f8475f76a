package skill

import (
	"context"
	"io/fs"
	"path"
	"strings"
	"sync"
	"sync/atomic"
)

// gitTree is what a tree from git can tell without reading a file.
type gitTree interface {
	Blob(name string) (id string, executable bool)
}

// prefetcher is a tree that would otherwise download its files one at a time.
type prefetcher interface {
	Prefetch(ctx context.Context, names []string) error
}

// tree lists a file system once, so that later questions cost no I/O.
type tree struct {
	fsys     fs.FS
	ordered  []*File
	files    map[string]*File
	dirs     map[string]bool
	hasLinks bool
	// firstFile is where each folder's files begin in ordered.
	firstFile map[string]int
	// folded maps lower-case paths to real ones.
	folded func() map[string]string
	// leftOut asks git, so it is called only for what seems missing.
	leftOut func() leftOut
	// keptBytes counts the content that files keep.
	keptBytes atomic.Int64
}

func (t *tree) foldPaths() map[string]string {
	folded := make(map[string]string, len(t.files)+len(t.dirs))
	for _, file := range t.ordered {
		for name := file.Path; name != "." && folded[strings.ToLower(name)] == ""; name = path.Dir(name) {
			folded[strings.ToLower(name)] = name
		}
	}
	return folded
}

func newTree(fsys fs.FS) *tree {
	t := &tree{fsys: fsys, files: map[string]*File{}, dirs: map[string]bool{}, firstFile: map[string]int{}}
	t.folded, t.leftOut = sync.OnceValue(t.foldPaths), sync.OnceValue(t.listLeftOut)
	return t
}

// follow resolves the symbolic links in a path, which need not exist. It fails if they loop or leave the tree.
func (t *tree) follow(name string) (string, bool) {
	if !fs.ValidPath(name) {
		return name, true
	}
	name, state := t.resolve(name)
	return name, state == LinkResolves || state == LinkDangles
}

// prefetch gets files in one request, where a partial clone would make one for each.
func (t *tree) prefetch(ctx context.Context, names []string) error {
	if source, ok := t.fsys.(prefetcher); ok && len(names) > 0 {
		return source.Prefetch(ctx, names)
	}
	return nil
}

// Presence says whether a path exists.
type Presence int

// The answers of Library.Lookup.
const (
	Absent    Presence = iota
	Present            // as a file or folder
	OtherCase          // only with other capitals
	Unknown            // it lies in a submodule, outside a sparse checkout, or behind a link that cannot be followed
)

// Lookup finds a path in the library's tree. For OtherCase it gives the real spelling.
func (l *Library) Lookup(name string) (Presence, string) {
	name, followed := l.tree.follow(name)
	if !followed {
		return Unknown, ""
	}
	if l.tree.files[name] != nil || l.tree.dirs[name] {
		return Present, name
	}
	if actual := l.tree.folded()[strings.ToLower(name)]; actual != "" {
		return OtherCase, actual
	}
	for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if file := l.tree.files[dir]; file != nil && !file.Mode.IsRegular() || path.Base(dir) == "node_modules" {
			return Unknown, ""
		}
	}
	return Absent, ""
}

// Files lists every file of the tree, in a skill or not.
func (l *Library) Files() []*File { return l.tree.ordered }

// File returns the file at a path, or nil.
func (l *Library) File(name string) *File { return l.tree.files[name] }

// Submodules lists the paths at which git has a commit of another repository, and no files. In a checkout each is an empty folder.
func (l *Library) Submodules() (names []string) {
	filled := make(map[string]bool, len(l.tree.dirs))
	for _, file := range l.tree.ordered {
		if filled[path.Dir(file.Path)] = true; file.Mode&fs.ModeIrregular != 0 {
			names = append(names, file.Path)
		}
	}
	for dir := range l.tree.dirs {
		filled[path.Dir(dir)] = true
	}
	for dir := range l.tree.dirs {
		if !filled[dir] && (&File{Path: dir, tree: l.tree}).blob() != "" {
			names = append(names, dir)
		}
	}
	return names
}
