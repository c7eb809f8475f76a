package app_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
	"github.com/skillsteward/skillsteward/internal/testkit/testdb"
)

// TestDeliveriesSurviveKills sends 200 deliveries about 50 pull requests, and kills a replica six
// times, each as GitHub receives a write. SKILLSTEWARD_TEST_SEED picks other orders and moments.
func TestDeliveriesSurviveKills(t *testing.T) {
	t.Parallel()
	testdb.Both(t, func(t *testing.T, postgresURL string) {
		const pullCount, deliveryCount, kills = 50, 200, 6
		seed, _ := strconv.ParseUint(os.Getenv("SKILLSTEWARD_TEST_SEED"), 10, 64)
		random := rand.New(rand.NewPCG(seed, 1))
		w := newWorld(t, postgresURL, shortLease)
		repos := []*fakegithub.Repo{w.repo}
		for i := range 9 {
			repos = append(repos, w.github.CreateLibrary(fmt.Sprintf("owner%d/skills%[1]d", i)))
			w.app.Install(repos[i+1])
		}
		replicas := []*replica{w.launch(t.TempDir())}
		if postgresURL != "" {
			replicas = append(replicas, w.launch(t.TempDir())) // Both migrate at once.
		}
		for _, r := range replicas {
			w.await(r)
		}

		var victim atomic.Pointer[replica]
		var fuse atomic.Int64
		var landed atomic.Bool
		w.intercept(func(request fakegithub.Request) (fault fakegithub.Fault) {
			if request.Method != http.MethodGet && strings.HasPrefix(request.Path, "/repos/") && fuse.Add(-1) == 0 {
				victim.Load().kill()
				if fault = fakegithub.Drop(); landed.Load() {
					return fault.AfterWrite()
				}
			}
			return fault
		})

		pulls, needs := make([]*fakegithub.Pull, pullCount), make([]string, pullCount)
		var held, sent []fakegithub.Event
		// A change's delivery is held for a while, so that a later one can overtake it.
		change := func(step, i int) {
			needs[i] = fmt.Sprintf("absent-%03d", step)
			action := "synchronize"
			if pulls[i] == nil {
				pulls[i], action = repos[i%len(repos)].OpenPullWith(fakegithub.PullOptions{Fork: i%3 == 0}, deployNeeding(needs[i])), "opened"
			} else {
				pulls[i].Push(deployNeeding(needs[i]))
			}
			held = append(held, w.app.PullEvent(pulls[i], action))
		}
		plan := slices.Concat(random.Perm(pullCount), random.Perm(pullCount), random.Perm(pullCount)[:pullCount/2])
		random.Shuffle(len(plan), func(a, b int) { plan[a], plan[b] = plan[b], plan[a] })
		var step int
		for round := range kills {
			n := random.IntN(len(replicas))
			victim.Store(replicas[n])
			landed.Store(random.IntN(2) == 0)
			fuse.Store(1 + random.Int64N(12))
			for len(sent) < deliveryCount*(round+1)/kills {
				for ; step < len(plan) && step < 10+len(sent)*len(plan)/deliveryCount; step++ {
					change(step, plan[step])
				}
				var event fakegithub.Event
				if left := len(held) + len(plan) - step; len(sent) == 0 || len(held) > 0 && random.IntN(deliveryCount-len(sent)) < left {
					i := random.IntN(len(held))
					event = held[i]
					held = slices.Delete(held, i, i+1)
				} else {
					event = sent[random.IntN(len(sent))]
				}
				// What goes to the dead replica fails, and only the App can ask for it again.
				w.app.DeliverTo(replicas[random.IntN(len(replicas))].url+"/webhook", event)
				sent = append(sent, event)
			}
			eventually(t, "the replica is killed", func() bool { return fuse.Load() <= 0 })
			<-replicas[n].exited
			replicas[n] = w.start(replicas[n].dir)
		}
		if len(held) > 0 || step < len(plan) {
			t.Fatal("the story left changes unannounced")
		}

		replicas[0].settle()
		eventually(t, "GitHub has redelivered", w.redeliveriesDone)
		replicas[0].settle()
		for i, pull := range pulls {
			w.wantReviewed(pull, needs[i])
		}
	})
}

