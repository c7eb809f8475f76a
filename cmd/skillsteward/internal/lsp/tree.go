package lsp

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// tree is a listing of the library held in memory, with unsaved text laid over it, so that a
// keystroke costs no disk access. What it has not listed, it asks the disk for.
type tree struct {
	disk    fs.FS
	nodes   map[string]*node
	folders map[string][]fs.DirEntry
}

// node is a file or folder. It does not change once its tree is in use.
type node struct {
	fs.FileInfo
	// stored is the path on disk, which a move leaves as it was. It is empty for unsaved text.
	stored string
	// blob is git's id for the content, which spares the checks reading it. It may be empty.
	blob       string
	executable bool
	// text is set for the files that are kept in memory once read.
	text func() ([]byte, error)
}

// nodeInfo is a node's FileInfo with another name or size.
type nodeInfo struct {
	fs.FileInfo
	name string
	size int64
}

func (i nodeInfo) Name() string { return i.name }
func (i nodeInfo) Size() int64  { return i.size }

type gitTree interface {
	Blob(name string) (id string, executable bool)
}

// walk visits what the checks list. A folder that cannot be read is left for them to report.
func walk(ctx context.Context, disk fs.FS, dir string, visit func(dir string, infos []fs.FileInfo)) {
	entries, err := fs.ReadDir(disk, dir)
	if err != nil || ctx.Err() != nil {
		return
	}
	infos := make([]fs.FileInfo, 0, len(entries))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && entry.Name() != ".git" {
			infos = append(infos, info)
		}
	}
	visit(dir, infos)
	for _, info := range infos {
		if info.IsDir() && info.Name() != "node_modules" {
			walk(ctx, disk, path.Join(dir, info.Name()), visit)
		}
	}
}

// scan lists the disk. The text of unchanged files is reused from earlier, which may be nil.
func scan(ctx context.Context, disk fs.FS, earlier *tree) (*tree, error) {
	t := &tree{disk: disk, nodes: map[string]*node{}, folders: map[string][]fs.DirEntry{}}
	walk(ctx, disk, ".", func(dir string, infos []fs.FileInfo) {
		t.folders[dir] = make([]fs.DirEntry, len(infos))
		for i, info := range infos {
			name := path.Join(dir, info.Name())
			t.nodes[name], t.folders[dir][i] = &node{FileInfo: info, stored: name}, fs.FileInfoToDirEntry(info)
		}
	})
	for name, n := range t.nodes {
		if git, ok := disk.(gitTree); ok {
			n.blob, n.executable = git.Blob(name)
		}
		var old *node
		if earlier != nil {
			old = earlier.nodes[name]
		}
		if old != nil && isUnchanged(old, n) {
			n.text = old.text
			continue
		}
		if old != nil && old.blob == n.blob {
			// Only its line ends differ, or it was changed and put back. Either way the checks may have seen other bytes under this id.
			n.blob = ""
		}
		if n.Mode().IsRegular() && document.IsMarkdown(name) && n.Size() <= document.MaxFileBytes {
			n.text = readOnce(disk, name)
		}
	}
	return t, ctx.Err()
}

func readOnce(disk fs.FS, name string) func() ([]byte, error) {
	return sync.OnceValues(func() ([]byte, error) { return fs.ReadFile(disk, name) })
}

func isUnchanged(old, now fs.FileInfo) bool {
	return old.Mode() == now.Mode() && (old.IsDir() || old.Size() == now.Size() && old.ModTime().Equal(now.ModTime()))
}

// isCurrent reports whether the disk is still as it was scanned.
func (t *tree) isCurrent(ctx context.Context) bool {
	same, seen := true, 0
	walk(ctx, t.disk, ".", func(dir string, infos []fs.FileInfo) {
		seen += len(infos)
		for _, info := range infos {
			old := t.nodes[path.Join(dir, info.Name())]
			same = same && old != nil && isUnchanged(old, info)
		}
	})
	return same && seen == len(t.nodes)
}

func (t *tree) clone() *tree { return &tree{t.disk, maps.Clone(t.nodes), maps.Clone(t.folders)} }

