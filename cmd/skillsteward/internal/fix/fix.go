// Package fix applies the edits that findings carry.
package fix

import (
	"cmp"
	"context"
	"io/fs"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/staged"
)

// Apply makes the edits that do not overlap an earlier one. Every line keeps its line end.
func Apply(content string, edits []skill.Edit) string {
	lines := slices.Collect(strings.Lines(content))
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b skill.Edit) int { return a.Line - b.Line })
	var result strings.Builder
	done := 0
	for _, edit := range edits {
		first, end := edit.Line-1, edit.Line-1+edit.Remove
		if first < done || end > len(lines) {
			continue
		}
		result.WriteString(strings.Join(lines[done:first], ""))
		usual := cmp.Or(lineEnd(lines[first]), lineEnd(lines[0]), "\n")
		for i, line := range edit.Insert {
			if i == len(edit.Insert)-1 {
				usual = lineEnd(lines[end-1])
			}
			result.WriteString(line + usual)
		}
		done = end
	}
	return result.String() + strings.Join(lines[done:], "")
}

func lineEnd(line string) string {
	text, ended := strings.CutSuffix(line, "\n")
	if ended {
		text = strings.TrimSuffix(text, "\r")
	}
	return line[len(text):]
}

// Make stages every fix. It takes several rounds, since two fixes of one line cannot be made at once. check gives a tree's findings.
func Make(ctx context.Context, base fs.FS, check func(fs.FS) ([]checks.Finding, error)) (*staged.Tree, error) {
	const maxRounds = 20
	tree := staged.New(base)
	for range maxRounds {
		findings, err := check(tree)
		if err != nil {
			return nil, err
		}
		edits := map[string][]skill.Edit{}
		for _, f := range findings {
			if len(f.Fix) > 0 {
				edits[f.Path] = append(edits[f.Path], f.Fix...)
			}
		}
		if len(edits) == 0 {
			break
		}
		for name, fileEdits := range edits {
			if err := tree.Edit(name, func(content string) (string, error) { return Apply(content, fileEdits), nil }); err != nil {
				return nil, err
			}
		}
	}
	return tree, ctx.Err()
}
