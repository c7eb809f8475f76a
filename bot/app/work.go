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
	firstRetry, longestRetry = time.Second, 30 * time.Minute
	// mostFailures takes about a day.
	mostFailures = 58
	// lagRetries wait for a GitHub that does not know yet of a push or a new token.
	lagRetries = 3
	// mostCrashes stops a task that kills each replica that takes it.
	mostCrashes = 5
	// longestWait is short, since a waiting task keeps its worker from the others.
	longestWait = 3 * time.Second
)

// run is one attempt at a task.
type run struct {
	*server
	job *queue.Job
	details
	log *slog.Logger
	// bot is nil for a task of the App as a whole, and api for any that has no repository.
	bot  *bot.Bot
	api  *hub.Repo
	wire *wire
}

// temporary is a failure that may pass. notBefore is the end of a rate limit, or zero.
type temporary struct {
	error
	notBefore time.Time
}

func (t temporary) Unwrap() error { return t.error }

// classified marks a failure of package hub as temporary if it is.
func classified(err error) error {
	if again, notBefore := hub.Retry(err); again {
		return temporary{err, notBefore}
	}
	return err
}

// unreadable is work that was refused what it had to read. That gets a few more tries:
// GitHub's replicas lag, and the git cache may be to blame.
type unreadable struct{ error }

// failedRead is [classified] for a request without which the work cannot begin.
func failedRead(err error) error {
	if err == nil || hub.MayPass(err) {
		return classified(err)
	}
	return unreadable{err}
}

var errCrashed = fmt.Errorf("the process ended %d times in a row during this task; it may need more memory", mostCrashes)

// work is the queue's handler.
func (s *server) work(ctx context.Context, job *queue.Job) queue.Outcome {
	start := time.Now()
	r := &run{server: s, job: job, wire: s.github.wire(job.Installation)}
	err := json.Unmarshal([]byte(job.Payload), &r.details)
	r.log = s.log.With("task", job.Kind, "delivery", job.Delivery, "installation", job.Installation, "repository", r.Repository, "subject", job.Subject)
	if err == nil {
		err = r.do(ctx)
	}
	outcome, result := r.settle(ctx, err)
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
		kindPull: r.reviewPull, kindGroup: r.reviewGroup, kindRerun: r.rerun, kindComment: r.obey, kindReport: r.report,
		kindRepositories: r.listRepositories, kindInstallations: r.listInstallations, kindRedelivery: r.redeliver,
	}[r.job.Kind]
	if !known {
		return temporary{error: errors.New("this kind of task needs a newer skillsteward-app")}
	}
	// A review gets one more run, in which it only ends its check runs.
	if isReview := r.job.Kind == kindPull || r.job.Kind == kindGroup; r.job.Crashes > mostCrashes || r.job.Crashes == mostCrashes && !isReview {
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
		return r.shelve(ctx)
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
		ServerURL: r.serverURL, APIURL: r.apiURL, Token: token, Transport: r.wire, LongestWait: longestWait,
		Login: login, Embedder: r.embedder, QuietWithoutSkills: true,
	}
	if err == nil && r.Repository != "" {
		access := hub.Access{APIURL: r.apiURL, Token: token, Transport: r.wire, Patience: hub.Patience{LongestWait: longestWait}}
		r.api, err = access.Connect(r.Repository)
	}
	return err
}

func (r *run) submit(ctx context.Context, change queue.Change) error {
	change.Origin = r.job.Delivery
	if _, err := r.queue.Submit(ctx, change); err != nil {
		return temporary{error: err}
	}
	return nil
}

func (r *run) place() place { return place{r.job.Scope, r.Repository} }

// period is how often a task recurs, or 0.
func (r *run) period() time.Duration {
	switch r.job.Kind {
	case kindReport, kindInstallations:
		return r.reportEvery
	case kindRedelivery:
		return redeliveryEvery
	}
	return 0
}

// settle decides what becomes of the task, and names that for logs and metrics.
func (r *run) settle(ctx context.Context, err error) (_ queue.Outcome, result string) {
	ended := queue.Outcome{Again: r.period() > 0, After: r.period()}
	failure, mayPass := errors.AsType[temporary](err)
	switch {
	case err == nil && !r.wire.refused.Load():
		return ended, "done"
	// A service manager or a terminal sends its signal to git as well, so that failure is no verdict.
	case errors.Is(ctx.Err(), context.Canceled), r.stopping.Load() && failure.notBefore.IsZero():
		return queue.Outcome{Again: true}, "interrupted"
	case !failure.notBefore.IsZero():
		return queue.Outcome{Again: true, Pause: max(time.Until(failure.notBefore), firstRetry)}, "rate_limited"
	case (mayPass || r.wire.refused.Load()) && r.job.Failures < mostFailures,
		errors.As(err, new(unreadable)) && r.job.Failures < lagRetries:
		return queue.Outcome{Again: true, Failed: true, After: min(firstRetry<<min(r.job.Failures, 20), longestRetry)}, "retrying"
	}
	return ended, "failed"
}
