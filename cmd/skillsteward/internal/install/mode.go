package install

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// closedBits are the permissions that a mode denies to the group and to others.
// What all may read is left to the umask, and whoever may read a file may run it once it becomes executable.
func closedBits(mode fs.FileMode) fs.FileMode {
	if mode&0o044 == 0o044 {
		return 0
	}
	if !mode.IsDir() {
		mode |= mode & 0o044 >> 2
	}
	return ^mode & 0o077
}

// closedAt is closedBits for what a new file or folder replaces, so that an update opens nothing up.
func (t *transaction) closedAt(name string) fs.FileMode {
	info, err := t.Lstat(name)
	if err != nil || info.Mode()&fs.ModeSymlink != 0 {
		return 0
	}
	return closedBits(info.Mode())
}

// makeFolders stages a skill's folder and those in it, no more open than in the source or in the copy that they replace.
func (t *transaction) makeFolders(name string, fsys fs.FS, files []file) error {
	if err := t.MkdirAll(newFolder, 0o777); err != nil {
		return err
	}
	made := map[string]bool{}
	var create func(dir, from string) error
	create = func(dir, from string) error {
		if made[dir] {
			return nil
		}
		if made[dir] = true; dir != "." {
			if err := create(path.Dir(dir), path.Dir(from)); err != nil {
				return err
			}
		}
		closed := t.closedAt(path.Join(name, dir))
		if from != "." {
			if info, err := fs.Stat(fsys, from); err == nil {
				closed |= closedBits(info.Mode())
			}
		}
		return t.MkdirAll(path.Join(newFolder, name, dir), 0o777&^closed)
	}
	for _, f := range files {
		if err := create(path.Dir(f.name), path.Dir(f.from)); err != nil {
			return err
		}
	}
	return nil
}

// isMoreOpen reports whether an installed file can be read by some whom the source's cannot.
func isMoreOpen(folder string, files []file) bool {
	return slices.ContainsFunc(files, func(f file) bool {
		info, err := os.Lstat(filepath.Join(folder, f.name))
		return err == nil && info.Mode()&f.closed&0o044 != 0
	})
}
