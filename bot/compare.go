package bot

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/history"
	"github.com/skillsteward/skillsteward/report"
)

// compare fills in the result's review, whatever happens.
func (j *job) compare(ctx context.Context) {
	j.Cause = safely(func() error {
		return j.bot.withRepository(ctx, j.api.repository, func(repo *git.Repo) error {
			var found states
			err := j.bot.patience().retryGit(ctx, func() (err error) {
				if found, err = j.source(ctx, repo); err != nil {
					return err
				}
				return j.judge(ctx, repo, found)
			})
			if err == nil && j.thread != nil && !j.bot.Without.Suggestions {
				j.note(suggestionsError(j.bot.patience().retryGit(ctx, func() error {
					return safely(func() (err error) {
						j.suggestions, err = suggest(ctx, repo, found.base, found.head, j.annotatable)
						return err
					})
				})))
			}
			return err
		})
	})
	if j.Cause != nil {
		j.Review, j.annotatable = report.Incomplete(j.Cause, j.bot.Locale), nil
	}
}

func (j *job) judge(ctx context.Context, repo *git.Repo, s states) (err error) {
	files := j.bot.home(j.api.repository) + "/blob/"
	j.Page = report.Page{HeadURL: files + s.head, BaseURL: files + s.base, MoreURL: j.bot.MoreURL}
	s.Locale, s.FailOn, s.Embedder, s.Owner = j.bot.Locale, j.bot.FailOn, j.bot.Embedder, j.api.owner
	s.History = history.New(repo, s.base, s.head)
	if j.thread != nil {
		s.Pending = &pending{client: j.api.client, repo: repo, pr: j.thread.pr, base: s.base}
	}
	if j.Review, err = report.Compare(ctx, s.Comparison); err != nil {
		return err
	}
	j.annotatable = slices.DeleteFunc(slices.Clone(j.Review.New), func(f checks.Finding) bool {
		return f.Path == "" || !j.Review.InHead(f.Path)
	})
	return nil
}

func (b *Bot) home(repository string) string {
	return strings.TrimSuffix(b.ServerURL, "/") + "/" + repository
}

// withRepository lends out a repository of our own. A workflow's checkout would
// not do: it holds only the test merge, and has its own Authorization header.
func (b *Bot) withRepository(ctx context.Context, repository string, use func(*git.Repo) error) error {
	token, err := b.Token(ctx)
	if err != nil {
		return tokenError{err}
	}
	dir := b.GitDir
	if dir == "" {
		if dir, err = os.MkdirTemp("", "skillsteward-"); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }()
	}
	repo, err := git.OpenRemote(ctx, dir, git.Remote{URL: b.home(repository) + ".git", Token: token})
	if err != nil {
		return err
	}
	defer func() { _ = repo.Close() }()
	return use(repo)
}

// retryGit repeats all of the work, because a partial clone fetches at any step. What was fetched stays.
func (p patience) retryGit(ctx context.Context, work func() error) error {
	for attempt := 0; ; attempt++ {
		err := work()
		if !git.IsTransient(err) {
			return err
		}
		wait := p.backoff(attempt)
		if git.IsThrottled(err) {
			// Git does not pass on Retry-After.
			wait = limitWait << attempt
			err = &RateLimitError{RetryAt: time.Now().Add(wait)}
		}
		if !p.allows(ctx, wait, attempt) {
			return err
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
