package rules

import (
	"path"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/skill"
)

// pluginDirs are the folders that a manifest or a catalogue makes plugins of.
type pluginDirs map[string]bool

func findPluginDirs(r *engine.Run) pluginDirs {
	dirs := pluginDirs{}
	// Loading the library has reported any error.
	if set, err := r.Lib.Catalogues(); err == nil {
		for _, plugin := range set.Plugins {
			dirs[plugin.Dir] = true
		}
	}
	return dirs
}

// bundleOf names the folder whose skills are installed together with s: a plugin, a host's folder, or else ".".
func bundleOf(r *engine.Run, s *skill.Skill) string {
	plugins, dir := engine.Shared(r, findPluginDirs), s.Dir
	for !plugins[dir] && dir != "." {
		dir = path.Dir(dir)
		if name := strings.ToLower(path.Base(dir)); name[0] == '.' || isHostWord(name) || path.Base(path.Dir(dir)) == "plugins" {
			break
		}
	}
	return dir
}

// isHostWord knows more hosts than the host table does, since people port skills to any of them.
func isHostWord(word string) bool {
	switch word {
	case "claude", "claude-code", "codex", "gemini", "copilot", "cursor", "opencode", "openclaw", "windsurf", "kiro", "kimi", "qwen",
		"codebuddy", "trae", "cline", "hermes", "antigravity", "vscode":
		return true
	}
	return false
}
