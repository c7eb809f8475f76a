// Package fix applies the edits that findings carry.
package fix

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/natefinch/atomic"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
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

// Plan is the files as they would be with every fix made. Nothing is written until Write.
type Plan struct {
	original, mended map[string]string
}

// Make fixes in rounds, since two fixes of one line cannot be made at once. check gives a tree's findings.
func Make(ctx context.Context, tree fs.FS, check func(fs.FS) ([]checks.Finding, error)) (*Plan, error) {
	const maxRounds = 20
	plan := &Plan{original: map[string]string{}, mended: map[string]string{}}
	for range maxRounds {
		findings, err := check(overlay{tree, plan.mended})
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
			if _, read := plan.original[name]; !read {
				content, err := fs.ReadFile(tree, name)
				if err != nil {
					return nil, err
				}
				plan.original[name], plan.mended[name] = string(content), string(content)
			}
			plan.mended[name] = Apply(plan.mended[name], fileEdits)
		}
	}
	return plan, ctx.Err()
}

// Files are the paths that the plan changes.
func (p *Plan) Files() []string { return slices.Sorted(maps.Keys(p.mended)) }

// Diff is the plan as a unified diff.
func (p *Plan) Diff() string {
	var diff strings.Builder
	for _, name := range p.Files() {
		// Whole files are masked, since a hunk may show a secret without its key.
		diff.WriteString(udiff.Unified("a/"+name, "b/"+name, plain.Mask(p.original[name]), plain.Mask(p.mended[name])))
	}
	return diff.String()
}

// Write replaces each file below root in one step.
func (p *Plan) Write(root string) error {
	for _, name := range p.Files() {
		file := filepath.Join(root, filepath.FromSlash(name))
		info, err := os.Lstat(file)
		if err != nil {
			return err
		}
		current, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() || !bytes.Equal(current, []byte(p.original[name])) {
			return lang.Errorf("%s changed while it was being checked, and was left alone; run the command again", "%s 在检查期间被改动，因此没有修改它；请重新运行命令", name)
		}
		if err := atomic.WriteFile(file, strings.NewReader(p.mended[name])); err != nil {
			return lang.Errorf("cannot write %s (%v); check the folder's permissions", "无法写入 %s（%v）；请检查目录权限", name, err)
		}
	}
	return nil
}
