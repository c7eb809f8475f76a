package git

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// depths are tried in turn. Most branches leave their base within the first,
// and the last is how git spells "everything".
var depths = []int{32, 256, 2048, math.MaxInt32}

// Fetch gets base and head with enough history to merge them, and no blobs.
// Each is a commit id or a full ref name such as refs/heads/main. The Repo must
// come from [OpenRemote].
func (r *Repo) Fetch(ctx context.Context, base, head string) (baseCommit, headCommit string, err error) {
	for _, depth := range depths {
		commits, err := r.fetchInto(ctx, "refs/fetched/pair/", []string{base, head}, "--depth="+strconv.Itoa(depth))
		if err != nil {
			return "", "", err
		}
		// From here on they are ids, so a branch that moves meanwhile is not followed.
		base, head = commits[0], commits[1]
		enough, err := r.canMerge(ctx, base, head)
		if err != nil {
			return "", "", err
		}
		if enough {
			break
		}
	}
	return base, head, nil
}

// fetchInto returns the commit of each name. The refs that it keeps let the next fetch tell
// the server what is here, and numbering them keeps a cached folder from collecting them.
func (r *Repo) fetchInto(ctx context.Context, prefix string, names []string, options ...string) ([]string, error) {
	var refspecs strings.Builder
	resolve := []string{"rev-parse"}
	for i, name := range names {
		if !objectID.MatchString(name) && !oneRef.MatchString(name) {
			return nil, lang.Errorf("%q is neither a commit id nor a valid ref", "%q 既不是提交 ID，也不是有效的引用", name)
		}
		local := prefix + strconv.Itoa(i)
		refspecs.WriteString("+" + name + ":" + local + "\n")
		resolve = append(resolve, local+"^{commit}")
	}
	if err := r.fetchHistory(ctx, refspecs.String(), options...); err != nil {
		return nil, err
	}
	commits, err := r.line(ctx, resolve...)
	return strings.Fields(commits), err
}

// oneRef keeps out what has a meaning in a list of refspecs. Git itself refuses any other bad name.
var oneRef = regexp.MustCompile(`^refs/[^\x00-\x20:*]+$`)

// fetchHistory may move the shallow boundary, and with it a merge base, but only if an option gives a depth.
func (r *Repo) fetchHistory(ctx context.Context, refspecs string, options ...string) error {
	if len(options) > 0 {
		defer r.ancestors.forget()
	}
	return r.fetch(ctx, "origin", refspecs, options...)
}

// canMerge reports whether more history could not change the merge base. A
// shallow clone can show a common ancestor and still hide a better one.
func (r *Repo) canMerge(ctx context.Context, base, head string) (bool, error) {
	cut, err := os.ReadFile(filepath.Join(r.dir, "shallow"))
	if errors.Is(err, fs.ErrNotExist) {
		return true, nil
	}
	if err != nil {
		return false, err
	}
	bases, err := r.mergeBases(ctx, base, head)
	if err != nil {
		return false, err
	}
	args := []string{"rev-list", base, head}
	// Several merge bases are themselves merged, which takes their history too.
	if len(bases) == 1 {
		args = append(args, "^"+bases[0])
	}
	between, err := r.line(ctx, append(args, "--")...)
	if err != nil {
		return false, err
	}
	return !slices.ContainsFunc(strings.Fields(string(cut)), func(commit string) bool {
		return strings.Contains(between, commit)
	}), nil
}

// fetch takes its refspecs, a line each, on standard input, where they cannot
// be options and can be many.
func (p program) fetch(ctx context.Context, remote, refspecs string, options ...string) error {
	args := slices.Concat(
		[]string{"fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin"},
		options, []string{"--", remote})
	_, err := p.output(ctx, strings.NewReader(refspecs), args...)
	switch {
	case stderrContains(err, "could not read Username"), stderrContains(err, "Authentication failed"), stderrContains(err, "error: 403"), stderrContains(err, "' not found"):
		return lang.Errorf(
			"the server would not give out the repository; check that the token is valid and has `contents: read` (%v)",
			"服务器拒绝提供该仓库；请确认令牌有效且具有 `contents: read` 权限（%v）", err)
	case stderrContains(err, "couldn't find remote ref"), stderrContains(err, "not our ref"):
		return lang.Errorf(
			"the server no longer has the branch or commit; it may have been deleted or replaced by a force push (%v)",
			"服务器上已没有该分支或提交；它可能已被删除或被强制推送替换（%v）", err)
	}
	return err
}
