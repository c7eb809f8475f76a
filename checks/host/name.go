package host

import (
	"slices"
	"strings"
)

// otherNames are what people call hosts besides their ids. A name may stand for several.
var otherNames = map[string][]ID{
	"claude": {ClaudeCode}, "claudecode": {ClaudeCode},
	"codex-cli": {Codex}, "openai-codex": {Codex}, "openai-codex-cli": {Codex},
	"gemini-cli": {Gemini}, "hermes-agent": {"hermes"}, "clawdbot": {"openclaw"},
	"vs-code": {VSCode}, "github-copilot-cli": {"copilot-cli"},
	"copilot": {VSCode, "copilot-cli"}, "github-copilot": {VSCode, "copilot-cli"},
}

// untabled are agents that load skills, and about which the table knows nothing.
var untabled = []string{
	"amp", "antigravity", "augment", "claude-desktop", "cline", "codebuddy", "crush", "factory", "goose", "iflow", "junie", "kilocode",
	"kimi", "kiro", "openhands", "pi", "qoder", "qwen", "roo", "rovodev", "trae", "trae-cn", "windsurf", "workbuddy", "zencoder",
}

// Named returns the hosts that a name such as "Claude Code" or "copilot" stands for.
// For an agent that is not in the table it returns none, and true.
func Named(name string) (ids []ID, isAgent bool) {
	name = strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, " ", "-"), "_", "-"))
	if h := ByID(ID(name)); h != nil && !h.OptIn {
		return []ID{h.ID}, true
	}
	ids = slices.Clone(otherNames[name])
	return ids, ids != nil || slices.Contains(untabled, name)
}

// Defaults returns the hosts that count when nothing says who a skill is for.
func Defaults() []ID {
	var ids []ID
	for _, h := range table {
		if !h.OptIn {
			ids = append(ids, h.ID)
		}
	}
	return ids
}
