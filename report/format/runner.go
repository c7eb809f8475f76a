package format

import (
	"io"
	"strconv"
	"strings"

	"github.com/sethvargo/go-githubactions"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

func writeForRunner(w io.Writer, c Check) error {
	for _, skipped := range c.Skipped {
		c.Log(lang.T("not checked: %s: %s", "未检查：%s：%s", skipped.Path, skipped.Reason))
	}
	// The runner shows only the first few of each level.
	checks.SortWorstFirst(c.Findings)
	return WriteAnnotations(w, c.Findings)
}

// WriteAnnotations writes a workflow command for each finding, which GitHub's runner turns into an annotation.
func WriteAnnotations(w io.Writer, findings []checks.Finding) error {
	for _, f := range findings {
		command := githubactions.Command{
			Name: f.Severity.String(), Message: strings.TrimSpace(plain.Line(f.Message) + "\n" + plain.Line(f.Help)),
			Properties: githubactions.CommandProperties{
				"file": plain.Line(f.Path), "line": strconv.Itoa(f.Line), "endLine": strconv.Itoa(f.EndLine), "title": f.Rule,
			},
		}
		// The runner takes columns only within one line.
		if f.EndLine == f.Line {
			command.Properties["col"], command.Properties["endColumn"] = strconv.Itoa(f.Column), strconv.Itoa(f.EndColumn)
		}
		if _, err := io.WriteString(w, command.String()+"\n"); err != nil {
			return err
		}
	}
	return nil
}
