package install

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
)

// TargetsAround finds a folder given to --to, from inside it or one of its skills.
func TargetsAround(dir string) []string {
	return slices.DeleteFunc([]string{dir, filepath.Dir(dir)}, func(folder string) bool { return !isTarget(folder) })
}

// TargetsNear are the folders of skills that matter to someone who works in dir, nearest first.
func TargetsNear(home, dir, project string) []string {
	return distinctFolders(slices.Concat(TargetsAround(dir), Folders(home, dir, project)))
}

// TargetsAt takes dir for a folder of skills, for one skill in such a folder, or for a project or home.
func TargetsAt(dir string) []string {
	if isTarget(dir) {
		return []string{dir}
	}
	parent := filepath.Dir(dir)
	if _, err := os.Stat(filepath.Join(dir, skill.EntryName)); err == nil && (isTarget(parent) || filepath.Base(parent) == "skills") {
		return []string{parent}
	}
	var inside []string
	for _, h := range agentHosts() {
		inside = append(inside, h.Home[0].Dir(dir, ""))
	}
	// It may be an agent's own folder, such as the one that CLAUDE_CONFIG_DIR names.
	if own := filepath.Join(dir, "skills"); isTarget(own) {
		inside = append(inside, own)
	}
	if folders := distinctFolders(inside); len(folders) > 0 {
		return folders
	}
	return []string{dir}
}

func distinctFolders(candidates []string) (folders []string) {
	for _, folder := range candidates {
		if workspace.IsFolder(folder) && !slices.ContainsFunc(folders, func(other string) bool { return sameFolder(folder, other) }) {
			folders = append(folders, folder)
		}
	}
	return folders
}
