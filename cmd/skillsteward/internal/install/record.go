// Package install puts skills and what they depend on side by side where agents load them,
// and examines such folders later. It runs nothing that it copies.
package install

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/internal/lang"
)

const (
	// stateFolder is outside the skills, since a file in one would change its revision.
	stateFolder = ".skillsteward"
	recordFile  = stateFolder + "/installed.json"
	// recordSchema changes only if an older program would misread the record.
	recordSchema = 1
)

// record is what was installed in one target. People keep it, so it must stay readable.
type record struct {
	Schema int `json:"schema"`
	// Skills are by the name of their folder.
	Skills map[string]Entry `json:"skills"`
}

// Entry says where an installed skill came from.
type Entry struct {
	// Skill and Path are its label and entry file in the source today.
	Skill string `json:"skill"`
	Path  string `json:"path"`
	// Source is an absolute path, or a URL without credentials.
	Source string `json:"source"`
	// Repository is the web address for feedback, if the source has one.
	Repository string `json:"repository,omitempty"`
	// Commit is empty for a copy of a working tree.
	Commit   string `json:"commit,omitempty"`
	Version  string `json:"version,omitempty"`
	Revision string `json:"revision"`
	// Pin is the version that the user asked for. What callers pin is in their Dependencies.
	Pin string `json:"pin,omitempty"`
	// Content is the digest of the source's files, and Installed that of the folder as it was written.
	Content      string       `json:"content"`
	Installed    string       `json:"installed"`
	Dependencies []Dependency `json:"dependencies"`
}

// HasName reports whether a name is the skill's label, or the end of its path in the source, such as category/slug.
func (e Entry) HasName(name string) bool {
	return e.Skill == name || strings.HasSuffix("/"+skillPath(e.Path), "/"+name)
}

// skillPath is a skill's folder, or a flat file's path without ".md".
func skillPath(entry string) string {
	if name := strings.ToLower(path.Base(entry)); name == "skill.md" || name == "contract.md" {
		return path.Dir(entry)
	}
	return strings.TrimSuffix(entry, ".md")
}

// Dependency is a skill that must be beside another.
type Dependency struct {
	Name string `json:"name"`
	Pin  string `json:"pin,omitempty"`
	// Source is empty if the caller's source does not have it.
	Source string `json:"source,omitempty"`
	// Owner is set for another owner's skill.
	Owner string `json:"owner,omitempty"`
}

func readRecord(dir string) (record, error) {
	file := filepath.Join(dir, recordFile)
	content, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return record{recordSchema, map[string]Entry{}}, nil
	}
	r := record{Skills: map[string]Entry{}}
	if err == nil {
		err = json.Unmarshal([]byte(strings.TrimPrefix(string(content), "\uFEFF")), &r)
	}
	if r.Schema > recordSchema {
		return r, lang.Errorf("%s was written by a newer skillsteward; upgrade this one", "%s 由更新版本的 skillsteward 写入；请升级", file)
	}
	if err == nil && !r.isValid() {
		err = lang.Errorf("it lacks a field, or names something that is no skill's folder", "它缺少字段，或含有不是技能目录的名称")
	}
	if err != nil {
		return r, lang.Errorf("cannot read %s (%v); restore it, or delete it and install again with --force", "无法读取 %s（%v）；请恢复它，或删除后用 --force 重新安装", file, err)
	}
	return r, nil
}

func (r record) isValid() bool {
	for name, entry := range r.Skills {
		if !isFolderName(name) || entry.Source == "" {
			return false
		}
		for _, d := range entry.Dependencies {
			if !isFolderName(d.Name) {
				return false
			}
		}
	}
	return r.Schema == recordSchema && r.Skills != nil
}

// isFolderName reports whether a name makes one visible folder on this system, and is harmless in a footer.
func isFolderName(name string) bool {
	_, err := filepath.Localize(name)
	return err == nil && name[0] != '.' && name[0] != '-' && !strings.ContainsAny(name, "/\\`'<>") && !strings.ContainsFunc(name, unicode.IsControl)
}

// Recorded is the entry for a folder of dir. It is zero if skillsteward did not install one there.
func Recorded(dir, folder string) (entry Entry, edited bool, err error) {
	if !isTarget(dir) {
		return Entry{}, false, nil
	}
	r, err := readRecord(dir)
	if err != nil {
		return Entry{}, false, err
	}
	entry, found := r.Skills[folder]
	if !found {
		return Entry{}, false, nil
	}
	digest, err := digestOnDisk(filepath.Join(dir, folder))
	if err != nil || digest == "" {
		return Entry{}, false, err
	}
	return entry, entry.isEdited(filepath.Join(dir, folder), digest), nil
}
