package app_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
	"github.com/skillsteward/skillsteward/internal/testkit/testdb"
)

func TestReviewResumesAfterASuspension(t *testing.T) {
	t.Parallel()
	testdb.Both(t, func(t *testing.T, postgresURL string) {
		w := newWorld(t, postgresURL, shortLease)
		r := w.serve()
		pull := w.repo.OpenPull(deployNeeding("absent"))
		release := w.stallReview(pull)
		w.deliver(w.installation.Suspend(), http.StatusAccepted)
		release()
		eventually(t, "the cache is deleted", func() bool { return r.cached() == 0 })

		w.deliver(w.installation.Unsuspend(), http.StatusAccepted)
		r.settle()
		w.wantReviewed(pull, "absent")
	})
}

// refuseOnce is a replica of GitHub that has not heard of a new token yet.
func refuseOnce(operation string) fakegithub.Hook {
	return fakegithub.Once(operation, fakegithub.Status(http.StatusNotFound))
}

func TestPassingRefusalLosesNoReview(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.serve()
	w.github.InterceptGit(refuseOnce("git/info-refs"))
	pull := w.open(w.repo, "absent")
	r.settle()
	w.wantReviewed(pull, "absent")

	w.intercept(refuseOnce("pulls/get"))
	if got := w.comment(r, pull.Issue, pull.Author, "created", "/skillsteward review"); got != "eyes" {
		t.Errorf("the command got the reaction %q", got)
	}
}

func TestBadConfigurationIsNotRetried(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.repo.Commit("main", "Configure", fakegithub.Write(".skillsteward.yml", "fail-in: warning\n"))
	r := w.serve()
	pull := w.open(w.repo, "absent")
	r.settle()
	w.wantRuns(pull, 1)
}

func TestOutdatedNewsOfARemovalLosesNoReview(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.serve()
	pull := w.repo.OpenPull(deployNeeding("absent"))
	release := w.stallReview(pull)
	w.deliver(w.installation.Remove(w.repo), http.StatusAccepted)
	eventually(t, "it has listed again", func() bool { return strings.Count(r.log(), `"task":"repositories"`) > 1 })
	eventually(t, "the review alone is left", func() bool { return r.metric("skillsteward_queue_tasks") == 1 })
	w.installation.Add(w.repo)
	release()
	r.settle()
	w.wantReviewed(pull, "absent")
}
