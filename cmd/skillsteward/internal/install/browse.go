package install

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
)

// Browse opens what --from names for the length of one job. It fetches as an install does.
func Browse(ctx context.Context, dir, from string, job func(library *skill.Library, address string) error) error {
	s, err := openSource(ctx, dir, from)
	if err != nil {
		return err
	}
	defer s.close()
	return job(s.today.Library, s.name)
}

// Find looks a skill up as an install does. address is empty for the library here.
func Find(library *skill.Library, address, name string) (*skill.Skill, error) {
	return (&source{name: address, today: &snapshot{Library: library}}).find(name)
}

// Command is the command line that installs a skill. It leaves the target to the reader.
func Command(name, from string) string {
	return "skillsteward install " + shellWord(name) + " --from " + shellWord(from)
}

// Installed presents several folders of skills as one. It maps each name in them to the first folder that has it.
type Installed map[string]string

// ReadInstalled lists folders, nearest first. It follows the links in them, as agents do.
func ReadInstalled(folders []string) (Installed, error) {
	all := Installed{}
	for _, folder := range folders {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			name := entry.Name()
			if info, err := os.Stat(filepath.Join(folder, name)); err == nil && info.IsDir() && all[name] == "" && !strings.HasPrefix(name, ".") {
				all[name] = folder
			}
		}
	}
	return all, nil
}

// Load finds the skills.
func (all Installed) Load(ctx context.Context) (*skill.Library, error) {
	return skill.Load(ctx, all, skill.Options{FolderName: "skills", Paths: append(slices.Sorted(maps.Keys(all)), ".")})
}

// Path is where a file of the library is on disk.
func (all Installed) Path(name string) string {
	top, _, _ := strings.Cut(name, "/")
	return filepath.Join(all[top], filepath.FromSlash(name))
}

// Label is what a skill is called in the library that it came from, if that was recorded.
func (all Installed) Label(s *skill.Skill) string {
	if folder := all[s.Dir]; folder != "" {
		if entry, _, err := Recorded(folder, s.Dir); err == nil && entry.Skill != "" {
			return entry.Skill
		}
	}
	return s.Label
}

// holder is the folder that has a path. For the root, any of the folders will do.
func (all Installed) holder(name string) fs.FS {
	if top, _, _ := strings.Cut(name, "/"); top != "." {
		return os.DirFS(all[top]) // With no folder, every call fails.
	}
	for _, folder := range all {
		return os.DirFS(folder)
	}
	return os.DirFS("")
}

// Open implements [fs.FS].
func (all Installed) Open(name string) (fs.File, error) { return all.holder(name).Open(name) }

// ReadLink implements [fs.ReadLinkFS].
func (all Installed) ReadLink(name string) (string, error) {
	return fs.ReadLink(all.holder(name), name)
}

// Lstat implements [fs.ReadLinkFS]. A link at the top counts as the folder that it leads to.
func (all Installed) Lstat(name string) (fs.FileInfo, error) {
	if !strings.Contains(name, "/") {
		return fs.Stat(all.holder(name), name)
	}
	return fs.Lstat(all.holder(name), name)
}

// ReadDir implements [fs.ReadDirFS].
func (all Installed) ReadDir(name string) (entries []fs.DirEntry, err error) {
	if name != "." {
		return fs.ReadDir(all.holder(name), name)
	}
	for _, top := range slices.Sorted(maps.Keys(all)) {
		info, err := all.Lstat(top)
		if err != nil {
			return nil, err
		}
		entries = append(entries, fs.FileInfoToDirEntry(info))
	}
	return entries, nil
}
