package install

import (
	"bufio"
	"bytes"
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
	// denied are the permissions that the copy must not have.
	denied fs.FileMode
}

// isRuntimeFile reports whether a file is one that running a skill or browsing its folder creates.
func isRuntimeFile(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return part == ".DS_Store" || part == "__pycache__" || part == "node_modules"
	})
}

// digestOf covers every byte, unlike a revision, so that no edit is lost. Its value is stored, so it must not change.
func digestOf(fsys fs.FS, files []file, read copier) (string, error) {
	whole := sha256.New()
	for _, f := range slices.SortedFunc(slices.Values(files), func(a, b file) int { return strings.Compare(a.name, b.name) }) {
		content := sha256.New()
		if f.link == "" {
			if err := read(content, fsys, f.from); err != nil {
				return "", err
			}
		}
		_, _ = fmt.Fprintf(whole, "%s\x00%s\x00%t\x00%x\n", f.name, f.link, f.executable, content.Sum(nil))
	}
	return hex.EncodeToString(whole.Sum(nil)), nil
}

// copier writes a file's content to w.
type copier func(w io.Writer, fsys fs.FS, name string) error

func copyFrom(w io.Writer, fsys fs.FS, name string) error {
	r, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }() // it only read
	_, err = io.Copy(w, r)
	return err
}

// copyAsLF undoes a checkout with core.autocrlf. Like git, it takes a NUL in the first 8,000 bytes for a binary file.
func copyAsLF(w io.Writer, fsys fs.FS, name string) error {
	f, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }() // it only read
	r, out := bufio.NewReaderSize(f, 8000), bufio.NewWriter(w)
	head, _ := r.Peek(r.Size()) // a shorter file is no fault, and a lasting one shows below
	isText := !bytes.Contains(head, []byte{0})
	for {
		b, err := r.ReadByte()
		if errors.Is(err, io.EOF) {
			return out.Flush()
		} else if err != nil {
			return err
		}
		if b == '\r' && isText {
			if next, _ := r.Peek(1); string(next) == "\n" {
				continue
			}
		}
		_ = out.WriteByte(b) // Flush reports it
	}
}

// isEdited compares a folder, whose digest is given, with what was installed. A project that commits its skills gets them back with CRLF on Windows, which is no edit.
func (e Entry) isEdited(dir, digest string) bool {
	if digest == e.Installed {
		return false
	}
	asLF, err := digestFolder(dir, copyAsLF)
	return err != nil || asLF != e.Installed
}

// notAFolder stands for the digest of a file or link, which no install makes.
const notAFolder = "not a folder"

// digestOnDisk is empty for a folder that is absent or has no files.
func digestOnDisk(dir string) (string, error) { return digestFolder(dir, copyFrom) }

func digestFolder(dir string, read copier) (string, error) {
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
		case entry.IsDir() && isRuntimeFile(name):
			return fs.SkipDir
		case entry.IsDir() || isRuntimeFile(name):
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
	return digestOf(fsys, files, read)
}
