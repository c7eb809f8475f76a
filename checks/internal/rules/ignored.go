package rules

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
)

// ignoreRule is a line of a .gitignore, as a pattern for paths below its folder.
type ignoreRule struct {
	pattern string
	negated bool
}

type ignoreFiles struct {
	mu    sync.Mutex
	byDir map[string][]ignoreRule
}

// isGitIgnored reports whether the repository keeps a path out of git, as it does with what a build or a user creates.
func isGitIgnored(r *engine.Run, name string) bool {
	files := engine.Shared(r, func(*engine.Run) *ignoreFiles { return &ignoreFiles{byDir: map[string][]ignoreRule{}} })
	files.mu.Lock()
	defer files.mu.Unlock()
	for dir := name; dir != "."; {
		dir = path.Dir(dir)
		rules, read := files.byDir[dir]
		if !read {
			rules = readIgnoreRules(r, path.Join(dir, ".gitignore"))
			files.byDir[dir] = rules
		}
		for _, rule := range slices.Backward(rules) {
			if doublestar.MatchUnvalidated(rule.pattern, strings.TrimPrefix(name, dir+"/")) {
				return !rule.negated
			}
		}
	}
	return false
}

func readIgnoreRules(r *engine.Run, name string) (rules []ignoreRule) {
	file := r.Lib.File(name)
	if file == nil || !file.Mode.IsRegular() {
		return nil
	}
	content, _ := file.Read() // One that cannot be read excuses nothing.
	for line := range strings.Lines(string(content)) {
		pattern, negated := strings.CutPrefix(strings.TrimSuffix(strings.TrimSpace(line), "/"), "!")
		// A file that ignores everything lists what is kept, and says nothing of what is built.
		if strings.Trim(pattern, "/*") == "" || pattern[0] == '#' {
			continue
		}
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		rules = append(rules, ignoreRule{strings.TrimPrefix(pattern, "/") + "/**", negated})
	}
	return rules
}
