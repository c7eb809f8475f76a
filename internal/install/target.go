package install

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/skillsteward/skillsteward/internal/workspace"
)

// Agents are the hosts that can be named as a target.
var Agents = []string{"claude", "codex", "hermes"}

var agentFolders = map[string]string{"claude": ".claude", "codex": ".agents", "hermes": ".hermes"}

// AgentFolder is where one of the Agents loads a user's skills from.
func AgentFolder(home, agent string) string {
	return filepath.Join(home, agentFolders[agent], "skills")
}

// Folders are where the Agents look for skills, nearest first. home may be empty.
func Folders(home string, projects ...string) (folders []string) {
	for _, project := range slices.Compact(projects) {
		folders = append(folders, AgentFolder(project, "claude"), AgentFolder(project, "codex"))
	}
	if home != "" {
		for _, agent := range Agents {
			folders = append(folders, AgentFolder(home, agent))
		}
	}
	return folders
}

// isLoaded reports whether a known host reads a folder, in a project or in a home, or through a link in the home.
func isLoaded(dir, home string) bool {
	hosts := []string{".claude", ".agents", ".hermes", ".codex", ".gemini", ".github", ".copilot", ".cursor", ".opencode", "opencode"}
	if filepath.Base(dir) == "skills" && slices.Contains(hosts, filepath.Base(filepath.Dir(dir))) {
		return true
	}
	return slices.ContainsFunc(Folders(home), func(folder string) bool { return SameFolder(folder, dir) })
}

// SameFolder reports whether two paths lead to one thing that exists.
func SameFolder(a, b string) bool {
	one, errA := os.Stat(a)
	other, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(one, other)
}

// IsTarget reports whether skills have been installed in a folder.
func IsTarget(dir string) bool {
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
