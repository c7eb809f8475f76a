// Package queue keeps the App's work in SQLite or PostgreSQL until it is done.
//
// A task is a row with a key. Submitting the key again raises the row's
// generation, and the row goes only when a run that saw the newest generation
// succeeds. A run holds a lease that it renews, so one key is worked on in one
// place at a time, and a dead replica's work is free again once the lease ends.
//
// River hands turns to the replicas' workers. A turn names no task: the worker
// picks one when it starts, which lets it be fair between installations.
package queue

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
)

// Options say where the queue is kept and how it is worked.
type Options struct {
	// PostgresURL, if set, is used instead of SQLiteFile.
	PostgresURL string
	// SQLiteFile must be in use by no other process.
	SQLiteFile string
	// Workers is how many tasks this replica runs at once. One installation gets
	// at most half of them, and one repository gets one.
	Workers int
	// Lease is how long a silent replica keeps its tasks.
	Lease time.Duration
	Log   *slog.Logger
}

// Queue is one replica's hold on the queue.
type Queue struct {
	Options
	db      *database
	river   *river.Client[*sql.Tx]
	replica string
	worker  worker
}

// Open connects and migrates. Nothing is worked on before [Queue.Start].
func Open(ctx context.Context, options Options) (*Queue, error) {
	db, err := openDatabase(ctx, options)
	if err != nil {
		return nil, err
	}
	q := &Queue{Options: options, db: db, replica: rand.Text()}
	q.worker.queue = q
	if err := q.prepare(ctx); err != nil {
		return nil, errors.Join(err, db.close())
	}
	return q, nil
}

func (q *Queue) prepare(ctx context.Context) (err error) {
	log := slog.New(warningsOnly{q.Log.Handler()})
	if err := q.db.migrate(ctx, log); err != nil {
		return fmt.Errorf("could not prepare the database: %w", err)
	}
	workers := river.NewWorkers()
	river.AddWorker(workers, &q.worker)
	q.river, err = river.NewClient(q.db.driver, &river.Config{
		ID: q.replica, Logger: log, Workers: workers,
		Queues:        map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: q.Workers}},
		FetchCooldown: 10 * time.Millisecond,
		// A turn that is lost or fails is replaced by the next sweep.
		MaxAttempts: 1,
		JobTimeout:  turnTime + taskTime + time.Minute, RescueStuckJobsAfter: 2 * taskTime,
		CompletedJobRetentionPeriod: time.Minute,
		ReindexerSchedule:           river.NeverSchedule(),
	})
	if err != nil || q.db.isShared() {
		return err
	}
	// Whoever held these had the file to itself, so it is dead.
	return q.db.write(ctx, func(t *tx) error {
		return t.exec(`UPDATE skillsteward_tasks SET lease_until = 0 WHERE holder <> ''`)
	})
}

// Close disconnects. A queue that was started must be stopped first.
func (q *Queue) Close() error { return q.db.close() }

// Ping reports whether the database answers.
func (q *Queue) Ping(ctx context.Context) error { return q.db.PingContext(ctx) }

// warningsOnly drops what River says when all is well.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
