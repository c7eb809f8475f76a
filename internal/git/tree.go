package git

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// Tree is the files of a commit. It follows symbolic links that stay inside it,
// lists a submodule as an empty irregular file, and is safe for concurrent use.
type Tree struct {
	ctx     context.Context // kept because the methods of fs.FS take none
	repo    *Repo
	sources []string // the commits or trees that hold every blob; none for an excerpt
	nodes   map[string]*node

	prefetcher *prefetcher
}

var (
	_ fs.ReadDirFS  = (*Tree)(nil)
	_ fs.ReadLinkFS = (*Tree)(nil)
	_ fs.StatFS     = (*Tree)(nil)
)

// entry is a file as git lists it.
type entry struct {
	mode fs.FileMode
	id   string
}

func (e entry) isBlob() bool { return e.mode&(fs.ModeDir|fs.ModeIrregular) == 0 }

// Tree lists a commit. Reading its files fails once ctx has ended.
func (r *Repo) Tree(ctx context.Context, commit string) (*Tree, error) {
	commit, err := r.commitID(ctx, commit)
	if err != nil {
		return nil, err
	}
	files, err := r.list(ctx, commit)
	if err != nil {
		return nil, err
	}
	return r.newTree(ctx, files, commit)
}

// list returns a map that is shared.
func (r *Repo) list(ctx context.Context, id string) (map[string]entry, error) {
	return r.listings.get(id, func() (map[string]entry, error) { return r.lsTree(ctx, id) })
}

// lsTree asks for no sizes, because those would fetch every blob of a partial clone.
func (r *Repo) lsTree(ctx context.Context, id string) (map[string]entry, error) {
	out, err := r.output(ctx, nil, "ls-tree", "-r", "-z", "--full-tree", id)
	if err != nil {
		return nil, err
	}
	files := make(map[string]entry, strings.Count(out, "\x00"))
	for record := range records(out) {
		fields, name := splitRecord(record) // mode, type, id
		if _, twice := files[name]; twice {
			return nil, malformed(name)
		}
		files[name] = entry{fileMode(fields[0]), fields[2]}
	}
	return files, nil
}

// splitRecord takes apart "FIELD FIELD ...\tPATH". Absent fields are empty.
func splitRecord(record string) (fields [4]string, name string) {
	header, name, _ := strings.Cut(record, "\t")
	for i := range fields {
		fields[i], header, _ = strings.Cut(header, " ")
	}
	return fields, name
}

func fileMode(octal string) fs.FileMode {
	switch octal {
	case "100755":
		return 0o755
	case "120000":
		return fs.ModeSymlink | 0o777
	case "160000":
		return fs.ModeIrregular
	}
	return 0o644
}

func malformed(name string) error {
	return lang.Errorf(
		"the commit holds the path %q, which git could not check out; `git fsck` says more",
		"该提交含有 git 无法检出的路径 %q；详情请运行 `git fsck`", name)
}

func (r *Repo) newTree(ctx context.Context, files map[string]entry, sources ...string) (*Tree, error) {
	t := &Tree{ctx: ctx, repo: r, sources: sources, nodes: make(map[string]*node, len(files))}
	t.prefetcher = &prefetcher{trees: []*Tree{t}}
	folder := entry{mode: fs.ModeDir | 0o755}
	t.nodes["."] = &node{tree: t, name: ".", entry: folder}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		// A name that is not UTF-8 stays listed, as on disk, and fails when opened.
		if name == "." || !fs.ValidPath(strings.ToValidUTF8(name, "?")) {
			return nil, malformed(name)
		}
		child := &node{tree: t, name: path.Base(name), entry: files[name]}
		t.nodes[name] = child
		for dir, known := name, false; !known; {
			dir = path.Dir(dir)
			var parent *node
			if parent, known = t.nodes[dir]; !known {
				parent = &node{tree: t, name: path.Base(dir), entry: folder}
				t.nodes[dir] = parent
			}
			if !parent.IsDir() {
				return nil, malformed(name)
			}
			parent.children = append(parent.children, child)
			child = parent
		}
	}
	for _, n := range t.nodes {
		slices.SortFunc(n.children, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	}
	return t, nil
}

