package bot

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report"
)

// compare fills in the result's review, whatever happens, and returns the new
// findings that have a file in the head to annotate.
func (b *Bot) compare(ctx context.Context, pr PullRequest, result *Result) (annotatable []checks.Finding) {
	defer func() {
		// A panic would otherwise leave the check run open for two weeks.
		if fault := recover(); fault != nil {
			result.Cause = lang.Errorf(
				"skillsteward crashed; please report this as a bug: %v",
				"skillsteward 崩溃了；请将此问题作为缺陷报告：%v", fault)
		}
		if result.Cause != nil {
			result.Review = report.Incomplete(result.Cause, b.Locale)
		}
	}()
	home := strings.TrimSuffix(b.ServerURL, "/") + "/" + pr.Repository
	result.Cause = b.withRepository(ctx, home+".git", func(repo *git.Repo) error {
		base, head, err := repo.Fetch(ctx, "refs/heads/"+pr.BaseBranch, pr.HeadSHA)
		if err != nil {
			return err
		}
		result.Page = report.Page{HeadURL: home + "/blob/" + head, BaseURL: home + "/blob/" + base, MoreURL: b.MoreURL}
		comparison, err := states(ctx, repo, base, head)
		if err != nil {
			return err
		}
		comparison.Locale, comparison.FailOn, comparison.Embedder = b.Locale, b.FailOn, b.Embedder
		comparison.Owner, _, _ = strings.Cut(pr.Repository, "/")
		if result.Review, err = report.Compare(ctx, comparison); err != nil {
			return err
		}
		annotatable = slices.DeleteFunc(slices.Clone(result.Review.New), func(f checks.Finding) bool {
			return f.Path == "" || !result.Review.InHead(f.Path)
		})
		return nil
	})
	return annotatable
}

// withRepository lends out a repository of our own. A workflow's checkout would
// not do: it holds only the test merge, and has its own Authorization header.
func (b *Bot) withRepository(ctx context.Context, address string, use func(*git.Repo) error) error {
	token, err := b.Token(ctx)
	if err != nil {
		return err
	}
	dir := b.GitDir
	if dir == "" {
		if dir, err = os.MkdirTemp("", "skillsteward-"); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }()
	}
	repo, err := git.OpenRemote(ctx, dir, git.Remote{URL: address, Token: token})
	if err != nil {
		return err
	}
	defer func() { _ = repo.Close() }()
	return use(repo)
}

// states are the library today, after merging and, if that differs, in the head.
func states(ctx context.Context, repo *git.Repo, base, head string) (c report.Comparison, err error) {
	if c.Before, err = repo.Tree(ctx, base); err != nil {
		return c, err
	}
	if c.After, c.Conflicts, err = repo.Merge(ctx, base, head); err != nil {
		return c, err
	}
	ancestor, err := repo.MergeBase(ctx, base, head)
	if err == nil && ancestor != base {
		c.Head, err = repo.Tree(ctx, head)
	}
	return c, err
}
