package queue

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/internal/testkit/testdb"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func options(t *testing.T, postgresURL string) Options {
	return Options{
		PostgresURL: postgresURL, SQLiteFile: filepath.Join(t.TempDir(), "queue.db"),
		Workers: 4, Lease: time.Hour, Log: slog.New(slog.DiscardHandler),
	}
}

func open(t *testing.T, o Options) *Queue {
	q, err := Open(t.Context(), o)
	must(t, err)
	t.Cleanup(func() { _ = q.Close() })
	return q
}

func claim(t *testing.T, q *Queue) *Job {
	job, err := q.claim(t.Context())
	must(t, err)
	return job
}

func TestVersion1StaysReadable(t *testing.T) {
	t.Parallel()
	testdb.Both(t, func(t *testing.T, postgresURL string) {
		o := options(t, postgresURL)
		frozen, err := os.ReadFile("testdata/version1.sql")
		must(t, err)
		db, err := openDatabase(t.Context(), o)
		must(t, err)
		_, err = db.ExecContext(t.Context(), string(frozen))
		must(t, err)
		must(t, db.Close())

		q := open(t, o)
		want := Task{Scope{7, 9}, "pull", "3", 1, `{"repository":"acme/skills","number":3}`}
		if job := claim(t, q); job == nil || job.Task != want || job.Note != "head" || job.Crashes != 1 {
			t.Fatalf("got %+v", job)
		}
		if fresh, err := q.Submit(t.Context(), Change{Delivery: "first"}); fresh || err != nil {
			t.Errorf("a stored delivery counts as new: %v", err)
		}

		_, err = q.db.ExecContext(t.Context(), `INSERT INTO skillsteward_migrations VALUES (999)`)
		must(t, err)
		if _, err := Open(t.Context(), o); err == nil || !strings.Contains(err.Error(), "run a newer") {
			t.Errorf("a newer database gave %v", err)
		}
	})
}

func TestReplicasMigrateTogether(t *testing.T) {
	o := options(t, testdb.Postgres(t))
	var replicas sync.WaitGroup
	for range 4 {
		replicas.Go(func() {
			if q, err := Open(t.Context(), o); err != nil {
				t.Error(err)
			} else {
				_ = q.Close()
			}
		})
	}
	replicas.Wait()
}

func TestLargeInstallationDoesNotStarveOthers(t *testing.T) {
	t.Parallel()
	testdb.Both(t, func(t *testing.T, postgresURL string) {
		q := open(t, options(t, postgresURL))
		var change Change
		for repository := range int64(100) {
			change.Want = append(change.Want, Task{Scope: Scope{1, repository + 1}})
		}
		change.Want = append(change.Want, Task{Scope: Scope{2, 1}, Subject: "a"}, Task{Scope: Scope{2, 1}, Subject: "b"})
		_, err := q.Submit(t.Context(), change)
		must(t, err)
		var served []int64
		for job := claim(t, q); job != nil; job = claim(t, q) {
			served = append(served, job.Installation)
		}
		// An installation gets half of the workers, and a repository gets one.
		if !slices.Equal(served, []int64{1, 2, 1}) {
			t.Errorf("served %v", served)
		}
	})
}

func TestRunThatLostItsLeaseChangesNothing(t *testing.T) {
	t.Parallel()
	testdb.Both(t, func(t *testing.T, postgresURL string) {
		q := open(t, options(t, postgresURL))
		_, err := q.Submit(t.Context(), Change{Want: []Task{{Scope: Scope{1, 1}}}})
		must(t, err)
		stale := claim(t, q)
		_, err = q.db.ExecContext(t.Context(), `UPDATE skillsteward_tasks SET lease_until = 1`)
		must(t, err)
		current := claim(t, q)
		must(t, stale.finish(t.Context(), Outcome{}))
		if stale.SaveNote(t.Context(), "stale") == nil {
			t.Error("the stale run saved a note")
		}
		must(t, current.SaveNote(t.Context(), "current"))
	})
}

func TestPanicCountsAsACrash(t *testing.T) {
	t.Parallel()
	o := options(t, "")
	o.Lease = time.Second
	q := open(t, o)
	crashes := make(chan int, 1)
	q.Start(t.Context(), func(_ context.Context, job *Job) Outcome {
		if job.Crashes == 0 {
			panic("a bug")
		}
		crashes <- job.Crashes
		return Outcome{}
	})
	defer q.Stop(time.Minute)
	_, err := q.Submit(t.Context(), Change{Want: []Task{{Scope: Scope{1, 1}}}})
	must(t, err)
	if got := <-crashes; got != 1 {
		t.Errorf("the second run saw %d crashes, want 1", got)
	}
}

func TestWorkersBoundTheRunningTasks(t *testing.T) {
	t.Parallel()
	o := options(t, "")
	q := open(t, o)
	var change Change
	for installation := range int64(o.Workers + 3) {
		change.Want = append(change.Want, Task{Scope: Scope{installation + 1, 1}})
	}
	_, err := q.Submit(t.Context(), change)
	must(t, err)
	started := make(chan struct{}, len(change.Want))
	q.Start(t.Context(), func(ctx context.Context, _ *Job) Outcome {
		started <- struct{}{}
		<-ctx.Done()
		return Outcome{}
	})
	for range o.Workers {
		<-started
	}
	// These let the dispatcher run, so that it would start more if it could.
	for range 10 {
		_, err := q.Submit(t.Context(), Change{})
		must(t, err)
	}
	if !q.Stop(0) {
		t.Error("the cancelled tasks did not end")
	}
	if left, err := q.Backlog(t.Context()); err != nil || left.Waiting != 3 || left.Running != 0 {
		t.Errorf("left %+v, want 3 waiting: %v", left, err)
	}
}
