package queue

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"time"
)

// Job is one run of a task.
type Job struct {
	Task
	// Delivery is the id of the latest webhook delivery that asked for the task, if any.
	Delivery string
	// Note is what an earlier run left with [Job.SaveNote].
	Note string
	// Failures counts the runs that asked for a retry, and Crashes the consecutive runs
	// that never ended. Submitting the task again resets both.
	Failures, Crashes int
	// Waited is how long it was due before this run.
	Waited time.Duration

	queue      *Queue
	generation int64
	lease      string
}

// Outcome is what becomes of a task after a run. The zero value removes it.
// Whatever it says, a task that was wanted again meanwhile is due at once.
type Outcome struct {
	// Again keeps the task and its note, due After this long.
	Again bool
	After time.Duration
	// Failed adds to the task's failures.
	Failed bool
	// Pause holds back all tasks of the installation for this long.
	Pause time.Duration
}

// The conditions under which replica $2 may take task t of installation i at time $1.
// $3 is how many tasks of one installation a replica may run at once.
const (
	isFree = `t.due <= $1 AND t.lease_until <= $1 AND NOT EXISTS (SELECT 1 FROM skillsteward_tasks busy
		WHERE busy.holder = $2 AND busy.installation = t.installation AND busy.repository = t.repository AND busy.lease_until > $1)`
	nextInstallation = `SELECT i.id FROM skillsteward_installations i WHERE i.paused_until <= $1
		AND EXISTS (SELECT 1 FROM skillsteward_tasks t WHERE t.installation = i.id AND ` + isFree + `)
		AND (SELECT count(*) FROM skillsteward_tasks t WHERE t.holder = $2 AND t.installation = i.id AND t.lease_until > $1) < $3
		ORDER BY i.served, i.id LIMIT 1`
	// isLeased finds the task of replica $1 with lease $2.
	isLeased = ` WHERE holder = $1 AND lease = $2`
)

// claim leases a task of the installation that was served longest ago. It returns nil if there is none.
func (q *Queue) claim(ctx context.Context) (*Job, error) {
	job := &Job{queue: q, lease: rand.Text()}
	err := q.db.write(ctx, func(t *tx) error {
		if err := t.row(nextInstallation, t.now, q.replica, max(q.Workers/2, 1)).Scan(&job.Installation); err != nil {
			return err
		}
		var due int64
		if err := t.row(`SELECT repository, kind, subject, priority, payload, delivery, note, generation, failures, due,
				crashes + CASE WHEN holder = '' THEN 0 ELSE 1 END
			FROM skillsteward_tasks t WHERE t.installation = $3 AND `+isFree+` ORDER BY priority, due LIMIT 1`, t.now, q.replica, job.Installation,
		).Scan(&job.Repository, &job.Kind, &job.Subject, &job.Priority, &job.Payload, &job.Delivery, &job.Note,
			&job.generation, &job.Failures, &due, &job.Crashes); err != nil {
			return err
		}
		job.Waited = time.Duration(t.now-due) * time.Millisecond
		if err := t.exec(`UPDATE skillsteward_installations SET served = (SELECT max(served) + 1 FROM skillsteward_installations) WHERE id = $1`, job.Installation); err != nil {
			return err
		}
		return t.exec(`UPDATE skillsteward_tasks SET holder = $1, lease = $2, lease_until = $3, crashes = $4
			WHERE installation = $5 AND repository = $6 AND kind = $7 AND subject = $8`,
			q.replica, job.lease, t.now+q.Lease.Milliseconds(), job.Crashes, job.Installation, job.Repository, job.Kind, job.Subject)
	})
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return job, err
}

var errLeaseLost = errors.New("the task was removed, or another replica has taken it over")

// update changes the job's row if the lease is still this run's. The value is $3.
func (j *Job) update(ctx context.Context, assignment string, value func(*tx) any) error {
	return j.queue.db.write(ctx, func(t *tx) error {
		held, err := t.execChanged(`UPDATE skillsteward_tasks SET `+assignment+isLeased, j.queue.replica, j.lease, value(t))
		if err == nil && !held {
			return errLeaseLost
		}
		return err
	})
}

// SaveNote stores a note for later runs, which outlives a crash.
func (j *Job) SaveNote(ctx context.Context, note string) error {
	return j.update(ctx, `note = $3`, func(*tx) any { return note })
}

// keepLease renews the lease until ctx ends, or returns the reason why the run must stop.
func (j *Job) keepLease(ctx context.Context) error {
	lease := j.queue.Lease
	ticker := time.NewTicker(lease / 4)
	defer ticker.Stop()
	for renewed := time.Now(); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
		}
		asked := time.Now()
		err := j.update(context.WithoutCancel(ctx), `lease_until = $3`, func(t *tx) any { return t.now + lease.Milliseconds() })
		switch {
		case err == nil:
			renewed = asked
		case errors.Is(err, errLeaseLost), time.Since(renewed) > lease*2/3:
			return err
		}
	}
}

func (j *Job) finish(ctx context.Context, outcome Outcome) error {
	return j.queue.db.write(ctx, func(t *tx) error {
		if outcome.Pause > 0 {
			if err := t.exec(`UPDATE skillsteward_installations SET paused_until = $1 WHERE id = $2 AND paused_until < $1`,
				t.now+outcome.Pause.Milliseconds(), j.Installation); err != nil {
				return err
			}
		}
		const isUnchanged = isLeased + ` AND generation = $3`
		var err error
		if outcome.Again {
			failures := 0
			if outcome.Failed {
				failures = j.Failures + 1
			}
			err = t.exec(`UPDATE skillsteward_tasks SET due = $4, failures = $5`+isUnchanged,
				j.queue.replica, j.lease, j.generation, t.now+outcome.After.Milliseconds(), failures)
		} else {
			err = t.exec(`DELETE FROM skillsteward_tasks`+isUnchanged, j.queue.replica, j.lease, j.generation)
		}
		if err != nil {
			return err
		}
		return t.exec(`UPDATE skillsteward_tasks SET holder = '', lease = '', lease_until = 0, crashes = 0,
			note = CASE WHEN $3 THEN note ELSE '' END`+isLeased, j.queue.replica, j.lease, outcome.Again)
	})
}
