package install

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// deniedBits are the permissions that a mode denies to the group and to others.
// A mode that everyone may read denies nothing, and is left to the umask. Whoever may read a file may also execute it.
func deniedBits(mode fs.FileMode) fs.FileMode {
	if mode&0o044 == 0o044 {
		return 0
	}
	if !mode.IsDir() {
		mode |= mode & 0o044 >> 2
	}
	return ^mode & 0o077
}

// deniedAt is deniedBits for what a new file or folder replaces, so that an update never widens permissions.
func (t *transaction) deniedAt(name string) fs.FileMode {
	info, err := t.Lstat(name)
	if err != nil || info.Mode()&fs.ModeSymlink != 0 {
		return 0
	}
	return deniedBits(info.Mode())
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
		denied := t.deniedAt(path.Join(name, dir))
		if from != "." {
			if info, err := fs.Stat(fsys, from); err == nil {
				denied |= deniedBits(info.Mode())
			}
		}
		return t.MkdirAll(path.Join(newFolder, name, dir), 0o777&^denied)
	}
	for _, f := range files {
		if err := create(path.Dir(f.name), path.Dir(f.from)); err != nil {
			return err
		}
	}
	return nil
}

// isMoreOpen reports whether an installed file is readable by more users than the source's.
func isMoreOpen(folder string, files []file) bool {
	return slices.ContainsFunc(files, func(f file) bool {
		info, err := os.Lstat(filepath.Join(folder, f.name))
		return err == nil && info.Mode()&f.denied&0o044 != 0
	})
}
