// Package scaffold writes the workflow and the configuration with which a repository starts.
package scaffold

import (
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lang"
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
	actionName = regexp.MustCompile(`^\w[\w.-]*/[\w.-]+(@\w[\w./+-]*)?$`)
	release    = regexp.MustCompile(`^v\d+\.\d+\.\d+$`)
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
func existingName(root *os.Root, name string) string {
	entries, _ := fs.ReadDir(root.FS(), path.Dir(name)) // create reports a folder that is of no use.
	spellings := []string{path.Base(name), strings.TrimSuffix(path.Base(name), ".yml") + ".yaml"}
	for _, entry := range entries {
		if slices.Contains(spellings, strings.ToLower(entry.Name())) {
			return path.Join(path.Dir(name), entry.Name())
		}
	}
	return ""
}

// create overwrites nothing, and follows no link out of the repository.
func create(root *os.Root, name, content string) error {
	err := root.MkdirAll(path.Dir(name), 0o777)
	var file *os.File
	if err == nil {
		file, err = root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	if err == nil {
		_, err = file.WriteString(content)
		if err = errors.Join(err, file.Close()); err != nil {
			_ = root.Remove(name) // Half a file would be kept by the next run.
		}
	}
	if err != nil {
		return lang.Errorf("cannot write %s: %v; make its folder a writable one inside the repository", "无法写入 %s：%v；请确保它所在的目录位于仓库内且可写", name, err)
	}
	return nil
}
