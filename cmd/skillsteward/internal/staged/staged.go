// Package staged holds changes to a library in memory, so that they can be checked first and then written all together.
package staged

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/aymanbagabas/go-udiff"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// Tree is a library's files with some replaced or added.
type Tree struct {
	base  fs.FS
	files fstest.MapFS
	// original is the content that each replaced file had when it was read.
	original map[string]string
}

// New starts with no changes.
func New(base fs.FS) *Tree {
	return &Tree{base: base, files: fstest.MapFS{}, original: map[string]string{}}
}

// Add stages a file that must not exist yet.
func (t *Tree) Add(name, content string) {
	t.files[name] = &fstest.MapFile{Data: []byte(content), Mode: 0o644}
}

// Edit stages what change makes of a file's content.
func (t *Tree) Edit(name string, change func(content string) (string, error)) error {
	content, err := fs.ReadFile(t, name)
	if err != nil {
		return err
	}
	changed, err := change(string(content))
	if err != nil || changed == string(content) {
		return err
	}
	if t.files[name] == nil {
		t.original[name] = string(content)
	}
	t.Add(name, changed)
	return nil
}

// Files are the staged paths, in order.
func (t *Tree) Files() []string { return slices.Sorted(maps.Keys(t.files)) }

// Diff is the changes as a unified diff, with secrets masked.
func (t *Tree) Diff() string {
	var diff strings.Builder
	for _, name := range t.Files() {
		// Whole files are masked, since a hunk may show a secret without its key.
		diff.WriteString(udiff.Unified("a/"+name, "b/"+name, plain.Mask(t.original[name]), plain.Mask(string(t.files[name].Data))))
	}
	return diff.String()
}

// IsAdded tells a new file from a replaced one.
func (t *Tree) IsAdded(name string) bool {
	_, replaced := t.original[name]
	return t.files[name] != nil && !replaced
}

// Open implements fs.FS.
func (t *Tree) Open(name string) (fs.File, error) {
	if t.files[name] != nil {
		return t.files.Open(name)
	}
	file, err := t.base.Open(name)
	if err != nil && t.holds(name) {
		return t.files.Open(name)
	}
	return file, err
}

// Lstat implements fs.ReadLinkFS. A replaced file keeps its mode.
func (t *Tree) Lstat(name string) (fs.FileInfo, error) {
	info, err := fs.Lstat(t.base, name)
	if err != nil && t.holds(name) {
		return t.files.Lstat(name)
	}
	return info, err
}

// ReadLink implements fs.ReadLinkFS.
func (t *Tree) ReadLink(name string) (string, error) { return fs.ReadLink(t.base, name) }

// ReadDir implements fs.ReadDirFS.
func (t *Tree) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(t.base, name)
	if !t.holds(name) {
		return entries, err
	}
	entries = slices.Clone(entries)
	staged, err := t.files.ReadDir(name)
	for _, entry := range staged {
		if !slices.ContainsFunc(entries, func(old fs.DirEntry) bool { return old.Name() == entry.Name() }) {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}

// holds reports whether a path is an added file, or a folder above one.
func (t *Tree) holds(name string) bool {
	if len(t.files) == len(t.original) {
		return false
	}
	for added := range t.files {
		if t.IsAdded(added) && skill.IsWithin(added, name) {
			return true
		}
	}
	return false
}

// LeftOut implements skill.SparseFS.
func (t *Tree) LeftOut() []string {
	if sparse, ok := t.base.(skill.SparseFS); ok {
		return sparse.LeftOut()
	}
	return nil
}

// Checker checks a library before and after staged changes, as a review of them would.
type Checker struct {
	Config *checks.Config
	// Before is the library as it is.
	Before  *checks.Result
	options checks.Options
}

// NewChecker checks the library as it is.
func NewChecker(ctx context.Context, base fs.FS, config *checks.Config, library skill.Options) (*Checker, error) {
	options := checks.Options{Library: library, Cache: &checks.Cache{}}
	// Both states are read through a Tree, so that they differ only in what is staged.
	before, err := checks.Run(ctx, New(base), config, options)
	options.Before = before
	return &Checker{Config: config, Before: before, options: options}, err
}

// After checks the library with the changes.
func (c *Checker) After(ctx context.Context, tree *Tree) (*checks.Result, error) {
	return checks.Run(ctx, tree, c.Config, c.options)
}
