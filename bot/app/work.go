package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/skillsteward/skillsteward/bot"
	"github.com/skillsteward/skillsteward/bot/app/internal/queue"
	"github.com/skillsteward/skillsteward/bot/internal/hub"
)

const (
	minRetryDelay, maxRetryDelay = time.Second, 30 * time.Minute
	// maxFailures adds up to about a day of retries.
	maxFailures = 58
	// lagRetries cover the time until GitHub's API knows of a push or a new token.
	lagRetries = 3
	// maxCrashes stops a task that kills each replica that takes it.
	maxCrashes = 5
	// maxInlineWait is short, since a waiting task keeps its worker from the others.
	maxInlineWait = 3 * time.Second
)

// run is one attempt at a task.
type run struct {
	*server
	job *queue.Job
	details
	log *slog.Logger
	// bot is nil for a task of the App as a whole, and api for any that has no repository.
	bot       *bot.Bot
	api       *hub.Repo
	transport *transport
}

// transientError is a failure that a retry may fix. retryAt is the end of a rate limit, or zero.
type transientError struct {
	error
	retryAt time.Time
}

func (t transientError) Unwrap() error { return t.error }

// classify marks a failure of package hub as transient if a retry may fix it.
func classify(err error) error {
	if again, retryAt := hub.Retry(err); again {
		return transientError{err, retryAt}
	}
	return err
}

// readError is a refused read that the task depends on. It gets a few more tries:
// GitHub's replicas lag, and the git cache may be to blame.
type readError struct{ error }

// classifyRead is [classify] for a request without which the work cannot begin.
func classifyRead(err error) error {
	if err == nil || hub.IsTransient(err) {
		return classify(err)
	}
	return readError{err}
}

var errCrashed = fmt.Errorf("the process ended %d times in a row during this task; it may need more memory", maxCrashes)

// work is the queue's handler.
func (s *server) work(ctx context.Context, job *queue.Job) queue.Outcome {
	start := time.Now()
	r := &run{server: s, job: job, transport: s.github.transport(job.Installation)}
	err := json.Unmarshal([]byte(job.Payload), &r.details)
	r.log = s.log.With("task", job.Kind, "delivery", job.Delivery, "installation", job.Installation, "repository", r.Repository, "subject", job.Subject)
	if err == nil {
		err = r.do(ctx)
	}
	outcome, result := r.outcome(ctx, err)
	s.metrics.worked(job.Kind, result, job.Waited, time.Since(start))
	if log := r.log.With("result", result, "seconds", time.Since(start).Round(time.Millisecond).Seconds()); err == nil {
		log.Info("task")
	} else if result == "failed" {
		log.Error("task", "error", err)
	} else {
		log.Warn("task", "error", err, "retry_in", max(outcome.After, outcome.Pause).Round(time.Second).String())
	}
	return outcome
}

func (r *run) do(ctx context.Context) error {
	work, known := map[string]func(context.Context) error{
		kindPull: r.reviewPull, kindGroup: r.reviewGroup, kindRerun: r.rerun, kindComment: r.runCommands, kindReport: r.report,
		kindRepositories: r.listRepositories, kindInstallations: r.listInstallations, kindRedelivery: r.redeliver,
	}[r.job.Kind]
	if !known {
		return transientError{error: errors.New("this kind of task needs a newer skillsteward-app")}
	}
	// A review gets one more run, in which it only ends its check runs.
	if isReview := r.job.Kind == kindPull || r.job.Kind == kindGroup; r.job.Crashes > maxCrashes || r.job.Crashes == maxCrashes && !isReview {
		return errCrashed
	}
	if r.job.Installation == 0 {
		return work(ctx)
	}
	switch err := r.signIn(ctx); {
	case errors.Is(err, errUninstalled):
		r.log.Info("the installation is gone; dropping its tasks")
		return r.submit(ctx, queue.Change{Forget: []int64{r.job.Installation}})
	// The other tasks are retried: no delivery would ask for them again, and one may have a check run open.
	case errors.Is(err, errSuspended) && (r.job.Kind == kindRepositories || r.job.Kind == kindReport):
		r.log.Info("the installation is suspended; dropping its reports")
		return r.dropAllReports(ctx)
	case err != nil:
		return err
	}
	return work(ctx)
}

func (r *run) signIn(ctx context.Context) error {
	token := func(ctx context.Context) (string, error) { return r.github.token(ctx, r.job.Installation) }
	login, err := r.github.login(ctx)
	if err == nil {
		_, err = token(ctx)
	}
	r.bot = &bot.Bot{
		ServerURL: r.serverURL, APIURL: r.apiURL, Token: token, Transport: r.transport, MaxWait: maxInlineWait,
		Login: login, Embedder: r.embedder, Judge: r.judge, QuietWithoutSkills: true,
	}
	if err == nil && r.Repository != "" {
		access := hub.Access{APIURL: r.apiURL, Token: token, Transport: r.transport, RetryPolicy: hub.RetryPolicy{MaxWait: maxInlineWait}}
		r.api, err = access.Connect(r.Repository)
	}
	return err
}

func (r *run) submit(ctx context.Context, change queue.Change) error {
	change.Origin = r.job.Delivery
	if _, err := r.queue.Submit(ctx, change); err != nil {
		return transientError{error: err}
	}
	return nil
}

func (r *run) repo() repoRef { return repoRef{r.job.Scope, r.Repository} }

// period is how often a task recurs, or 0.
func (r *run) period() time.Duration {
	switch r.job.Kind {
	case kindReport, kindInstallations:
		return r.reportEvery
	case kindRedelivery:
		return redeliveryInterval
	}
	return 0
}

// outcome decides what becomes of the task, and names the result for logs and metrics.
func (r *run) outcome(ctx context.Context, err error) (_ queue.Outcome, result string) {
	ended := queue.Outcome{Again: r.period() > 0, After: r.period()}
	failure, isTransient := errors.AsType[transientError](err)
	switch {
	case err == nil && !r.transport.tokenRejected.Load():
		return ended, "done"
	// A service manager or a terminal sends its signal to git as well, so such a failure says nothing about the task.
	case errors.Is(ctx.Err(), context.Canceled), r.stopping.Load() && failure.retryAt.IsZero():
		return queue.Outcome{Again: true}, "interrupted"
	case !failure.retryAt.IsZero():
		return queue.Outcome{Again: true, Pause: max(time.Until(failure.retryAt), minRetryDelay)}, "rate_limited"
	case (isTransient || r.transport.tokenRejected.Load()) && r.job.Failures < maxFailures,
		errors.As(err, new(readError)) && r.job.Failures < lagRetries:
		return queue.Outcome{Again: true, Failed: true, After: min(minRetryDelay<<min(r.job.Failures, 20), maxRetryDelay)}, "retrying"
	}
	return ended, "failed"
}
