package git

import (
	"io"
	"io/fs"
	"slices"
	"time"

	"github.com/skillsteward/skillsteward/internal/lang"
)

var (
	errNotFolder = lang.Errorf("not a folder", "不是文件夹")
	errIsFolder  = lang.Errorf("is a folder", "是文件夹")
	errLinkLoop  = lang.Errorf("too many levels of symbolic links", "符号链接的层数过多")
)

// node is a file or folder of a Tree, and its own fs.DirEntry.
type node struct {
	entry
	tree     *Tree
	name     string
	children []fs.DirEntry
}

func (n *node) Name() string               { return n.name }
func (n *node) IsDir() bool                { return n.mode.IsDir() }
func (n *node) Type() fs.FileMode          { return n.mode.Type() }
func (n *node) Info() (fs.FileInfo, error) { return n.infoAs(n.name) }

// infoAs describes the node under the name by which it was reached.
func (n *node) infoAs(name string) (fs.FileInfo, error) {
	if !n.isBlob() {
		return fileInfo{name: name, mode: n.mode}, nil
	}
	size, err := n.tree.repo.objects.size(n.tree.ctx, n.id)
	if err != nil {
		return nil, err
	}
	return fileInfo{name, n.mode, size}, nil
}

// target is where a symbolic link points.
func (n *node) target() (string, error) {
	const maxTarget = 4096 // PATH_MAX
	if n.Type() != fs.ModeSymlink {
		return "", fs.ErrInvalid
	}
	info, err := n.Info()
	if err != nil {
		return "", err
	}
	if info.Size() > maxTarget {
		return "", fs.ErrInvalid
	}
	contents, _, err := n.tree.repo.objects.open(n.tree.ctx, n.id)
	if err != nil {
		return "", err
	}
	defer func() { _ = contents.Close() }()
	target, err := io.ReadAll(contents)
	return string(target), err
}

type fileInfo struct {
	name string
	mode fs.FileMode
	size int64
}

func (i fileInfo) Name() string       { return i.name }
func (i fileInfo) Size() int64        { return i.size }
func (i fileInfo) Mode() fs.FileMode  { return i.mode }
func (i fileInfo) ModTime() time.Time { return time.Time{} }
func (i fileInfo) IsDir() bool        { return i.mode.IsDir() }
func (i fileInfo) Sys() any           { return nil }

type openFile struct {
	info fs.FileInfo
	io.ReadCloser
}

func (f *openFile) Stat() (fs.FileInfo, error) { return f.info, nil }

// openFolder hands out a listing that was made beforehand.
type openFolder struct {
	info   fs.FileInfo
	unread []fs.DirEntry
}

func (f *openFolder) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f *openFolder) Close() error               { return nil }

func (f *openFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.info.Name(), Err: errIsFolder}
}

func (f *openFolder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.unread) {
		n = len(f.unread)
	}
	entries := slices.Clone(f.unread[:n])
	f.unread = f.unread[n:]
	return entries, nil
}
