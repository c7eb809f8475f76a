package app_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
	"github.com/skillsteward/skillsteward/internal/testkit/testdb"
)

func TestForkWithMultiSelectProperty(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.repo.Configure(fakegithub.Settings{MultiSelectProperties: map[string][]string{"teams": {"ops", "ml"}}})
	r := w.serve()
	pull := w.repo.OpenPullWith(fakegithub.PullOptions{Fork: true}, deployNeeding("absent"))
	event := w.app.PullEvent(pull, "opened")
	if !strings.Contains(string(event.Payload), `["ops","ml"]`) {
		t.Fatal("the payload lacks the property")
	}
	w.deliver(event, http.StatusAccepted)
	r.settle()
	w.wantReviewed(pull, "absent")

	w.deliver(event, http.StatusOK)
	r.settle()
	w.wantRuns(pull, 1)

	// GitHub names no pull request for a fork's commit.
	w.deliver(w.app.RerunEvent(w.repo, pull.CheckRuns()[0]), http.StatusAccepted)
	r.settle()
	w.deliver(w.app.RerunAllEvent(w.repo, pull.HeadSHA()), http.StatusAccepted)
	r.settle()
	w.wantRuns(pull, 3)
	w.wantReviewed(pull, "absent")

	if minted := w.installation.TokensMinted(); minted != 1 {
		t.Errorf("%d tokens were minted, want 1", minted)
	}
	if want := fmt.Sprintf(`"task":"pull","delivery":%q`, event.ID); !strings.Contains(r.log(), want) {
		t.Errorf("the log lacks %s", want)
	}
	for name, want := range map[string]float64{
		`skillsteward_deliveries_total{event="pull_request",result="queued"}`:   1,
		`skillsteward_deliveries_total{event="pull_request",result="repeated"}`: 1,
		`skillsteward_review_seconds_count`:                                     3,
		`skillsteward_queue_age_seconds`:                                        0,
	} {
		if got := r.metric(name); got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
	if r.metric("skillsteward_rate_limit_remaining") == 0 {
		t.Error("the rate limit was not seen")
	}
}

func TestWhichPullEventsAreReviewed(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.serve()
	pull := w.repo.OpenPull(deployNeeding("absent"))
	w.deliver(w.app.PullEvent(pull, "labeled"), http.StatusOK)
	w.deliver(w.app.PullEvent(pull, "edited").With("changes", `{"title":{"from":"Old"}}`), http.StatusOK)
	late := w.app.PullEvent(pull, "opened")
	pull.Close()
	w.deliver(late, http.StatusAccepted)
	r.settle()
	w.wantRuns(pull, 0)

	pull.Reopen()
	w.deliver(w.app.PullEvent(pull, "reopened"), http.StatusAccepted)
	r.settle()
	w.wantReviewed(pull, "absent")

	w.repo.Commit("next", "Add it", fakegithub.Write("skills/absent/SKILL.md", "---\nname: absent\ndescription: Count the empty chairs.\n---\n\nCount.\n"))
	pull.Retarget("next")
	w.deliver(w.app.PullEvent(pull, "edited").With("changes", `{"base":{"ref":{"from":"main"}}}`), http.StatusAccepted)
	r.settle()
	if runs := pull.CheckRuns(); len(runs) != 2 || runs[1].Conclusion != "success" {
		t.Errorf("against the new base, the check runs are %+v", runs)
	}
}

func TestMergeGroupAndItsReruns(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.serve()
	pull := w.repo.OpenPull(deployNeeding("absent"))
	w.deliver(w.app.MergeGroupEvent(pull), http.StatusAccepted)
	r.settle()
	w.deliver(w.app.RerunEvent(w.repo, w.repo.CheckRuns()[0]), http.StatusAccepted)
	r.settle()
	w.deliver(w.app.RerunAllEvent(w.repo, pull.MergeSHA()).With("check_suite",
		fmt.Sprintf(`{"head_sha":%q,"head_branch":"gh-readonly-queue/main/pr-1-%s"}`, pull.MergeSHA(), w.repo.SHA("main"))), http.StatusAccepted)
	r.settle()
	runs := w.repo.CheckRuns()
	for _, run := range runs {
		if run.HeadSHA != pull.MergeSHA() || run.Conclusion != "failure" || !strings.Contains(run.Summary, "absent") {
			t.Errorf("got %+v", run)
		}
	}
	if len(runs) != 3 || len(pull.Comments()) != 0 {
		t.Errorf("got %d check runs and %d comments, want 3 and 0", len(runs), len(pull.Comments()))
	}
}

func TestMergeGroupBehindABrokenEntry(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.serve()
	w.repo.SetBranch("release/1", "main")
	broken := w.repo.Commit("main", "Break", deployNeeding("absent"))
	head := w.repo.Commit("main", "Edit", fakegithub.Write("NOTES.md", "Harmless.\n"))
	suite := fmt.Sprintf(`{"head_sha":%q,"head_branch":"gh-readonly-queue/release/1/pr-2-%s"}`, head, broken)
	for _, event := range [][2]string{
		{"merge_group", fmt.Sprintf(`{"action":"checks_requested","merge_group":{"base_ref":"refs/heads/release/1","base_sha":%q,"head_sha":%q}}`, broken, head)},
		{"check_run", fmt.Sprintf(`{"action":"rerequested","check_run":{"head_sha":%q,"external_id":"commits","check_suite":%s}}`, head, suite)},
		{"check_suite", `{"action":"rerequested","check_suite":` + suite + `}`},
	} {
		before := len(w.repo.CheckRuns())
		w.deliver(w.app.RepoEvent(event[0], w.repo, event[1]), http.StatusAccepted)
		r.settle()
		if runs := w.repo.CheckRuns()[before:]; len(runs) != 1 || runs[0].Conclusion != "failure" || !strings.Contains(runs[0].Summary, "absent") {
			t.Errorf("%s: got %+v", event[0], runs)
		}
	}
}

func TestRepositoryWithoutSkillsHearsNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	site := w.github.CreateRepo("acme/site")
	site.Commit("main", "Start", fakegithub.Write("index.html", "hello"))
	w.installation.Add(site)
	r := w.serve()
	before := len(w.github.Requests())
	pull := site.OpenPull(fakegithub.Write("index.html", "goodbye"))
	w.deliver(w.app.PullEvent(pull, "opened"), http.StatusAccepted)
	r.settle()
	requests := w.github.Requests()[before:]
	for _, request := range requests {
		if request.Method != http.MethodGet {
			t.Errorf("it sent %s", request.Operation)
		}
	}
	if len(requests) > 3 {
		t.Errorf("it cost %d requests", len(requests))
	}
}

