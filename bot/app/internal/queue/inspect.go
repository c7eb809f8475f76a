package queue

import (
	"context"
	"time"
)

// Received reports whether a delivery was stored.
func (q *Queue) Received(ctx context.Context, delivery string) (bool, error) {
	found, err := queryAll(ctx, q.db, func(id *string) []any { return []any{id} }, `SELECT id FROM skillsteward_deliveries WHERE id = $1`, delivery)
	return len(found) > 0, err
}

// Scopes lists the scopes that have a task of a kind, due or not.
func (q *Queue) Scopes(ctx context.Context, kind string) ([]Scope, error) {
	return queryAll(ctx, q.db, func(s *Scope) []any { return []any{&s.Installation, &s.Repository} },
		`SELECT DISTINCT installation, repository FROM skillsteward_tasks WHERE kind = $1`, kind)
}

// Repositories is [Queue.Scopes] within one installation.
func (q *Queue) Repositories(ctx context.Context, installation int64, kind string) ([]int64, error) {
	return queryAll(ctx, q.db, func(id *int64) []any { return []any{id} },
		`SELECT DISTINCT repository FROM skillsteward_tasks WHERE installation = $1 AND kind = $2`, installation, kind)
}

// Backlog is the work of all replicas that is not done.
type Backlog struct {
	// Waiting are due, Running are leased, and Retrying wait out a failure.
	Waiting, Running, Retrying int
	// Oldest is the longest wait among the waiting tasks.
	Oldest time.Duration
	// Paused counts the installations that wait out a rate limit.
	Paused int
}

// Backlog measures the queue.
func (q *Queue) Backlog(ctx context.Context) (b Backlog, err error) {
	// Under the lock, no task can arrive between reading the clock and counting.
	err = q.db.write(ctx, func(t *tx) error {
		return t.row(`SELECT
				count(*) FILTER (WHERE due <= $1 AND lease_until <= $1),
				count(*) FILTER (WHERE lease_until > $1),
				count(*) FILTER (WHERE due > $1 AND failures > 0),
				coalesce(max($1 - due) FILTER (WHERE due <= $1 AND lease_until <= $1), 0) * 1000000,
				(SELECT count(*) FROM skillsteward_installations WHERE paused_until > $1)
			FROM skillsteward_tasks`, t.now).Scan(&b.Waiting, &b.Running, &b.Retrying, &b.Oldest, &b.Paused)
	})
	return b, err
}
