package fakegithub

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1" //nolint:gosec // git names objects by it
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// This file writes git's loose objects and refs itself. Starting git for each would be most of the cost of a test.

// create makes an empty repository. As on GitHub, a fork shares the objects of its parent, which is otherwise "".
func (d gitDir) create(parent gitDir) error {
	err := errors.Join(
		os.MkdirAll(d.path("refs"), 0o750),
		d.writeFile("HEAD", []byte("ref: "+branchRef(DefaultBranch)+"\n")),
		d.writeFile("config", []byte("[core]\n\trepositoryformatversion = 0\n\tbare = true\n")),
	)
	if parent != "" {
		return errors.Join(err, os.Symlink(parent.path("objects"), d.path("objects")))
	}
	return errors.Join(err, os.Mkdir(d.path("objects"), 0o750))
}

func (d gitDir) path(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

// writeFile replaces a file in one step, since git may be reading it. The server's lock admits one writer.
func (d gitDir) writeFile(name string, content []byte) error {
	draft := d.path("draft")
	if err := errors.Join(os.MkdirAll(filepath.Dir(d.path(name)), 0o750), os.WriteFile(draft, content, 0o600)); err != nil {
		return err
	}
	return os.Rename(draft, d.path(name))
}

func (d gitDir) writeRef(ref, id string) error {
	if id != "" {
		return d.writeFile(ref, []byte(id+"\n"))
	}
	if err := os.Remove(d.path(ref)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func objectPath(id string) string { return "objects/" + id[:2] + "/" + id[2:] }

func (d gitDir) holds(id string) bool {
	_, err := os.Stat(d.path(objectPath(id)))
	return err == nil
}

// compressors are reused, because each takes most of a megabyte.
var compressors = sync.Pool{New: func() any {
	compressor, _ := zlib.NewWriterLevel(nil, zlib.NoCompression) // The level is valid.
	return compressor
}}

func (d gitDir) writeObject(kind, content string) (string, error) {
	object := fmt.Appendf(nil, "%s %d\x00%s", kind, len(content), content)
	id := fmt.Sprintf("%x", sha1.Sum(object)) //nolint:gosec // git names objects by it
	if d.holds(id) {
		return id, nil
	}
	var stored bytes.Buffer
	compressor, _ := compressors.Get().(*zlib.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&stored)
	_, err := compressor.Write(object)
	if err := errors.Join(err, compressor.Close()); err != nil {
		return "", err
	}
	return id, d.writeFile(objectPath(id), stored.Bytes())
}

// writeBlobs stores the new content among the files, and gives each its id instead.
func (d gitDir) writeBlobs(files tree) error {
	for name, f := range files {
		if f.id == "" {
			id, err := d.writeObject("blob", f.content)
			if err != nil {
				return err
			}
			files[name] = file{mode: f.mode, id: id}
		}
	}
	return nil
}

// writeTree stores the folders of files that have ids, and returns the id of the top one.
func (d gitDir) writeTree(files tree) (string, error) {
	entries, folders := tree{}, map[string]tree{}
	for name, f := range files {
		folder, rest, nested := strings.Cut(name, "/")
		switch {
		case !nested:
			entries[name] = f
		case folders[folder] == nil:
			folders[folder] = tree{rest: f}
		default:
			folders[folder][rest] = f
		}
	}
	for name, inside := range folders {
		if _, taken := entries[name]; taken {
			return "", fmt.Errorf("%q is both a file and a folder", name)
		}
		id, err := d.writeTree(inside)
		if err != nil {
			return "", err
		}
		entries[name+"/"] = file{mode: "40000", id: id} // Git sorts a folder as if it ended in a slash.
	}
	var content strings.Builder
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		id, err := hex.DecodeString(entries[name].id)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&content, "%s %s\x00%s", entries[name].mode, strings.TrimSuffix(name, "/"), id)
	}
	return d.writeObject("tree", content.String())
}