// Blob returns the object id of a file or link, which is equal where the
// contents are, or the commit of a submodule. It is empty for any other name.
func (t *Tree) Blob(name string) (id string, executable bool) {
	n, ok := t.nodes[name]
	if !ok {
		return "", false
	}
	return n.id, n.mode == 0o755
}

// Open implements [fs.FS].
func (t *Tree) Open(name string) (fs.File, error) {
	n, err := t.find(name, true)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	info := fileInfo{name: path.Base(name), mode: n.mode}
	switch {
	case n.IsDir():
		return &openFolder{info: info, unread: n.children}, nil
	case !n.isBlob():
		return &openFile{info, io.NopCloser(strings.NewReader(""))}, nil
	}
	if content, ok := t.repo.checkedOut(name, n.id); ok && t.ctx.Err() == nil {
		info.size = int64(len(content))
		return &openFile{info, io.NopCloser(bytes.NewReader(content))}, nil
	}
	var contents io.ReadCloser
	if contents, info.size, err = t.repo.objects.open(t.ctx, n.id); err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return &openFile{info, contents}, nil
}

// ReadDir implements [fs.ReadDirFS] without reading any blob.
func (t *Tree) ReadDir(name string) ([]fs.DirEntry, error) {
	n, err := t.find(name, true)
	if err == nil && !n.IsDir() {
		err = errNotFolder
	}
	if err != nil {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: err}
	}
	return slices.Clone(n.children), nil
}

// Stat implements [fs.StatFS]. A file's size is in its blob, so a partial
// clone fetches that unless [Tree.Prefetch] has.
func (t *Tree) Stat(name string) (fs.FileInfo, error) {
	return t.stat("stat", name, true)
}

// Lstat implements [fs.ReadLinkFS].
func (t *Tree) Lstat(name string) (fs.FileInfo, error) {
	return t.stat("lstat", name, false)
}

// ReadLink implements [fs.ReadLinkFS].
func (t *Tree) ReadLink(name string) (string, error) {
	var target string
	n, err := t.find(name, false)
	if err == nil {
		target, err = n.target()
	}
	if err != nil {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: err}
	}
	return target, nil
}

func (t *Tree) stat(op, name string, follow bool) (fs.FileInfo, error) {
	var info fs.FileInfo
	n, err := t.find(name, follow)
	if err == nil {
		info, err = n.infoAs(path.Base(name))
	}
	if err != nil {
		return nil, &fs.PathError{Op: op, Path: name, Err: err}
	}
	return info, nil
}

// find walks a path as a kernel would. A link at its end is followed only if asked.
func (t *Tree) find(name string, follow bool) (*node, error) {
	const maxLinks = 40 // as on Linux
	if !fs.ValidPath(name) {
		return nil, fs.ErrInvalid
	}
	if n, ok := t.nodes[name]; ok && n.Type() != fs.ModeSymlink {
		return n, nil
	}
	at, rest := ".", strings.Split(name, "/")
	for links := 0; len(rest) > 0; {
		next := path.Join(at, rest[0])
		rest = rest[1:]
		n, ok := t.nodes[next]
		if !ok || !t.nodes[at].IsDir() {
			return nil, fs.ErrNotExist
		}
		if n.Type() != fs.ModeSymlink || len(rest) == 0 && !follow {
			at = next
			continue
		}
		if links++; links > maxLinks {
			return nil, errLinkLoop
		}
		target, err := n.target()
		if err != nil {
			return nil, err
		}
		if target == "" || path.IsAbs(target) {
			return nil, fs.ErrNotExist
		}
		rest = append(strings.Split(target, "/"), rest...)
	}
	return t.nodes[at], nil
}
