package fix

import (
	"io/fs"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks/skill"
)

// overlay is a tree with new contents for some of its files.
type overlay struct {
	base     fs.FS
	contents map[string]string
}

func (o overlay) Open(name string) (fs.File, error) {
	if content, replaced := o.contents[name]; replaced {
		return fstest.MapFS{name: {Data: []byte(content)}}.Open(name)
	}
	return o.base.Open(name)
}

// LeftOut keeps a fix from mending a link to a file that is only not checked out.
func (o overlay) LeftOut() []string {
	if sparse, ok := o.base.(skill.SparseFS); ok {
		return sparse.LeftOut()
	}
	return nil
}

func (o overlay) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(o.base, name) }
func (o overlay) ReadLink(name string) (string, error)       { return fs.ReadLink(o.base, name) }
func (o overlay) Lstat(name string) (fs.FileInfo, error)     { return fs.Lstat(o.base, name) }
