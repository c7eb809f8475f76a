package install

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
)

// agentHosts are the hosts that can be named as a target.
func agentHosts() []*host.Host {
	return slices.DeleteFunc(host.All(), func(h *host.Host) bool { return h.InstallName == "" })
}

// Agents are the names of the hosts that can be a target.
func Agents() (names []string) {
	for _, h := range agentHosts() {
		names = append(names, h.InstallName)
	}
	return names
}

// AgentFolder is where one of the Agents loads a user's skills from. It is empty if that takes a home, and home is empty.
func AgentFolder(home, agent string) string {
	for _, h := range agentHosts() {
		if h.InstallName == agent {
			return locate(h.Home[0], home)
		}
	}
	return ""
}

// locate follows the folder's variable. It is empty if neither that nor home is set.
func locate(folder host.HomeFolder, home string) string {
	moved := os.Getenv(folder.Variable)
	if strings.TrimSpace(moved) == "" {
		if home == "" {
			return ""
		}
		return folder.Dir(home, "")
	}
	if rest, found := strings.CutPrefix(filepath.ToSlash(moved)+"/", "~/"); found && home != "" {
		moved = filepath.Join(home, rest)
	}
	if absolute, err := filepath.Abs(moved); err == nil {
		moved = absolute
	}
	return folder.Dir(home, moved)
}

// Folders are where the Agents look for skills, nearest first. home may be empty.
func Folders(home string, projects ...string) (folders []string) {
	for _, project := range slices.Compact(projects) {
		for _, h := range agentHosts() {
			if len(h.Project) > 0 {
				folders = append(folders, filepath.Join(project, h.Project[0]))
			}
		}
	}
	for _, h := range agentHosts() {
		if folder := locate(h.Home[0], home); folder != "" {
			folders = append(folders, folder)
		}
	}
	return folders
}

// isLoaded reports whether a known host reads a folder, in a project or in a home, or through a link in the home.
func isLoaded(dir, home string) bool {
	endsIn := func(folder string) bool {
		return strings.HasPrefix(folder, ".") && strings.HasSuffix("/"+filepath.ToSlash(filepath.Clean(dir)), "/"+folder)
	}
	return slices.ContainsFunc(host.All(), func(h *host.Host) bool {
		return slices.ContainsFunc(h.Project, endsIn) || slices.ContainsFunc(h.Home, func(folder host.HomeFolder) bool {
			return endsIn(path.Join(folder.Base, folder.Path)) || sameFolder(locate(folder, home), dir)
		})
	})
}

// overriddenBy names the variable that makes an agent look elsewhere than in dir, and where it looks.
func overriddenBy(dir, home string) (variable, instead string) {
	for _, h := range agentHosts() {
		if now := locate(h.Home[0], home); home != "" && sameFolder(dir, h.Home[0].Dir(home, "")) && !sameFolder(dir, now) {
			return h.Home[0].Variable, now
		}
	}
	return "", ""
}
