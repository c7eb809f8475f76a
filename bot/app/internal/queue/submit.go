package queue

import (
	"cmp"
	"context"
	"time"
)

// deliveryRetention outlasts the seven days in which a delivery can be repeated.
const deliveryRetention = 8 * 24 * time.Hour

// Scope is what a task belongs to. Repository is 0 for a whole installation, and both are 0 for the App itself.
type Scope struct{ Installation, Repository int64 }

// Task is a unit of work. Tasks with the same scope, kind and subject are one task.
type Task struct {
	Scope
	Kind, Subject string
	// Priority orders an installation's tasks, lowest first.
	Priority int
	// Payload is the newest that was submitted.
	Payload string
}

// Change is a set of edits to the queue, stored in one transaction.
type Change struct {
	// Delivery, if set, makes a second change with that id do nothing.
	Delivery string
	// Origin is the delivery that led to a change that has none of its own.
	Origin string
	// Forget removes all tasks of these installations, and stops those that run.
	Forget []int64
	// Drop removes single tasks in the same way.
	Drop []Task
	// Want are tasks that must run after this change, even if they are running now.
	Want []Task
	// Ensure are tasks to add if they are missing. One that exists keeps its due time.
	Ensure []Task
}

// Submit stores a change durably. It reports false if its delivery was stored before.
func (q *Queue) Submit(ctx context.Context, change Change) (isNew bool, err error) {
	err = q.db.write(ctx, func(t *tx) (err error) {
		if isNew = change.Delivery == ""; !isNew {
			isNew, err = t.execChanged(`INSERT INTO skillsteward_deliveries (id, received) VALUES ($1, $2) ON CONFLICT DO NOTHING`, change.Delivery, t.now)
		}
		if !isNew {
			return err
		}
		return t.apply(change)
	})
	q.wake()
	return isNew, err
}

func (t *tx) apply(change Change) error {
	for _, installation := range change.Forget {
		if err := t.forget(installation); err != nil {
			return err
		}
	}
	for _, task := range change.Drop {
		if err := t.exec(`DELETE FROM skillsteward_tasks WHERE installation = $1 AND repository = $2 AND kind = $3 AND subject = $4`,
			task.Installation, task.Repository, task.Kind, task.Subject); err != nil {
			return err
		}
	}
	for _, task := range change.Want {
		// A task that is waiting keeps its position in the queue.
		if err := t.insert(task, cmp.Or(change.Delivery, change.Origin), `delivery = excluded.delivery, generation = old.generation + 1, failures = 0, crashes = 0,
			due = CASE WHEN old.due < excluded.due AND old.holder = '' THEN old.due ELSE excluded.due END,`); err != nil {
			return err
		}
	}
	for _, task := range change.Ensure {
		if err := t.insert(task, "", ""); err != nil {
			return err
		}
	}
	return nil
}

func (t *tx) insert(task Task, delivery, onConflict string) error {
	if err := t.exec(`INSERT INTO skillsteward_installations (id) VALUES ($1) ON CONFLICT DO NOTHING`, task.Installation); err != nil {
		return err
	}
	return t.exec(`INSERT INTO skillsteward_tasks AS old (installation, repository, kind, subject, priority, payload, delivery, due)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
		ON CONFLICT (installation, repository, kind, subject) DO UPDATE SET `+onConflict+` payload = excluded.payload`,
		task.Installation, task.Repository, task.Kind, task.Subject, task.Priority, task.Payload, delivery, t.now)
}

func (t *tx) forget(installation int64) error {
	if err := t.exec(`DELETE FROM skillsteward_tasks WHERE installation = $1`, installation); err != nil {
		return err
	}
	return t.exec(`DELETE FROM skillsteward_installations WHERE id = $1`, installation)
}

func expireDeliveries(t *tx) error {
	return t.exec(`DELETE FROM skillsteward_deliveries WHERE received < $1`, t.now-deliveryRetention.Milliseconds())
}
