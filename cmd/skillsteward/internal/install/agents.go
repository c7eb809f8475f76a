package install

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Agents are the hosts that can be named as a target.
var Agents = []string{"claude", "codex", "hermes"}

// agentHomes are each agent's folder in a home or project, and the variable that moves the one in the home.
// CODEX_HOME does not move .agents.
var agentHomes = map[string]struct{ folder, variable string }{
	"claude": {".claude", "CLAUDE_CONFIG_DIR"},
	"codex":  {".agents", ""},
	"hermes": {".hermes", "HERMES_HOME"},
}

// AgentFolder is where one of the Agents loads a user's skills from. It is empty if that takes a home, and home is empty.
func AgentFolder(home, agent string) string {
	if moved := movedFolder(home, agentHomes[agent].variable); moved != "" || home == "" {
		return moved
	}
	return folderIn(home, agent)
}

func folderIn(dir, agent string) string {
	return filepath.Join(dir, agentHomes[agent].folder, "skills")
}

// movedFolder is the skills folder in the one that a variable names, or empty.
func movedFolder(home, variable string) string {
	dir := os.Getenv(variable)
	if strings.TrimSpace(dir) == "" {
		return ""
	}
	if rest, found := strings.CutPrefix(filepath.ToSlash(dir)+"/", "~/"); found && home != "" {
		dir = filepath.Join(home, rest)
	}
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	return filepath.Join(dir, "skills")
}

// Folders are where the Agents look for skills, nearest first. home may be empty.
func Folders(home string, projects ...string) (folders []string) {
	for _, project := range slices.Compact(projects) {
		folders = append(folders, folderIn(project, "claude"), folderIn(project, "codex"))
	}
	for _, agent := range Agents {
		if folder := AgentFolder(home, agent); folder != "" {
			folders = append(folders, folder)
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
	return slices.ContainsFunc(append(Folders(home), movedFolder(home, "CODEX_HOME")), func(folder string) bool { return SameFolder(folder, dir) })
}

// movedAway names the variable that makes an agent look elsewhere than in dir, and where it looks.
func movedAway(dir, home string) (variable, instead string) {
	for _, agent := range Agents {
		if now := AgentFolder(home, agent); home != "" && SameFolder(dir, folderIn(home, agent)) && !SameFolder(dir, now) {
			return agentHomes[agent].variable, now
		}
	}
	return "", ""
}
