package install

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// file is one file of a copy.
type file struct {
	// name is relative to the skill's folder, and from is the path to read.
	name, from string
	// link is a symbolic link's target.
	link       string
	executable bool
}

// isLitter reports whether using a skill leaves such a file behind.
func isLitter(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return part == ".DS_Store" || part == "__pycache__" || part == "node_modules"
	})
}

// digestOf covers every byte, unlike a revision, so that no edit is lost. Records hold its value.
func digestOf(fsys fs.FS, files []file) (string, error) {
	whole := sha256.New()
	for _, f := range slices.SortedFunc(slices.Values(files), func(a, b file) int { return strings.Compare(a.name, b.name) }) {
		content := sha256.New()
		if f.link == "" {
			if err := copyFrom(content, fsys, f.from); err != nil {
				return "", err
			}
		}
		_, _ = fmt.Fprintf(whole, "%s\x00%s\x00%t\x00%x\n", f.name, f.link, f.executable, content.Sum(nil))
	}
	return hex.EncodeToString(whole.Sum(nil)), nil
}

func copyFrom(w io.Writer, fsys fs.FS, name string) error {
	r, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }() // it only read
	_, err = io.Copy(w, r)
	return err
}

// notAFolder stands for the digest of a file or link, which no install makes.
const notAFolder = "not a folder"

// digestOnDisk is empty where there is nothing to lose.
func digestOnDisk(dir string) (string, error) {
	info, err := os.Lstat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil:
		return "", err
	case !info.IsDir():
		return notAFolder, nil
	}
	fsys := os.DirFS(dir)
	var files []file
	err = fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && isLitter(name):
			return fs.SkipDir
		case entry.IsDir() || isLitter(name):
			return nil
		}
		f := file{name: name, from: name}
		switch info, statErr := entry.Info(); {
		case statErr != nil:
			return statErr
		case info.Mode().IsRegular():
			f.executable = info.Mode()&0o100 != 0
		case info.Mode()&fs.ModeSymlink != 0:
			f.link, err = fs.ReadLink(fsys, name)
		default: // Reading a pipe would never end.
			f.link = info.Mode().Type().String()
		}
		files = append(files, f)
		return err
	})
	if err != nil || len(files) == 0 {
		return "", err
	}
	return digestOf(fsys, files)
}
