package workspace

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skill/history"
	"github.com/skillsteward/skillsteward/internal/disk"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/parallel"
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
	if err := cmp.Or(w.checkWhole(ctx, before, after, base), w.checkWhole(ctx, after, before, head)); err != nil {
		return c, err
	}
	c.Services.Sources = w.others
	c.Owner, c.FolderName = w.Options(ctx).Owner, filepath.Base(cmp.Or(after.folder, w.Root))
	if before.commit != "" {
		c.Services.History = history.New(w.Repo, before.commit, after.commit)
	}
	if before.commit != "" && after.folder == w.Root {
		c.Services.History = history.New(w.Repo, before.commit, "HEAD")
		// Work in progress cannot be merged, so it is compared with where it started.
		if before.commit, err = w.Repo.WorkBase(ctx, before.commit); err != nil {
			return c, err
		}
	}
	var errBefore, errAfter error
	parallel.All(func() { c.Before, errBefore = w.files(ctx, before) }, func() {
		if before.commit == "" || after.commit == "" {
			c.After, errAfter = w.files(ctx, after)
		} else if c.After, c.Conflicts, errAfter = w.Repo.Merge(ctx, before.commit, after.commit); errAfter == nil {
			c.Head, errAfter = w.Repo.DivergedHead(ctx, before.commit, after.commit)
		}
	})
	return c, cmp.Or(errBefore, errAfter)
}

// checkWhole refuses to set a part of the repository against the whole of a commit, since the rest would seem removed.
func (w *Workspace) checkWhole(ctx context.Context, side, other state, name string) error {
	if side.folder == "" || other.commit == "" {
		return nil
	}
	if side.folder == w.Root {
		if left := w.Repo.LeftOut(ctx); slices.ContainsFunc(left, isInSkills) {
			return lang.Errorf("this sparse checkout leaves out files of skills; commit your work and give `--head HEAD`, or run `git sparse-checkout disable`",
				"这个稀疏检出缺少技能的文件；请先提交改动再指定 `--head HEAD`，或运行 `git sparse-checkout disable`")
		}
		return nil
	}
	tree, err := w.Repo.Tree(ctx, other.commit)
	if err != nil {
		return err
	}
	part, _ := NameIn(w.Root, side.folder)
	if info, err := fs.Stat(tree, part); err == nil && info.IsDir() {
		return lang.Errorf("the folder %s is only a part of this repository; name a branch or commit, or leave out --head to review the working tree",
			"目录 %s 只是本仓库的一部分；请指定分支或提交，或省略 --head 以评审工作区", name)
	}
	return nil
}

func isInSkills(name string) bool {
	return path.Base(name) == skill.EntryName || strings.Contains("/"+name, "/skills/")
}

// state is a commit or a folder.
type state struct {
	commit, folder string
	files          fs.FS
}

func (w *Workspace) workingTree() state { return state{folder: w.Root, files: w.FS} }

// state prefers a revision to a folder of the same name, as git does; "./name" is always the folder.
func (w *Workspace) state(ctx context.Context, name string) (state, error) {
	err := lang.Errorf("%s is not a folder, and this is not a git repository with a working tree; give two folders, or run inside a clone",
		"%s 不是目录，这里也不是带工作区的 git 仓库；请给出两个目录，或在克隆的仓库中运行", name)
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
	return state{folder: folder, files: disk.FS(folder)}, err
}

func (w *Workspace) files(ctx context.Context, s state) (fs.FS, error) {
	if s.commit == "" {
		return s.files, nil
	}
	return w.Repo.Tree(ctx, s.commit)
}
