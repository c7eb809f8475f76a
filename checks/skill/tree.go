package skill

import (
	"context"
	"io/fs"
	"path"
	"strings"
	"sync"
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
	fsys    fs.FS
	ordered []*File
	files   map[string]*File
	dirs    map[string]bool
	// folded maps lower-case paths to real ones.
	folded func() map[string]string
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
	t := &tree{fsys: fsys, files: map[string]*File{}, dirs: map[string]bool{}}
	t.folded = sync.OnceValue(t.foldPaths)
	return t
}

// follow resolves the symbolic links in a path. It fails if they loop or leave the tree.
func (t *tree) follow(name string) (string, bool) {
	const maxLinks = 16
	for range maxLinks {
		link, rest := t.firstLink(name)
		if link == "" {
			return name, true
		}
		target, err := fs.ReadLink(t.fsys, link)
		name = path.Join(path.Dir(link), target, rest)
		if err != nil || path.IsAbs(target) || !fs.ValidPath(name) {
			return "", false
		}
	}
	return "", false
}

func (t *tree) firstLink(name string) (link, rest string) {
	for prefix := name; prefix != "." && prefix != "/" && !t.dirs[prefix]; prefix = path.Dir(prefix) {
		if file := t.files[prefix]; file != nil && file.Mode&fs.ModeSymlink != 0 {
			return prefix, name[len(prefix):]
		}
	}
	return "", ""
}

// Presence says whether a path exists.
type Presence int

// The answers of Library.Lookup.
const (
	Absent    Presence = iota
	Present            // as a file or folder
	OtherCase          // only with other capitals
	Unknown            // it lies in a submodule, or behind a link that cannot be followed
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
