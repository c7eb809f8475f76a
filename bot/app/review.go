package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/skillsteward/skillsteward/bot"
	"github.com/skillsteward/skillsteward/bot/app/internal/queue"
	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/report"
)

// maxEarlierHeads bounds the requests that ending abandoned check runs may cost.
const maxEarlierHeads = 20

// reviewPull saves each head in the task's note before opening a check run, so that
// the run after a crash can find that check run and end it.
func (r *run) reviewPull(ctx context.Context) error {
	now, err := r.api.Pull(ctx, r.Number)
	if err != nil {
		return classifyRead(err)
	}
	if now.Head.SHA == r.Before && r.job.Failures < lagRetries {
		return transientError{error: errors.New("GitHub's API does not show the push yet")}
	}
	pull := bot.PullRequest{
		Repository: r.Repository, Number: r.Number, BaseBranch: now.Base.Ref, HeadSHA: now.Head.SHA,
		EarlierHeads: strings.Fields(r.job.Note),
	}
	if !now.IsOpen() && len(pull.EarlierHeads) == 0 {
		return nil
	}
	if !slices.Contains(pull.EarlierHeads, pull.HeadSHA) {
		kept := pull.EarlierHeads[max(len(pull.EarlierHeads)-maxEarlierHeads, 0):]
		if err := r.job.SaveNote(ctx, strings.Join(kept, " ")+" "+pull.HeadSHA); err != nil {
			return transientError{error: err}
		}
	}
	r.log = r.log.With("head", pull.HeadSHA)
	return r.review(ctx, func(ctx context.Context) (*bot.Result, error) { return r.bot.Review(ctx, pull) })
}

func (r *run) reviewGroup(ctx context.Context) error {
	return r.review(ctx, func(ctx context.Context) (*bot.Result, error) {
		return r.bot.ReviewCommits(ctx, bot.Commits{Repository: r.Repository, Before: r.Before, After: r.After, Branch: r.Branch})
	})
}

func (r *run) review(ctx context.Context, review func(context.Context) (*bot.Result, error)) error {
	if r.job.Crashes >= maxCrashes {
		// A review that is cancelled from the start reads nothing, and leaves a cancelled check.
		cancelled, cancel := context.WithCancel(ctx)
		cancel()
		r.bot.QuietWithoutSkills = false
		_, err := review(cancelled)
		return errors.Join(errCrashed, err)
	}
	return r.withGit(func() error {
		result, err := review(ctx)
		if err != nil {
			return err
		}
		if !result.Quiet {
			r.log = r.log.With("verdict", result.Review.Verdict)
		}
		if err := failureOf(result, result.Cause, result.Unpublished); err != nil {
			return err
		}
		if result.Review.Verdict == report.Unfinished && r.stopping.Load() {
			return errors.New("the App began to stop while files were being read")
		}
		return nil
	})
}

// rerun finds the pull requests behind a check suite.
func (r *run) rerun(ctx context.Context) error {
	numbers, err := r.api.PullsAt(ctx, r.After)
	if err != nil {
		return classifyRead(err)
	}
	var change queue.Change
	for _, number := range numbers {
		change.Want = append(change.Want, r.repo().pullTask(number))
	}
	return r.submit(ctx, change)
}

func (r *run) report(ctx context.Context) error {
	return r.withGit(func() error {
		result, err := r.bot.Report(ctx, bot.Dashboard{Repository: r.Repository, OnlyIfScheduled: true})
		if err != nil {
			return err
		}
		r.log = r.log.With("issue", result.Outcome)
		return failureOf(result, result.Cause, result.Unpublished)
	})
}

func failureOf(result interface{ Retry() (bool, time.Time) }, cause error, unpublished []error) error {
	err := errors.Join(append([]error{cause}, unpublished...)...)
	if again, retryAt := result.Retry(); again {
		return transientError{cmp.Or(err, errors.New("a part of the work was interrupted or could not be fetched")), retryAt}
	}
	if cause != nil && !errors.Is(cause, checks.ErrConfig) {
		return readError{err}
	}
	return err
}

// withGit gives the bot the repository's git cache, and discards the cache if it may have caused a failure.
func (r *run) withGit(work func() error) (err error) {
	if failed := r.cache.Use(r.job.Scope, func(dir string) (keep bool) {
		r.bot.GitDir = dir
		err = work()
		return !errors.As(err, new(readError))
	}); failed != nil {
		r.log.Error("could not tidy the git cache", "error", failed)
	}
	return err
}
