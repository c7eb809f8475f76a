package fix

import (
	"io/fs"
	"testing/fstest"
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

func (o overlay) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(o.base, name) }
func (o overlay) ReadLink(name string) (string, error)       { return fs.ReadLink(o.base, name) }
func (o overlay) Lstat(name string) (fs.FileInfo, error)     { return fs.Lstat(o.base, name) }
