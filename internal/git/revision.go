package git

import (
	"context"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var objectID = lazy.Regexp(`^(?:[0-9a-f]{40}|[0-9a-f]{64})$`)

// Resolve returns the id of the commit that a branch, tag or other revision names.
func (r *Repo) Resolve(ctx context.Context, rev string) (string, error) {
	if rev != "" && !strings.HasPrefix(rev, "-") {
		commit, err := r.line(ctx, "rev-parse", "--verify", "--quiet", rev+"^{commit}")
		if err != nil && !exitedWith(err, 1) {
			return "", err
		}
		if err == nil && objectID.MatchString(commit) {
			return commit, nil
		}
	}
	if r.isShallow(ctx) {
		return "", lang.Errorf(
			"revision %q is not in this shallow clone; fetch it, or clone the whole history (`fetch-depth: 0` for actions/checkout)",
			"这个浅克隆中没有修订版本 %q；请先获取它，或克隆完整历史（actions/checkout 请设置 `fetch-depth: 0`）", rev)
	}
	return "", lang.Errorf(
		"unknown revision %q; name a branch, tag or commit of this repository (`git branch --all` lists the branches), or fetch it first",
		"未知的修订版本 %q；请指定本仓库的分支、标签或提交（`git branch --all` 可列出分支），或先获取它", rev)
}

// commitID is Resolve for a revision that is usually resolved already. What it
// returns is safe as an argument.
func (r *Repo) commitID(ctx context.Context, rev string) (string, error) {
	if objectID.MatchString(rev) {
		return rev, nil
	}
	return r.Resolve(ctx, rev)
}

// MergeBase returns the best common ancestor of two revisions.
func (r *Repo) MergeBase(ctx context.Context, a, b string) (string, error) {
	bases, err := r.mergeBases(ctx, a, b)
	switch {
	case err != nil:
		return "", err
	case len(bases) > 0:
		return bases[0], nil
	case r.isShallow(ctx):
		return "", lang.Errorf(
			"this clone is too shallow to hold the merge base of %s and %s; run `git fetch --unshallow` (`fetch-depth: 0` for actions/checkout)",
			"这个浅克隆的历史不够深，找不到 %s 与 %s 的合并基点；请运行 `git fetch --unshallow`（actions/checkout 请设置 `fetch-depth: 0`）", a, b)
	}
	return "", lang.Errorf(
		"%s and %s share no history; choose a base that the head branched from",
		"%s 与 %s 没有共同历史；请选择该分支的来源作为基准", a, b)
}

// WorkBase returns the merge base of a commit and the working tree. During a merge, that holds both sides.
func (r *Repo) WorkBase(ctx context.Context, commit string) (string, error) {
	commit, err := r.commitID(ctx, commit)
	if err != nil {
		return "", err
	}
	if base, err := r.line(ctx, "merge-base", commit, "HEAD", "MERGE_HEAD"); err == nil {
		return base, nil
	}
	return r.MergeBase(ctx, commit, "HEAD")
}

func (r *Repo) mergeBases(ctx context.Context, a, b string) ([]string, error) {
	a, err := r.commitID(ctx, a)
	if err != nil {
		return nil, err
	}
	if b, err = r.commitID(ctx, b); err != nil {
		return nil, err
	}
	return r.ancestors.get([2]string{a, b}, func() ([]string, error) {
		out, err := r.line(ctx, "merge-base", "--all", a, b)
		if err != nil && !exitedWith(err, 1) {
			return nil, err
		}
		return strings.Fields(out), nil
	})
}

// isShallow only chooses the advice in an error, so it has no error of its own.
func (r *Repo) isShallow(ctx context.Context) bool {
	answer, _ := r.line(ctx, "rev-parse", "--is-shallow-repository")
	return answer == "true"
}

// IsUnborn reports whether the current branch has no commit yet.
func (r *Repo) IsUnborn(ctx context.Context) bool {
	_, err := r.line(ctx, "rev-parse", "--verify", "--quiet", "HEAD")
	return exitedWith(err, 1)
}

// IsObjectID reports whether text is a whole object id.
func IsObjectID(text string) bool { return objectID.MatchString(text) }

// Related reports whether two commits share any history.
func (r *Repo) Related(ctx context.Context, a, b string) (bool, error) {
	bases, err := r.mergeBases(ctx, a, b)
	return len(bases) > 0, err
}
