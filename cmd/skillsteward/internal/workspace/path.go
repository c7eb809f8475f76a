package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Absolute resolves a path from the command line against dir.
func Absolute(dir, name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

// RealPath is an absolute path with its links followed. Its last parts need not exist.
func RealPath(name string) string {
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	if filepath.Dir(name) == name {
		return name
	}
	return InRealFolder(name)
}

// InRealFolder is [RealPath], except that a linked file stays where it is, as it does for git.
func InRealFolder(file string) string {
	return filepath.Join(RealPath(filepath.Dir(file)), filepath.Base(file))
}

// NameIn is a file's path from a folder, with forward slashes, and whether it lies in that folder or is the folder.
func NameIn(dir, file string) (name string, inside bool) {
	name, _ = filepath.Rel(dir, file) // On another drive it is empty, which is outside.
	name = filepath.ToSlash(name)
	return name, fs.ValidPath(name)
}

// IsFolder reports whether a path is an existing folder.
func IsFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}
