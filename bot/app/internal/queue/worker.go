package queue

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"
)

const (
	// pollInterval bounds the wait for work that this replica is not told of: a task that
	// another one stored and could not start, an expired lease, or a retry that became due.
	pollInterval = time.Second
	jobTimeout   = 30 * time.Minute
	// cleanupTimeout is how long jobs get to end once they are cancelled.
	cleanupTimeout = 5 * time.Second
)

// Handler does a task. Its context ends when the lease is lost or the replica must stop.
type Handler func(context.Context, *Job) Outcome

// Start works on tasks until [Queue.Stop].
func (q *Queue) Start(ctx context.Context, handle Handler) {
	jobs, cancelJobs := context.WithCancel(context.WithoutCancel(ctx))
	claiming, stopClaiming := context.WithCancel(jobs)
	q.stopClaiming, q.cancelJobs = stopClaiming, cancelJobs
	q.running.Go(func() { q.dispatch(claiming, func(job *Job) { q.run(jobs, job, handle) }) })
}

// Stop takes no more tasks, gives the running ones a grace period, and then cancels them.
// It reports whether they all ended.
func (q *Queue) Stop(grace time.Duration) bool {
	q.stopClaiming()
	defer time.AfterFunc(grace, q.cancelJobs).Stop()
	ended := make(chan struct{})
	go func() {
		q.running.Wait()
		close(ended)
	}()
	select {
	case <-ended:
		return true
	case <-time.After(grace + cleanupTimeout):
		return false
	}
}

// wake makes the dispatcher look for a task now.
func (q *Queue) wake() {
	select {
	case q.wakeup <- struct{}{}:
	default:
	}
}

// dispatch claims a task for each free worker until ctx ends.
func (q *Queue) dispatch(ctx context.Context, run func(*Job)) {
	busy := make(chan struct{}, q.Workers)
	var lastExpiry time.Time
	for ctx.Err() == nil {
		var job *Job
		var err error
		if time.Since(lastExpiry) > time.Hour {
			lastExpiry, err = time.Now(), q.db.write(ctx, expireDeliveries)
		}
		if err == nil && len(busy) < q.Workers {
			// A cancelled commit may still take effect, and would leave a lease with no run.
			job, err = q.claim(context.WithoutCancel(ctx))
		}
		if err != nil && ctx.Err() == nil {
			q.Log.Error("could not look for due tasks", "error", err)
		} else if err == nil && job != nil {
			busy <- struct{}{}
			q.running.Go(func() {
				run(job)
				<-busy
				q.wake()
			})
			continue
		}
		select {
		case <-ctx.Done():
		case <-q.wakeup:
		case <-time.After(pollInterval):
		}
	}
}

// run stores a job's outcome. After a panic or a failure to store it, the lease expires as after a crash.
func (q *Queue) run(ctx context.Context, job *Job, handle Handler) {
	log := q.Log.With("kind", job.Kind, "delivery", job.Delivery)
	defer func() {
		if value := recover(); value != nil {
			log.Error("a task panicked", "error", fmt.Errorf("%v", value), "stack", string(debug.Stack()))
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, jobTimeout)
	defer cancel()

	// The lease is renewed for as long as the handler takes, even once it is cancelled.
	leased, release := context.WithCancel(context.WithoutCancel(ctx))
	var renewal sync.WaitGroup
	defer renewal.Wait()
	defer release()
	renewal.Go(func() {
		if err := job.keepLease(leased); err != nil && leased.Err() == nil {
			log.Warn("stopping a task that lost its lease", "error", err)
			cancel()
		}
	})
	outcome := handle(ctx, job)
	release()
	if err := job.finish(context.WithoutCancel(ctx), outcome); err != nil {
		log.Error("could not store a task's outcome; it will run again", "error", err)
	}
}