// redeliveriesDone reports whether GitHub has made each attempt that it accepted.
func (w *world) redeliveriesDone() bool {
	var open int
	for _, request := range w.github.Requests() {
		if strings.HasSuffix(request.Path, "/attempts") && request.Status == http.StatusAccepted {
			open++
		}
	}
	for _, delivery := range w.app.Deliveries() {
		if delivery.Redelivery {
			open--
		}
	}
	return open <= 0
}

func TestCrashEndsItsCheckRunThoughThePullMovedAndClosed(t *testing.T) {
	t.Parallel()
	testdb.Both(t, func(t *testing.T, postgresURL string) {
		w := newWorld(t, postgresURL, shortLease)
		r := w.serve()
		pull := w.repo.OpenPull(deployNeeding("absent-1"))
		release := w.stallReview(pull)
		r.kill()
		release()
		pull.Push(deployNeeding("absent-2"))
		pull.Close()
		w.start(r.dir).settle()
		if open := openRuns(w.repo); len(open) > 0 || len(pull.Comments()) > 0 {
			t.Errorf("got open runs %+v and comments %+v", open, pull.Comments())
		}
	})
}

func TestTaskThatKeepsCrashingIsGivenUp(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.serve()
	pull := w.repo.OpenPull(deployNeeding("absent"))
	w.intercept(func(request fakegithub.Request) (fault fakegithub.Fault) {
		if request.Operation == "checks/create" && len(w.repo.CheckRuns()) < 5 {
			return fakegithub.Hang().AfterWrite()
		}
		return fault
	})
	w.deliver(w.app.PullEvent(pull, "opened"), http.StatusAccepted)
	for crash := range 5 {
		eventually(t, "a run is open", func() bool { return len(w.repo.CheckRuns()) > crash })
		r.kill()
		r = w.start(r.dir)
	}
	r.settle()
	runs := pull.CheckRuns()
	if len(openRuns(w.repo)) > 0 || runs[len(runs)-1].Conclusion != "cancelled" || !strings.Contains(r.log(), "5 times in a row") {
		t.Errorf("got %+v", runs)
	}
}

func TestAsksForWhatFailedWhileDown(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	missed := w.repo.OpenPull(deployNeeding("absent"))
	event := w.app.PullEvent(missed, "opened")
	w.deliver(event, 0)
	w.deliver(event, 0)
	// These push it off the first page, and are of no use.
	for range 120 {
		w.deliver(w.app.RepoEvent("push", w.repo, `{}`), 0)
	}
	w.deliver(w.app.PullEvent(missed, "labeled"), 0)
	r := w.serve()
	eventually(t, "it is redelivered", w.redeliveriesDone)
	r.settle()
	w.wantReviewed(missed, "absent")
	if asked := r.metric("skillsteward_redeliveries_total"); asked != 1 {
		t.Errorf("it asked for %v deliveries, want 1", asked)
	}
}

func TestGracefulStop(t *testing.T) {
	t.Parallel()
	for name, grace := range map[string]string{"in time": "3m", "too slow": "1s"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, "", "SKILLSTEWARD_STOP_GRACE="+grace)
			r := w.serve()
			if r.status("/readyz") != http.StatusOK {
				t.Error("it is not ready")
			}
			pull := w.repo.OpenPull(deployNeeding("absent"))
			release := w.stallReview(pull)
			r.terminate()
			var late *fakegithub.Pull
			if name == "in time" {
				eventually(t, "it is not ready", func() bool { return r.status("/readyz") == http.StatusServiceUnavailable })
				if r.status("/healthz") != http.StatusOK {
					t.Error("it is not healthy")
				}
				late = w.open(w.repo, "later")
				release()
			}
			<-r.exited
			release()
			if code, open := r.cmd.ProcessState.ExitCode(), openRuns(w.repo); code != 0 || len(open) > 0 {
				t.Errorf("it exited with %d and left %+v", code, open)
			}
			if late != nil {
				w.wantReviewed(pull, "absent")
				w.wantRuns(late, 0)
			}
			w.start(r.dir).settle()
			w.wantReviewed(pull, "absent")
			if late != nil {
				w.wantReviewed(late, "later")
			}
		})
	}
}
