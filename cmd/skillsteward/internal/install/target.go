package install

import (
	"os"
	"path/filepath"

	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
)

// sameFolder reports whether two paths lead to one thing that exists.
func sameFolder(a, b string) bool {
	one, errA := os.Stat(a)
	other, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(one, other)
}

// isTarget reports whether skills have been installed in a folder.
func isTarget(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, recordFile))
	return err == nil || wasInterrupted(dir)
}

// target is a folder of installed skills, as it was when it was read.
type target struct {
	dir string
	// entries leave out the skills that were deleted, unless another still needs them.
	entries map[string]Entry
}

func readTarget(dir string) (*target, error) {
	r, err := readRecord(dir)
	if err != nil {
		return nil, err
	}
	t := &target{dir: dir, entries: map[string]Entry{}}
	var keep func(name string)
	keep = func(name string) {
		entry, recorded := r.Skills[name]
		if _, kept := t.entries[name]; recorded && !kept {
			t.entries[name] = entry
			for _, d := range entry.Dependencies {
				keep(d.Name)
			}
		}
	}
	for name := range r.Skills {
		if workspace.IsFolder(t.path(name)) {
			keep(name)
		}
	}
	return t, nil
}

func (t *target) path(name string) string { return filepath.Join(t.dir, name) }

// entryFile is that of the skill in a folder, and empty if the folder holds none.
func (t *target) entryFile(name string) string {
	for _, entry := range []string{"SKILL.md", "contract.md"} {
		if info, err := os.Stat(filepath.Join(t.dir, name, entry)); err == nil && info.Mode().IsRegular() {
			return entry
		}
	}
	return ""
}

func (t *target) has(name string) bool { return t.entryFile(name) != "" }

// supplies is has, unless the skill there is known to be another owner's.
func (t *target) supplies(d Dependency) bool {
	return t.has(d.Name) && t.entries[d.Name].isFrom(d.Owner)
}
