// Package scaffold writes the workflow and the configuration with which a repository starts.
package scaffold

import (
	_ "embed"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

const (
	// workflowPath is from the repository's root.
	workflowPath = ".github/workflows/skillsteward.yml"
	// placeholder stands for the Action's repository, in the template and in the manual.
	placeholder = "OWNER/skillsteward"
)

//go:embed workflow.yml
var workflow string

var (
	actionName = lazy.Regexp(`^\w[\w.-]*/[\w.-]+(@\w[\w./+-]*)?$`)
	release    = lazy.Regexp(`^v\d+\.\d+\.\d+$`)
)

// Workflow uses an Action, given as OWNER/REPO[@REF]. The ref defaults to this program's version, if that is a release.
func Workflow(action, version string) (string, error) {
	if !actionName.MatchString(action) {
		return "", lang.Errorf("%q does not name an Action; write OWNER/REPO or OWNER/REPO@REF", "%q 不是 Action 的名称；请写成 OWNER/REPO 或 OWNER/REPO@REF", action)
	}
	if strings.HasPrefix(action, "OWNER/") {
		return "", lang.Errorf("in %q, replace OWNER with the account that hosts skillsteward", "请把 %q 中的 OWNER 换成托管 skillsteward 的账号", action)
	}
	if !release.MatchString(version) {
		version = "main"
	}
	if !strings.Contains(action, "@") {
		action += "@" + version
	}
	return strings.ReplaceAll(workflow, placeholder+"@main", action), nil
}

// existingName names the file that a repository has in place of a YAML file, however it is spelled, or is empty.
func existingName(root fs.FS, name string) string {
	entries, _ := fs.ReadDir(root, path.Dir(name)) // Writing reports a folder that cannot be used.
	spellings := []string{path.Base(name), strings.TrimSuffix(path.Base(name), ".yml") + ".yaml"}
	for _, entry := range entries {
		if slices.Contains(spellings, strings.ToLower(entry.Name())) {
			return path.Join(path.Dir(name), entry.Name())
		}
	}
	return ""
}
