package fakegithub

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"strings"
)

// Mode is a file's mode in git.
type Mode string

// The modes that a file can have. A symbolic link's content is its target.
const (
	Regular    Mode = "100644"
	Executable Mode = "100755"
	Symlink    Mode = "120000"
)

// Change is one edit in a commit. Changes apply in order, and one that names a
// missing file fails the test. Paths are slash-separated, from the repository's root.
type Change func(tree) error

// tree is a commit's files by path.
type tree map[string]file

// file has the id of an object that git holds already, or else new content.
type file struct {
	mode    Mode
	id      string
	content string
}

// Write creates a regular file, or replaces a file's content and keeps its mode.
func Write(name, content string) Change {
	return func(t tree) error {
		mode := Regular
		if old, found := t[name]; found {
			mode = old.mode
		}
		t[name] = file{mode: mode, content: content}
		return nil
	}
}

// Delete removes a file, or a folder with all that it holds; "." is everything.
func Delete(name string) Change {
	return func(t tree) error {
		_, err := t.take(name)
		return err
	}
}

// Move renames a file or a folder.
func Move(from, to string) Change {
	return func(t tree) error {
		taken, err := t.take(from)
		for rest, f := range taken {
			t[path.Join(to, rest)] = f
		}
		return err
	}
}

// SetMode changes a file's mode.
func SetMode(name string, mode Mode) Change {
	return func(t tree) error {
		f, found := t[name]
		if !found {
			return fmt.Errorf("no file %q", name)
		}
		f.mode = mode
		t[name] = f
		return nil
	}
}

// Dir copies a folder on disk, apart from .git, over the repository's root. Put
// Delete(".") first to replace the files instead of adding to them.
func Dir(dir string) Change {
	return func(t tree) error {
		fsys := os.DirFS(dir)
		return fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.Name() == ".git" && entry.IsDir():
				return fs.SkipDir
			case entry.Name() == ".git" || entry.IsDir():
				return nil
			}
			t[name], err = readFile(fsys, name)
			return err
		})
	}
}

func readFile(fsys fs.FS, name string) (file, error) {
	info, err := fs.Lstat(fsys, name)
	if err != nil {
		return file{}, err
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		target, err := fs.ReadLink(fsys, name)
		return file{mode: Symlink, content: target}, err
	}
	mode := Regular
	if info.Mode()&0o100 != 0 {
		mode = Executable
	}
	content, err := fs.ReadFile(fsys, name)
	return file{mode: mode, content: string(content)}, err
}

// take removes a file or folder, and returns its files by their paths below name.
func (t tree) take(name string) (tree, error) {
	taken := tree{}
	if name == "." {
		maps.Copy(taken, t)
		clear(t)
		return taken, nil
	}
	for full, f := range t {
		if rest, found := strings.CutPrefix(full+"/", path.Clean(name)+"/"); found {
			taken[rest] = f
			delete(t, full)
		}
	}
	if len(taken) == 0 {
		return nil, fmt.Errorf("no file or folder %q", name)
	}
	return taken, nil
}
