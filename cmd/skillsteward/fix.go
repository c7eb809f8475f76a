package main

import (
	"context"
	"io/fs"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/fix"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// applyFixes fixes what find reports in a state of the working tree, or with dryRun prints the diff.
func (s *session) applyFixes(ctx context.Context, w *workspace.Workspace, dryRun bool, find func(context.Context, fs.FS) ([]checks.Finding, error)) error {
	ctx, stop := s.showProgress(ctx)
	plan, err := fix.Make(ctx, w.FS, func(tree fs.FS) ([]checks.Finding, error) {
		findings, err := find(ctx, tree)
		return checks.Unfold(findings), err
	})
	stop()
	if err != nil {
		return err
	}
	if dryRun {
		s.log(lang.Count(len(plan.Files()), "--fix would change %d file.", "--fix would change %d files.", "--fix 会修改 %d 个文件。"))
		return s.print(plain.Block(plan.Diff()))
	}
	if err := plan.Write(w.Root); err != nil {
		return err
	}
	for _, name := range plan.Files() {
		s.log(lang.T("Fixed %s", "已修正 %s", w.ShowPath(name)))
	}
	if len(plan.Files()) == 0 {
		s.log(lang.T("--fix changed no file: there is nothing that it can fix.", "--fix 没有修改文件：没有它能自动修正的问题。"))
	} else {
		s.log(lang.Count(len(plan.Files()), "--fix changed %d file.", "--fix changed %d files.", "--fix 修改了 %d 个文件。"))
	}
	return nil
}
