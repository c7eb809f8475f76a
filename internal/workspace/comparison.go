package workspace

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/skillsteward/skillsteward/internal/history"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report"
)

// Comparison picks the two states to review. base and head are revisions or
// folders, and an empty head is the working tree.
func (w *Workspace) Comparison(ctx context.Context, base, head string) (c report.Comparison, err error) {
	if base == "" {
		// An unset variable must not pass as a comparison of the working folder with itself.
		return c, lang.Errorf("--base is empty; give a branch, a commit or a folder", "--base 为空；请给出分支、提交或目录")
	}
	before, err := w.state(ctx, base)
	if err != nil {
		return c, err
	}
	after := w.workingTree()
	if head != "" {
		if after, err = w.state(ctx, head); err != nil {
			return c, err
		}
	}
	c.Owner, c.FolderName = w.Options(ctx).Owner, filepath.Base(cmp.Or(after.folder, w.Root))
	if before.commit != "" {
		c.History = history.New(w.Repo, before.commit, after.commit)
	}
	if before.commit != "" && after.folder == w.Root {
		c.History = history.New(w.Repo, before.commit, "HEAD")
		// Work in progress cannot be merged, so it is compared with where it started.
		if before.commit, err = w.Repo.MergeBase(ctx, before.commit, "HEAD"); err != nil {
			return c, err
		}
	}
	if c.Before, err = w.files(ctx, before); err != nil {
		return c, err
	}
	if c.After, err = w.files(ctx, after); err != nil || before.commit == "" || after.commit == "" {
		return c, err
	}
	c.Head = c.After
	c.After, c.Conflicts, err = w.Repo.Merge(ctx, before.commit, after.commit)
	return c, err
}

// state is a commit or a folder.
type state struct {
	commit, folder string
	files          fs.FS
}

func (w *Workspace) workingTree() state { return state{folder: w.Root, files: w.FS} }

// state prefers a revision to a folder of the same name, as git does; "./name" is always the folder.
func (w *Workspace) state(ctx context.Context, name string) (state, error) {
	err := lang.Errorf("%s is not a folder, and this is not a git repository; give two folders, or run inside a repository",
		"%s 不是目录，这里也不是 git 仓库；请给出两个目录，或在仓库中运行", name)
	if w.Repo != nil {
		var commit string
		if commit, err = w.Repo.Resolve(ctx, name); err == nil {
			return state{commit: commit}, nil
		}
	}
	if !IsFolder(Absolute(w.dir, name)) {
		return state{}, err
	}
	folder, err := locate(w.dir, name)
	if folder == w.Root {
		// Naming the working tree must not bring in what git ignores.
		return w.workingTree(), err
	}
	return state{folder: folder, files: os.DirFS(folder)}, err
}

func (w *Workspace) files(ctx context.Context, s state) (fs.FS, error) {
	if s.commit == "" {
		return s.files, nil
	}
	return w.Repo.Tree(ctx, s.commit)
}
