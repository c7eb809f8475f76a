package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var commitsFiles = lazy.Regexp(`git commit|git-auto-commit|add-and-commit|create-pull-request`)

// isCommittedByWorkflow reports whether automation writes a file after the merge, so that authors leave it alone.
func isCommittedByWorkflow(p *engine.Pass, name string) bool {
	return slices.ContainsFunc(engine.Shared(p.Run, findCommittingWorkflows), func(text string) bool { return strings.Contains(text, name) })
}

type committingWorkflows []string

func findCommittingWorkflows(r *engine.Run) (workflows committingWorkflows) {
	var names []string
	for _, file := range r.Lib.Files() {
		if path.Dir(file.Path) == ".github/workflows" && file.Mode.IsRegular() {
			names = append(names, file.Path)
		}
	}
	// A workflow that cannot be read excuses nothing.
	_ = r.Lib.Prefetch(r.Context, names)
	for _, name := range names {
		if content, err := r.Lib.File(name).Read(); err == nil && commitsFiles.MatchString(string(content)) {
			workflows = append(workflows, string(content))
		}
	}
	return workflows
}
