package queue

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"
)

const (
	// turnTime is how long a worker goes on taking tasks before it asks River for a new turn.
	turnTime = time.Minute
	// taskTime bounds one run.
	taskTime = 30 * time.Minute
	// endingTime is what runs get to tidy up once they are cancelled.
	endingTime = 5 * time.Second
)

// Handler does a task. Its context ends when the lease is lost or the replica must stop.
type Handler func(context.Context, *Job) Outcome

// turn is the only River job: an invitation to work on whatever is due.
type turn struct{}

func (turn) Kind() string { return "skillsteward_turn" }

type worker struct {
	river.WorkerDefaults[turn]
	queue   *Queue
	handle  Handler
	working atomic.Int64

	stopping    atomic.Bool
	stopSweeper context.CancelFunc
	sweeper     sync.WaitGroup
}

// Start works on tasks until [Queue.Stop].
func (q *Queue) Start(ctx context.Context, handle Handler) error {
	ctx = context.WithoutCancel(ctx)
	q.worker.handle = handle
	if err := q.river.Start(ctx); err != nil {
		return err
	}
	ctx, q.worker.stopSweeper = context.WithCancel(ctx)
	q.worker.sweeper.Go(func() { q.sweep(ctx) })
	return nil
}

// Stop takes no more tasks, waits for the running ones until ctx ends, and then cancels them.
func (q *Queue) Stop(ctx context.Context) error {
	q.worker.stopping.Store(true)
	q.worker.stopSweeper()
	q.worker.sweeper.Wait()
	if q.river.Stop(ctx) == nil {
		return nil
	}
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), endingTime)
	defer stop()
	return q.river.StopAndCancel(ctx)
}

func (q *Queue) offerTurns(t *tx, count int) error {
	for range count {
		if _, err := q.river.InsertTx(t.ctx, t.Tx, turn{}, nil); err != nil {
			return err
		}
	}
	return nil
}

// Work implements [river.Worker].
func (w *worker) Work(ctx context.Context, _ *river.Job[turn]) error {
	w.working.Add(1)
	defer w.working.Add(-1)
	q, storing := w.queue, context.WithoutCancel(ctx)
	for start := time.Now(); time.Since(start) < turnTime; {
		if w.stopping.Load() || ctx.Err() != nil {
			return nil
		}
		job, err := q.claim(storing)
		if job == nil || err != nil {
			return err
		}
		if err := job.finish(storing, w.run(ctx, job)); err != nil {
			return err
		}
	}
	return q.db.write(storing, func(t *tx) error { return q.offerTurns(t, 1) })
}

// run keeps the lease for as long as the handler takes, even once it is cancelled.
func (w *worker) run(ctx context.Context, job *Job) Outcome {
	leased, release := context.WithCancel(context.WithoutCancel(ctx))
	ctx, cancel := context.WithTimeout(ctx, taskTime)
	defer cancel()
	var keeper sync.WaitGroup
	defer keeper.Wait()
	defer release()
	keeper.Go(func() {
		if err := job.keepLease(leased); err != nil {
			w.queue.Log.Warn("stopping a task that lost its lease", "kind", job.Kind, "delivery", job.Delivery, "error", err)
			cancel()
		}
	})
	return w.handle(ctx, job)
}

// sweep offers a turn for work that no submission announces: an expired lease, a
// retry, the end of a pause, or a task that a busy replica had to leave.
func (q *Queue) sweep(ctx context.Context) {
	ticker := time.NewTicker(min(q.Lease/4, time.Second))
	defer ticker.Stop()
	var expired time.Time
	for {
		err := q.offerIfNeeded(ctx)
		if time.Since(expired) > time.Hour {
			expired, err = time.Now(), errors.Join(err, q.expireDeliveries(ctx))
		}
		if err != nil && ctx.Err() == nil {
			q.Log.Error("could not look for due tasks", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

func (q *Queue) offerIfNeeded(ctx context.Context) error {
	idle := q.Workers - int(q.worker.working.Load())
	if idle <= 0 {
		return nil
	}
	if needed, err := q.exists(ctx, nextInstallation, time.Now().UnixMilli(), q.replica, q.share()); !needed {
		return err
	}
	return q.db.write(ctx, func(t *tx) error { return q.offerTurns(t, idle) })
}
