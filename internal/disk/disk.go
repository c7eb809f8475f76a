// Package disk gives a folder as a file system that opens files cheaply.
package disk

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// FS is [os.DirFS], but opens files without blocking. That spares four of the nine system
// calls that reading a file takes, and a named pipe cannot hold a check up.
func FS(dir string) fs.FS { return folder{os.DirFS(dir).(dirFS), dir} }

// dirFS is what [os.DirFS] promises.
type dirFS interface {
	fs.ReadDirFS
	fs.ReadFileFS
	fs.ReadLinkFS
	fs.StatFS
}

type folder struct {
	dirFS
	dir string
}

func (f folder) Open(name string) (fs.File, error) {
	local, err := filepath.Localize(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	file, err := os.OpenFile(f.dir+string(filepath.Separator)+local, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if failure, isPathError := err.(*fs.PathError); isPathError { //nolint:errorlint // OpenFile returns it unwrapped.
		failure.Path = name
		return nil, failure
	}
	return file, err
}