// write gives a file new text, and makes it and its folders if need be. The tree must not be in use yet.
func (t *tree) write(name, text string) {
	content := []byte(text)
	info, _ := fstest.MapFS{"new": {Mode: 0o644}}.Stat("new") // It is there.
	if old := t.nodes[name]; old != nil {
		info = old.FileInfo
	}
	t.put(name, &node{FileInfo: nodeInfo{info, path.Base(name), int64(len(content))}, text: func() ([]byte, error) { return content, nil }})
}

func (t *tree) put(name string, n *node) {
	dir := path.Dir(name)
	if dir != "." && t.nodes[dir] == nil {
		info, _ := fstest.MapFS{}.Stat(".") // It is there.
		t.put(dir, &node{FileInfo: nodeInfo{info, path.Base(dir), 0}})
	}
	t.remove(name)
	i, _ := slices.BinarySearchFunc(t.folders[dir], n.Name(), func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
	t.nodes[name], t.folders[dir] = n, slices.Insert(t.folders[dir], i, fs.FileInfoToDirEntry(n.FileInfo))
}

// remove leaves the folder with a listing of its own, which other trees do not share.
func (t *tree) remove(name string) {
	dir, base := path.Dir(name), path.Base(name)
	delete(t.nodes, name)
	t.folders[dir] = slices.DeleteFunc(slices.Clone(t.folders[dir]), func(e fs.DirEntry) bool { return e.Name() == base })
}

// move renames a file or folder. The tree must not be in use yet.
func (t *tree) move(from, to string) {
	moved := *t.nodes[from]
	moved.FileInfo = nodeInfo{moved.FileInfo, path.Base(to), moved.Size()}
	t.remove(from)
	if t.put(to, &moved); moved.IsDir() {
		t.folders[to] = nil
	}
	for _, entry := range t.folders[from] {
		t.move(path.Join(from, entry.Name()), path.Join(to, entry.Name()))
	}
	delete(t.folders, from)
}

// onDisk is where a file of the tree is stored.
func (t *tree) onDisk(name string) string {
	if n := t.nodes[name]; n != nil && n.stored != "" {
		return n.stored
	}
	return name
}

type openText struct {
	fs.File
	info fs.FileInfo
}

func (f openText) Stat() (fs.FileInfo, error) { return f.info, nil }

// Open implements fs.FS.
func (t *tree) Open(name string) (fs.File, error) {
	n := t.nodes[name]
	if n == nil || n.text == nil {
		return t.disk.Open(t.onDisk(name))
	}
	content, err := n.text()
	if err != nil {
		return nil, err
	}
	file, err := fstest.MapFS{"text": {Data: content}}.Open("text")
	return openText{file, nodeInfo{n.FileInfo, n.Name(), int64(len(content))}}, err
}

// ReadDir implements fs.ReadDirFS.
func (t *tree) ReadDir(name string) ([]fs.DirEntry, error) {
	if entries, listed := t.folders[name]; listed {
		return slices.Clone(entries), nil
	}
	return fs.ReadDir(t.disk, t.onDisk(name))
}

// Stat implements fs.StatFS.
func (t *tree) Stat(name string) (fs.FileInfo, error) {
	if n := t.nodes[name]; n != nil && n.Mode().Type() != fs.ModeSymlink {
		return n.FileInfo, nil
	}
	return fs.Stat(t.disk, t.onDisk(name))
}

// Lstat implements fs.ReadLinkFS.
func (t *tree) Lstat(name string) (fs.FileInfo, error) {
	if n := t.nodes[name]; n != nil {
		return n.FileInfo, nil
	}
	return fs.Lstat(t.disk, name)
}

// ReadLink implements fs.ReadLinkFS.
func (t *tree) ReadLink(name string) (string, error) { return fs.ReadLink(t.disk, t.onDisk(name)) }

// Blob is git's id for a file that is as it is in the index.
func (t *tree) Blob(name string) (id string, executable bool) {
	if n := t.nodes[name]; n != nil {
		return n.blob, n.executable
	}
	return "", false
}

// LeftOut implements skill.SparseFS.
func (t *tree) LeftOut() []string {
	if sparse, ok := t.disk.(skill.SparseFS); ok {
		return sparse.LeftOut()
	}
	return nil
}
