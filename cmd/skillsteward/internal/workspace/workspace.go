// Package workspace works out which library the paths on a command line mean.
package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/disk"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Workspace is a library on disk.
type Workspace struct {
	// Root is the repository's top, or outside git the folder that is checked.
	Root string
	FS   fs.FS
	// Repo is nil outside git.
	Repo *git.Repo
	// Paths are those that the user gave, relative to Root.
	Paths []string

	dir    string
	others *otherRepositories
}

// Open finds the library that holds the paths, which are relative to dir. No paths mean dir itself.
func Open(ctx context.Context, dir string, paths []string) (*Workspace, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	dir, err := locate(dir, ".")
	if err != nil {
		return nil, err
	}
	targets := make([]string, len(paths))
	for i, name := range paths {
		if targets[i], err = locate(dir, name); err != nil {
			return nil, err
		}
	}
	w := &Workspace{dir: dir}
	w.others = &otherRepositories{workspace: w}
	shared := sharedFolder(targets)
	if err := w.openRepository(ctx, shared, targets); err != nil {
		return nil, err
	}
	if w.Repo == nil {
		w.Root = libraryAround(shared, dir)
		w.FS = disk.FS(w.Root)
		w.Paths, _ = namesIn(w.Root, targets)
	}
	return w, nil
}

// locate resolves links to folders, as git does for its root, and leaves a linked file where it is.
func locate(dir, name string) (string, error) {
	target, err := filepath.Abs(Absolute(dir, name))
	if err != nil {
		return "", err
	}
	if _, err := os.Lstat(target); err != nil {
		return "", lang.Errorf("cannot open %s (%v); give a skill's file or a folder", "无法打开 %s（%v）；请给出技能文件或目录", target, errors.Unwrap(err))
	}
	if IsFolder(target) {
		return filepath.EvalSymlinks(target)
	}
	return InRealFolder(target), nil
}

func sharedFolder(targets []string) string {
	for shared := targets[0]; ; shared = filepath.Dir(shared) {
		if _, holdsAll := namesIn(shared, targets); holdsAll && IsFolder(shared) || filepath.Dir(shared) == shared {
			return shared
		}
	}
}

// namesIn is [NameIn] for several files.
func namesIn(dir string, files []string) (names []string, allInside bool) {
	allInside = true
	for _, file := range files {
		name, inside := NameIn(dir, file)
		names, allInside = append(names, name), allInside && inside
	}
	return names, allInside
}

// openRepository leaves Repo nil outside git, and where the user names something that git ignores.
func (w *Workspace) openRepository(ctx context.Context, dir string, targets []string) error {
	repo, err := git.Open(ctx, dir)
	if errors.Is(err, git.ErrNotRepository) {
		return nil
	} else if err != nil {
		return err
	}
	tree, err := repo.WorkTree(ctx)
	if err != nil {
		return errors.Join(err, repo.Close())
	}
	paths, _ := namesIn(repo.Root(), targets)
	if slices.ContainsFunc(paths, func(name string) bool { _, err := fs.Lstat(tree, name); return err != nil }) {
		return repo.Close()
	}
	w.Root, w.FS, w.Repo, w.Paths = repo.Root(), tree, repo, paths
	return nil
}

// libraryAround widens a part of a library to the whole, so that its dependencies are seen. A part
// is one skill's folder, or any folder in a `skills` or beside a configuration that the working folder holds.
func libraryAround(folder, workingDir string) string {
	// In a repository, this is a folder that git ignores, and so no part of its library.
	if _, inside := NameIn(workingDir, folder); inside && !holds(workingDir, ".git") {
		for root := folder; len(root) >= len(workingDir) && filepath.Dir(root) != root; root = filepath.Dir(root) {
			if holds(root, checks.ConfigName) {
				return root
			}
		}
	}
	isSkill := holds(folder, skill.EntryName) || holds(folder, "contract.md")
	for root := folder; filepath.Dir(root) != root; root = filepath.Dir(root) {
		parent := filepath.Dir(root)
		inWorkingDir := root != folder && parent == workingDir
		holdsPart := root == folder || isSkill || inWorkingDir
		if filepath.Base(root) != "skills" || !holdsPart {
			continue
		}
		if holds(parent, checks.ConfigName) || inWorkingDir {
			return parent
		}
		return root
	}
	return folder
}

func holds(folder, name string) bool {
	_, err := os.Lstat(filepath.Join(folder, name))
	return err == nil
}

// Close ends the git processes, if there are any.
func (w *Workspace) Close() error {
	w.others.reader.Close()
	if w.Repo == nil {
		return nil
	}
	return w.Repo.Close()
}

// Options say how to find the skills.
func (w *Workspace) Options(ctx context.Context) skill.Options {
	options := skill.Options{FolderName: filepath.Base(w.Root), Paths: w.Paths}
	if w.Repo != nil {
		options.Owner = w.Repo.Origin(ctx).Owner
	}
	return options
}

// Covers reports whether the user asked about a file.
func (w *Workspace) Covers(name string) bool {
	return slices.ContainsFunc(w.Paths, func(asked string) bool { return skill.IsWithin(name, asked) })
}

// ShowPath turns a path in the library into one that opens from the working folder.
func (w *Workspace) ShowPath(name string) string {
	absolute := Absolute(w.Root, name)
	if relative, err := filepath.Rel(w.dir, absolute); err == nil && len(relative) < len(absolute) {
		return relative
	}
	return absolute
}
