package skill

import (
	"io/fs"
	"path"
	"strings"
)

// SparseFS is a working tree that may lack some of its repository's files.
type SparseFS interface {
	fs.FS
	// LeftOut lists the tracked files that are not on disk because the checkout is sparse.
	LeftOut() []string
}

// leftOut is what a sparse checkout lacks. It exists, so nothing that points to it is at fault.
type leftOut struct {
	// paths holds the files as true, and the folders above them as false.
	paths map[string]bool
	slugs map[string]bool
}

func (t *tree) listLeftOut() leftOut {
	left := leftOut{map[string]bool{}, map[string]bool{}}
	sparse, ok := t.fsys.(SparseFS)
	if !ok {
		return left
	}
	for _, name := range sparse.LeftOut() {
		if t.files[name] != nil {
			continue
		}
		left.paths[name] = true
		dir, base := path.Dir(name), path.Base(name)
		if strings.EqualFold(base, EntryName) || base == contractName {
			left.slugs[path.Base(dir)] = true
		} else if path.Base(dir) == rootName {
			left.slugs[strings.TrimSuffix(base, ".md")] = true
		}
		for ; dir != "."; dir = path.Dir(dir) {
			left.paths[dir] = false
		}
	}
	return left
}

// LeftOut reports whether a sparse checkout lacks the file at a path, or any file below it.
func (l *Library) LeftOut(name string) bool { return l.tree.isLeftOut(name) }

func (t *tree) isLeftOut(name string) bool {
	paths := t.leftOut().paths
	_, found := paths[name]
	return found || name == "." && len(paths) > 0
}
