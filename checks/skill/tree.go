package skill

import (
	"context"
	"crypto/sha256"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/skillsteward/skillsteward/internal/document"
)

// gitTree is what a tree from git can tell without reading a file.
type gitTree interface {
	Blob(name string) (id string, executable bool)
}

// prefetcher is a tree that would otherwise download its files one at a time.
type prefetcher interface {
	Prefetch(ctx context.Context, names []string) error
}

// File is a file in a library's tree.
type File struct {
	Path string
	// Mode has only the type bits: a regular file, a symbolic link, or something else such as a submodule.
	Mode fs.FileMode

	tree   *tree
	digest atomic.Pointer[[sha256.Size]byte]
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

// Read returns a regular file's content, cut off just past MaxFileBytes.
func (f *File) Read() ([]byte, error) { return f.readInto(nil) }

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Peek is Read for a caller that keeps none of the bytes, so that one buffer serves many files.
func (f *File) Peek(look func(content []byte)) error {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	content, err := f.readInto(*buffer)
	if err == nil {
		*buffer = content
		look(content)
	}
	return err
}

func (f *File) readInto(buffer []byte) ([]byte, error) {
	file, err := f.tree.fsys.Open(f.Path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	size := int(min(info.Size(), document.MaxFileBytes+1))
	content := slices.Grow(buffer[:0], size)[:size]
	if _, err := io.ReadFull(file, content); err != nil {
		return nil, err
	}
	if len(content) <= document.MaxFileBytes && f.digest.Load() == nil {
		hash := newTextHash()
		_, _ = hash.Write(content)
		f.digest.Store(hash.sum())
	}
	return content, nil
}

// blob is the file's id in git, or empty.
func (f *File) blob() string {
	if git, ok := f.tree.fsys.(gitTree); ok {
		id, _ := git.Blob(f.Path)
		return id
	}
	return ""
}

// executable reports whether the file has its executable bit set.
func (f *File) executable() bool {
	if git, ok := f.tree.fsys.(gitTree); ok {
		if id, executable := git.Blob(f.Path); id != "" {
			return executable
		}
	}
	info, err := fs.Lstat(f.tree.fsys, f.Path)
	return err == nil && f.Mode.IsRegular() && info.Mode()&0o100 != 0
}

// Same reports whether two files have one content and mode. A file that cannot be read equals nothing.
func (f *File) Same(other *File) bool {
	if f == nil || other == nil || f.Mode != other.Mode || f.executable() != other.executable() {
		return false
	}
	if a, b := f.blob(), other.blob(); a != "" && b != "" {
		return a == b
	}
	a, errA := f.contentDigest()
	b, errB := other.contentDigest()
	return errA == nil && errB == nil && *a == *b
}