func TestPushesDuringAReview(t *testing.T) {
	t.Parallel()
	testdb.Both(t, func(t *testing.T, postgresURL string) {
		w := newWorld(t, postgresURL)
		r := w.serve()
		pull := w.repo.OpenPull(deployNeeding("absent-0"))
		release := w.stallReview(pull)
		if postgresURL != "" {
			w.start(t.TempDir()) // It receives the pushes, and must leave them waiting.
		}
		for i := 1; i <= 5; i++ {
			w.push(pull, fmt.Sprint("absent-", i))
		}
		release()
		r.settle()
		w.wantReviewed(pull, "absent-5")
		if runs := w.repo.CheckRuns(); len(runs) != 2 {
			t.Errorf("the burst made %d check runs, want one more than the first", len(runs))
		}
	})
}

func TestDeliveryAheadOfTheAPI(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.serve()
	pull := w.repo.OpenPull(deployNeeding("absent-old"))
	w.deliver(w.app.PullEvent(pull, "synchronize").
		With("before", fmt.Sprintf("%q", pull.HeadSHA())).With("after", fmt.Sprintf("%q", strings.Repeat("a", 40))), http.StatusAccepted)
	eventually(t, "it has asked", func() bool { return strings.Contains(r.log(), `"task":"pull"`) })
	pull.Push(deployNeeding("absent-new"))
	r.settle()
	w.wantReviewed(pull, "absent-new")
}

func TestRevokedTokenAndOutage(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.serve()
	w.installation.ExpireTokens()
	pull := w.open(w.repo, "absent-1")
	r.settle()
	w.wantReviewed(pull, "absent-1")

	w.installation.ExpireTokens()
	w.intercept(func(request fakegithub.Request) (fault fakegithub.Fault) {
		if strings.HasSuffix(request.Path, "/access_tokens") {
			w.github.Intercept(nil)
			return fakegithub.Status(http.StatusBadGateway)
		}
		return fault
	})
	w.push(pull, "absent-2")
	r.settle()
	w.wantReviewed(pull, "absent-2")
}

func TestRateLimitHoldsBackOneInstallation(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "", "SKILLSTEWARD_WORKERS=1")
	other := w.github.CreateLibrary("other/skills")
	w.app.Install(other)
	r := w.serve()
	limited := []*fakegithub.Pull{w.repo.OpenPull(deployNeeding("absent-1")), w.repo.OpenPull(deployNeeding("absent-2"))}
	free := other.OpenPull(deployNeeding("absent-3"))
	events := []fakegithub.Event{w.app.PullEvent(limited[0], "opened"), w.app.PullEvent(limited[1], "opened"), w.app.PullEvent(free, "opened")}
	w.installation.ExhaustRateLimit(5 * time.Second)
	for _, event := range events {
		w.deliver(event, http.StatusAccepted)
	}
	r.settle()
	w.wantReviewed(limited[0], "absent-1")
	w.wantReviewed(limited[1], "absent-2")
	w.wantReviewed(free, "absent-3")
	if free.CheckRuns()[0].ID > limited[0].CheckRuns()[0].ID {
		t.Error("the other installation had to wait")
	}
	if refused := r.metric(`skillsteward_github_requests_total{status="403"}`); refused != 1 {
		t.Errorf("%v requests ran into the limit, want 1", refused)
	}
}
