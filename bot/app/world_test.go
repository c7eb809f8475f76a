package app_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

// deployNeeding rewrites the deploy skill. Any dependency but fetch-logs is an error that the summary names.
func deployNeeding(dependency string) fakegithub.Change {
	return fakegithub.Write(fakegithub.DeployPath, strings.Replace(fakegithub.Deploy, "fetch-logs", dependency, 1))
}

// world is a GitHub where the App is installed on a repository with two sound skills.
type world struct {
	t            testing.TB
	github       *fakegithub.Server
	app          *fakegithub.App
	repo         *fakegithub.Repo
	installation *fakegithub.Installation
	env          []string
	logs         string
	starting     sync.Mutex
}

func newWorld(t testing.TB, postgresURL string, env ...string) *world {
	w := &world{t: t, github: fakegithub.New(t), logs: t.TempDir()}
	w.app = w.github.CreateApp("steward")
	w.repo = w.github.CreateLibrary("acme/skills")
	w.installation = w.app.Install(w.repo)
	w.env = slices.Concat(w.app.Env(), []string{
		"SKILLSTEWARD_LISTEN=127.0.0.1:0", "SKILLSTEWARD_DATABASE_URL=" + postgresURL,
	}, env)
	w.intercept(func(fakegithub.Request) (none fakegithub.Fault) { return none })
	return w
}

// shortLease is for stories that wait for a lease to end, or for the cache to be purged.
const shortLease = "SKILLSTEWARD_LEASE=4s"

func (w *world) intercept(hook fakegithub.Hook) {
	w.github.Intercept(func(request fakegithub.Request) fakegithub.Fault {
		w.holdRedelivery(request)
		return hook(request)
	})
}

// stallReview announces a pull request, and returns once its review has opened a check
// run and is asking git for blobs. That request is held until release is called.
func (w *world) stallReview(pull *fakegithub.Pull) (release func()) {
	reached, released := make(chan struct{}), make(chan struct{})
	var once sync.Once
	w.github.InterceptGit(func(fakegithub.Request) (fault fakegithub.Fault) {
		if len(openRuns(pull.Repo())) > 0 {
			once.Do(func() { close(reached) })
			<-released
		}
		return fault
	})
	release = sync.OnceFunc(func() { close(released) })
	w.t.Cleanup(release)
	w.deliver(w.app.PullEvent(pull, "opened"), http.StatusAccepted)
	eventually(w.t, "the review is under way", func() bool {
		select {
		case <-reached:
			return true
		default:
			return false
		}
	})
	return release
}

func (w *world) deliver(event fakegithub.Event, want int) {
	w.t.Helper()
	if got := w.app.Deliver(event).Status; got != want {
		w.t.Fatalf("%s was answered with %d, want %d", event.Name, got, want)
	}
}

// open opens a pull request with an error, and announces it.
func (w *world) open(repo *fakegithub.Repo, dependency string) *fakegithub.Pull {
	w.t.Helper()
	pull := repo.OpenPull(deployNeeding(dependency))
	w.deliver(w.app.PullEvent(pull, "opened"), http.StatusAccepted)
	return pull
}

func (w *world) push(pull *fakegithub.Pull, dependency string) {
	w.t.Helper()
	pull.Push(deployNeeding(dependency))
	w.deliver(w.app.PullEvent(pull, "synchronize"), http.StatusAccepted)
}

func openRuns(repo *fakegithub.Repo) []fakegithub.CheckRun {
	return slices.DeleteFunc(repo.CheckRuns(), func(run fakegithub.CheckRun) bool { return run.Status == "completed" })
}

func (w *world) summaries(pull *fakegithub.Pull) []fakegithub.Comment {
	return slices.DeleteFunc(pull.Comments(), func(c fakegithub.Comment) bool { return c.User != w.app.Bot })
}

// wantReviewed asserts one summary, about the head, and a finished check that names the dependency too.
func (w *world) wantReviewed(pull *fakegithub.Pull, dependency string) {
	w.t.Helper()
	if got := w.summaries(pull); len(got) != 1 || !strings.Contains(got[0].Body, dependency) || !strings.Contains(got[0].Body, pull.HeadSHA()) {
		w.t.Errorf("#%d: want one summary about %s at %s, got %+v", pull.Number, dependency, pull.HeadSHA(), got)
	}
	runs := pull.CheckRuns()
	if len(runs) == 0 || runs[len(runs)-1].Conclusion != "failure" || !strings.Contains(runs[len(runs)-1].Summary, dependency) {
		w.t.Errorf("#%d: want a failed check about %s, got %+v", pull.Number, dependency, runs)
	}
	if open := openRuns(pull.Repo()); len(open) > 0 {
		w.t.Errorf("check runs are still open: %+v", open)
	}
}

func (w *world) wantRuns(pull *fakegithub.Pull, want int) {
	w.t.Helper()
	if got := len(pull.CheckRuns()); got != want {
		w.t.Errorf("#%d has %d check runs on its head, want %d", pull.Number, got, want)
	}
}
