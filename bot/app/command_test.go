package app_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
	"github.com/skillsteward/skillsteward/internal/testkit/testdb"
)

// comment delivers a comment, and gives the reactions that it earns.
func (w *world) comment(r *replica, issue *fakegithub.Issue, author fakegithub.User, action, body string) (reactions string) {
	w.t.Helper()
	comment := issue.AddComment(author, body)
	if delivery := w.app.Deliver(w.app.CommentEvent(issue, comment, action)); !delivery.OK() {
		w.t.Fatalf("%q was answered with %d", body, delivery.Status)
	}
	r.settle()
	for _, reaction := range issue.Repo().Reactions(comment.ID) {
		reactions += reaction.Content
	}
	return reactions
}

func TestReviewCommand(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	author, maintainer, triager := fakegithub.Person("author"), fakegithub.Person("maintainer"), fakegithub.Person("triager")
	w.repo.SetRole(maintainer, "maintain")
	w.repo.SetRole(triager, "triage")
	r := w.serve()
	pull := w.repo.OpenPullWith(fakegithub.PullOptions{Author: author, Fork: true}, deployNeeding("absent"))
	var reviews int
	for _, c := range []struct {
		by                     fakegithub.User
		action, body, reaction string
	}{
		{author, "created", "/skillsteward review", "eyes"},
		{maintainer, "created", "Thanks!\r\n\r\n/SkillSteward Review\r\n", "eyes"},
		{triager, "created", "/skillsteward review", ""},
		{fakegithub.AppBot("other"), "created", "/skillsteward review", ""},
		{author, "edited", "/skillsteward review", ""},
		{author, "created", "> /skillsteward review\n\nWhat does this do?", ""},
		{author, "created", "```\n/skillsteward review\n```", ""},
		{author, "created", "/skillsteward reviw", "confused"},
		{author, "created", "/skillsteward feedback deploy ok", "confused"},
	} {
		if got := w.comment(r, pull.Issue, c.by, c.action, c.body); got != c.reaction {
			t.Errorf("%q %s by %s got the reaction %q, want %q", c.body, c.action, c.by.Login, got, c.reaction)
		}
		if c.reaction == "eyes" {
			reviews++
		}
		w.wantRuns(pull, reviews)
	}
	if got := w.comment(r, w.repo.OpenIssue(author, "Help", ""), maintainer, "created", "/skillsteward review"); got != "confused" {
		t.Errorf("on an issue, the reaction is %q", got)
	}
}

func TestDashboardAndFeedback(t *testing.T) {
	t.Parallel()
	testdb.Both(t, func(t *testing.T, postgresURL string) {
		w := newWorld(t, postgresURL)
		w.repo.Commit("main", "Turn it on", fakegithub.Write(".skillsteward.yml", "attention: true\n"), deployNeeding("absent"))
		silent := w.github.CreateLibrary("acme/silent")
		w.installation.Add(silent)
		reports := func() (count int) {
			for _, request := range w.github.Requests() {
				if request.Path == "/repos/acme/skills" {
					count++
				}
			}
			return count
		}
		r := w.serve()
		if postgresURL == "" {
			r.kill()
			r = w.start(r.dir)
			r.settle()
		} else {
			r = w.serve()
		}
		issues := w.repo.Issues()
		if len(issues) != 1 || !strings.Contains(issues[0].Body(), "absent") || len(silent.Issues()) != 0 || reports() != 1 {
			t.Fatalf("after two starts there are %d reports, %d dashboards, and %d where it is off", reports(), len(issues), len(silent.Issues()))
		}

		for _, name := range []string{"first", "second", "third"} {
			if got := w.comment(r, issues[0], fakegithub.Person(name), "created", "/skillsteward feedback fetch-logs fail pager hangs"); got != "+1" {
				t.Errorf("feedback got the reaction %q", got)
			}
		}
		if !strings.Contains(issues[0].Body(), "pager hangs") {
			t.Errorf("the dashboard lacks the feedback:\n%s", issues[0].Body())
		}
		if got := w.comment(r, issues[0], fakegithub.Person("first"), "created", "/skillsteward feedback fetch-logs"); got != "confused" {
			t.Errorf("half a command got the reaction %q", got)
		}
	})
}

func TestFeedbackOnAnotherDashboard(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.serve()
	for keeper, want := range map[fakegithub.User]string{fakegithub.Actions(): "+1", fakegithub.Person("visitor"): "confused"} {
		issue := w.repo.OpenIssue(keeper, "Skills that need attention", "<!-- skillsteward:dashboard -->\n")
		if got := w.comment(r, issue, fakegithub.Person("user"), "created", "/skillsteward feedback deploy ok"); got != want {
			t.Errorf("on the issue of %s, the reaction is %q, want %q", keeper.Login, got, want)
		}
	}
}

func TestReportRecurs(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "", "SKILLSTEWARD_REPORT_EVERY=2s")
	r := w.start(t.TempDir())
	eventually(t, "it has looked once", func() bool { return strings.Contains(r.log(), `"task":"report"`) })
	w.repo.Commit("main", "Turn it on", fakegithub.Write(".skillsteward.yml", "attention: true\n"))
	eventually(t, "there is a dashboard", func() bool { return len(w.repo.Issues()) == 1 })
}

func TestCacheFollowsTheInstallation(t *testing.T) {
	t.Parallel()
	testdb.Both(t, func(t *testing.T, postgresURL string) {
		w := newWorld(t, postgresURL, shortLease)
		r := w.serve()
		second := w.github.CreateLibrary("acme/second")
		w.deliver(w.installation.Add(second), http.StatusAccepted)
		r.settle()
		if r.cached() != 2 {
			t.Fatalf("%d repositories are cached, want 2", r.cached())
		}
		if postgresURL != "" {
			w.serve() // From here on, the replica with the cache receives nothing.
		}
		w.deliver(w.installation.Remove(second), http.StatusAccepted)
		eventually(t, "the removed repository is deleted", func() bool { return r.cached() == 1 })

		suspension := w.installation.Suspend()
		w.deliver(suspension, http.StatusAccepted)
		eventually(t, "the suspended installation's is deleted", func() bool { return r.cached() == 0 })
		w.installation.Unsuspend()
		if got := w.app.DeliverTo(r.url+"/webhook", fakegithub.NewEvent(suspension.Name, suspension.Payload)); !got.OK() {
			t.Fatal(got.Status)
		}
		pull := w.open(w.repo, "absent")
		r.settle()
		w.wantReviewed(pull, "absent")

		late := w.app.PullEvent(pull, "reopened")
		w.deliver(w.installation.Uninstall(), http.StatusAccepted)
		w.deliver(late, http.StatusAccepted)
		r.settle()
		eventually(t, "the cache is empty", func() bool { return r.cached() == 0 })
		w.wantRuns(pull, 1)
	})
}
