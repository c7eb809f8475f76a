package install

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
)

const (
	// backupFolder holds what an install replaced and had not written. Only the user empties it.
	backupFolder = stateFolder + "/replaced"
	// backupsFile says where each old folder goes once the install has happened, so that a crash loses none.
	backupsFile = workFolder + "/backups.json"
)

// backUp arranges for a folder to be kept when it is replaced, and returns the backup's path.
func (t *transaction) backUp(name string) string {
	for n := 1; ; n++ {
		if backup := path.Join(backupFolder, strconv.Itoa(n), name); !t.exists(backup) {
			t.backups[name] = backup
			return backup
		}
	}
}

// storeBackups may be interrupted and run again.
func (t *transaction) storeBackups() error {
	if old, _ := fs.ReadDir(t.FS(), oldFolder); len(old) == 0 || !t.exists(backupsFile) {
		return nil
	}
	var backups map[string]string
	content, err := t.ReadFile(backupsFile)
	if err := errors.Join(err, json.Unmarshal(content, &backups)); err != nil {
		return err
	}
	for name, backup := range backups {
		old := path.Join(oldFolder, name)
		if !t.exists(old) {
			continue
		}
		if err := errors.Join(t.MkdirAll(path.Dir(backup), 0o700), t.WriteFile(backupFolder+"/.gitignore", []byte("*\n"), 0o666)); err != nil {
			return err
		}
		t.hideEntries(old)
		if err := t.Rename(old, backup); err != nil {
			return err
		}
	}
	return nil
}

// hideEntries renames each SKILL.md, since some hosts load one at any depth. One that cannot be renamed is still kept.
func (t *transaction) hideEntries(dir string) {
	_ = fs.WalkDir(t.FS(), dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.EqualFold(entry.Name(), skill.EntryName) {
			hidden := name + ".bak"
			for t.exists(hidden) {
				hidden += ".bak"
			}
			_ = t.Rename(name, hidden)
		}
		return nil
	})
}

// holdsPackages reports whether a folder has a node_modules, which is no edit but may be hard to get again.
func holdsPackages(dir string) (found bool) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		if found = path.Base(name) == "node_modules"; found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}
