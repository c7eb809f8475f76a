// Package queue keeps the App's work in SQLite or PostgreSQL until it is done.
//
// A task is a row with a key. Submitting the key again raises the row's
// generation, and the row goes only when a run that saw the newest generation
// succeeds. A run holds a lease that it renews, so one key is worked on in one
// place at a time, and a dead replica's work is free again once the lease ends.
//
// Each replica claims a task whenever it has a free worker, going round the installations.
package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"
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

// Queue is one replica's connection to the queue.
type Queue struct {
	Options
	db      *database
	replica string

	wakeup                   chan struct{}
	stopClaiming, cancelJobs context.CancelFunc
	// running has the dispatcher and its jobs.
	running sync.WaitGroup
}

// Open connects and migrates. Nothing is worked on before [Queue.Start].
func Open(ctx context.Context, options Options) (*Queue, error) {
	db, err := openDatabase(ctx, options)
	if err != nil {
		return nil, err
	}
	if err := db.write(ctx, func(t *tx) error {
		if err := migrate(t); err != nil || db.isPostgres {
			return err
		}
		// One process uses a SQLite file at a time, so the holder of any lease is dead.
		return t.exec(`UPDATE skillsteward_tasks SET lease_until = 0 WHERE holder <> ''`)
	}); err != nil {
		return nil, errors.Join(fmt.Errorf("could not prepare the database: %w", err), db.Close())
	}
	return &Queue{Options: options, db: db, replica: rand.Text(), wakeup: make(chan struct{}, 1)}, nil
}

// Close disconnects. A queue that was started must be stopped first.
func (q *Queue) Close() error { return q.db.Close() }

// Ping reports whether the database answers.
func (q *Queue) Ping(ctx context.Context) error { return q.db.PingContext(ctx) }
