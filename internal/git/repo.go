// Package git reads commits and work trees as file systems by driving the git
// program. A repository is data: none of its hooks, filters or drivers is run.
package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/internal/disk"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// ErrNotRepository means that a folder is outside every git work tree.
var ErrNotRepository = lang.Errorf("not inside a git repository", "不在 git 仓库中")

// Repo is a repository on disk. It is safe for concurrent use, except for Fetch.
type Repo struct {
	program
	objects *objects
	// checkout is the work tree, or nil.
	checkout fs.FS
	// ours is set for a clone that we made, and so may deepen.
	ours bool
	// fetching serialises the fetches that depend on the shallow boundary.
	fetching sync.Mutex

	listings  memo[string, map[string]entry]
	ancestors memo[[2]string, []string]
}

func newRepo(p program) *Repo {
	return &Repo{program: p, objects: &objects{program: p}}
}

// Open finds the repository whose work tree contains dir.
func Open(ctx context.Context, dir string) (*Repo, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return nil, err
	}
	if !belowDotGit(dir) {
		return nil, ErrNotRepository
	}
	root, err := program{dir: dir}.line(ctx, "rev-parse", "--show-toplevel")
	switch {
	case stderrContains(err, "not a git repository"), stderrContains(err, "must be run in a work tree"):
		return nil, ErrNotRepository
	case stderrContains(err, "dubious ownership"):
		return nil, lang.Errorf(
			"git refuses the repository at %s because another user owns it; if you trust it, add it to git's `safe.directory` setting",
			"%s 处的仓库属于其他用户，git 拒绝读取；如果信任它，请将其加入 git 的 `safe.directory` 设置", dir)
	case err != nil:
		return nil, err
	}
	r := newRepo(program{dir: filepath.FromSlash(root)})
	r.checkout = disk.FS(r.dir)
	return r, nil
}

// belowDotGit looks for .git in the parent folders, so that a folder outside git can be checked without git installed.
func belowDotGit(dir string) bool {
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return false
		}
		dir = parent
	}
}

// Root is the top of the work tree, with symbolic links resolved.
func (r *Repo) Root() string { return r.dir }

// Close ends the process that reads objects. Trees cannot be read afterwards.
func (r *Repo) Close() error {
	r.objects.close()
	return nil
}

// settings lists the configuration whose keys match a regular expression.
func (r *Repo) settings(ctx context.Context, pattern string) ([]setting, error) {
	out, err := r.output(ctx, nil, "config", "-z", "--get-regexp", pattern)
	if err != nil && !exitedWith(err, 1) {
		return nil, err
	}
	var found []setting
	for record := range records(out) {
		key, value, _ := strings.Cut(record, "\n")
		found = append(found, setting{key, value})
	}
	return found, nil
}

// withoutDrivers disarms every filter and merge driver in the configuration,
// since a .gitattributes file under review could choose any of them.
func (r *Repo) withoutDrivers(ctx context.Context) (program, error) {
	if err := checkVersion(ctx); err != nil {
		return program{}, err
	}
	drivers, err := r.settings(ctx, `^(merge\..+\.driver|filter\..+\.(clean|smudge|process|required))$`)
	if err != nil {
		return program{}, err
	}
	for i, driver := range drivers {
		drivers[i].value = ""
		if strings.HasPrefix(driver.key, "merge.") {
			// A merge driver cannot be unset, only replaced.
			drivers[i].value = "git merge-file --quiet %A %O %B"
		}
	}
	return r.with(drivers...), nil
}

func exitedWith(err error, code int) bool {
	var exit *exec.ExitError
	return errors.As(err, &exit) && exit.ExitCode() == code
}
