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
	j.Cause = catchPanic(func() error {
		return j.bot.withRepository(ctx, j.api.FullName, func(repo *git.Repo) error {
			var found states
			err := j.bot.retryPolicy().RetryGit(ctx, func() (err error) {
				j.serviceErr = nil
				if found, err = j.source(ctx, repo, j.beginIfSkills); errors.Is(err, errNoSkills) {
					return j.skipReview(ctx, repo)
				} else if err != nil {
					return err
				}
				return j.compareStates(ctx, repo, found)
			})
			if j.serviceErr != nil {
				j.serviceErr, err = err, nil // The review stands, and says what it lacks.
			}
			if err == nil && j.thread != nil && !j.bot.Without.Suggestions {
				j.addError(suggestionsError(j.bot.retryPolicy().RetryGit(ctx, func() error {
					return catchPanic(func() (err error) {
						j.suggestions, err = suggest(ctx, repo, found.base, found.head, j.annotatable)
						return err
					})
				})))
			}
			return err
		})
	})
	if j.Cause != nil {
		j.setReview(report.Incomplete(j.Cause, j.bot.Locale), report.Page{})
	}
}

// compareStates also returns a service's error, so that the fetch is retried.
func (j *job) compareStates(ctx context.Context, repo *git.Repo, s states) error {
	s.Locale, s.FailOn, s.Services.Embedder, s.Owner = j.bot.Locale, j.bot.FailOn, j.bot.Embedder, j.api.Owner
	s.Services.Judge = j.bot.Judge
	services := &recordingServices{history: history.New(repo, s.base, s.head)}
	s.Services.History, s.LastReport = services, j.api.lastReport
	if j.thread != nil {
		s.BaseName = "origin/" + j.thread.pr.BaseBranch
		services.pending = &pending{api: j.api.Repo, repo: repo, pr: j.thread.pr, base: s.base, head: s.head}
		s.Services.Pending = services
	}
	others := j.bot.sources(j.api.Repo, repo)
	defer others.Close()
	s.Services.Sources = others
	review, err := report.Compare(ctx, s.Comparison)
	if err != nil {
		return err
	}
	files := j.bot.repositoryURL(j.api.FullName) + "/blob/"
	j.setReview(review, report.Page{HeadURL: files + s.head, BaseURL: files + s.base})
	j.serviceErr = errors.Join(services.historyErr, services.pendingErr, others.Err())
	return j.serviceErr
}

// setReview renders all that will be published, while the review's files can still be read.
func (j *job) setReview(review *report.Review, page report.Page) {
	j.Review, j.approvable = review, review.Approvable()
	j.annotatable = slices.DeleteFunc(slices.Clone(review.New), func(f checks.Finding) bool {
		return f.Path == "" || !review.InHead(f.Path)
	})
	page.MaxBytes = maxSummary
	j.Summary = review.Markdown(page)
	page.MaxBytes, page.MoreURL = maxBody-len(marker), j.bot.MoreURL
	j.body = review.Markdown(page)
}

func (b *Bot) repositoryURL(repository string) string {
	return strings.TrimSuffix(b.ServerURL, "/") + "/" + repository
}

// withRepository calls use with a clone of our own. A workflow's checkout would not do: it holds only the test merge, and has
// its own Authorization header.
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
	repo, err := git.OpenRemote(ctx, dir, git.Remote{URL: b.repositoryURL(repository) + ".git", Token: token})
	if err != nil {
		return err
	}
	defer func() { _ = repo.Close() }()
	return use(repo)
}
