package bot

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill/history"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/report"
)

// compare fills in the result's review, whatever happens.
func (j *job) compare(ctx context.Context) {
	j.Cause = safely(func() error {
		return j.bot.withRepository(ctx, j.api.FullName, func(repo *git.Repo) error {
			var found states
			err := j.bot.patience().RetryGit(ctx, func() (err error) {
				j.gap = nil
				if found, err = j.source(ctx, repo, j.admit); errors.Is(err, errNoSkills) {
					return j.stayQuiet(ctx, repo)
				} else if err != nil {
					return err
				}
				return j.judge(ctx, repo, found)
			})
			if j.gap != nil {
				j.gap, err = err, nil // The review stands, and says what it lacks.
			}
			if err == nil && j.thread != nil && !j.bot.Without.Suggestions {
				j.note(suggestionsError(j.bot.patience().RetryGit(ctx, func() error {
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
		j.adopt(report.Incomplete(j.Cause, j.bot.Locale), report.Page{})
	}
}

// judge compares the states. It fails for a gap too, so that the fetch is retried.
func (j *job) judge(ctx context.Context, repo *git.Repo, s states) error {
	s.Locale, s.FailOn, s.Services.Embedder, s.Owner = j.bot.Locale, j.bot.FailOn, j.bot.Embedder, j.api.Owner
	extras := &extras{history: history.New(repo, s.base, s.head)}
	s.Services.History, s.LastReport = extras, j.api.lastReport
	if j.thread != nil {
		extras.pending = &pending{api: j.api.Repo, repo: repo, pr: j.thread.pr, base: s.base}
		s.Services.Pending = extras
	}
	review, err := report.Compare(ctx, s.Comparison)
	if err != nil {
		return err
	}
	files := j.bot.home(j.api.FullName) + "/blob/"
	j.adopt(review, report.Page{HeadURL: files + s.head, BaseURL: files + s.base})
	j.gap = errors.Join(extras.historyErr, extras.pendingErr)
	return j.gap
}

// adopt takes all that will be published from a review while its files can still be read.
func (j *job) adopt(review *report.Review, page report.Page) {
	j.Review, j.approvable = review, review.Approvable()
	j.annotatable = slices.DeleteFunc(slices.Clone(review.New), func(f checks.Finding) bool {
		return f.Path == "" || !review.InHead(f.Path)
	})
	page.MaxBytes = maxSummary
	j.Summary = review.Markdown(page)
	page.MaxBytes, page.MoreURL = maxBody-len(marker), j.bot.MoreURL
	j.body = review.Markdown(page)
}

func (b *Bot) home(repository string) string {
	return strings.TrimSuffix(b.ServerURL, "/") + "/" + repository
}

// withRepository lends out a repository of our own. A workflow's checkout would
// not do: it holds only the test merge, and has its own Authorization header.
func (b *Bot) withRepository(ctx context.Context, repository string, use func(*git.Repo) error) error {
	token, err := b.Token(ctx)
	if err != nil {
		return hub.TokenError{Cause: err}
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
