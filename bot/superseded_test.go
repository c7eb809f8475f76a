package bot_test

import (
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

// A push and its whole review come between an older review's write and that write's retry.
func TestAnSupersededReviewLeavesTheNewerOneStanding(t *testing.T) {
	t.Parallel()
	s := newStage(t)
	newer := newBot(s.github)
	for _, operation := range []string{"issues/add-labels", "issues/create-comment", "pulls/create-review"} {
		pull := s.open(s.heads[0])
		var struck atomic.Bool
		var want atomic.Value
		s.github.Intercept(func(r fakegithub.Request) fakegithub.Fault {
			if r.Operation != operation || struck.Swap(true) {
				return fakegithub.Fault{}
			}
			s.repo.SetBranch(pull.HeadBranch, s.heads[1])
			review(t, newer, pull)
			want.Store(pull.Comments()[0].Body)
			return fakegithub.Status(http.StatusBadGateway)
		})
		review(t, s.bot, pull)
		if comments := pull.Comments(); len(comments) != 1 || comments[0].Body != want.Load() || len(pull.Labels()) > 0 || approvals(pull) > 0 {
			t.Errorf("superseded at %s:\n%s", operation, s.seen(pull))
		}
	}
}

// A push and its whole review come between an older review's last look and its write.
func TestAWriteThatLandsAfterANewerReviewIsTakenBack(t *testing.T) {
	t.Parallel()
	s := newStage(t)
	newer := newBot(s.github)
	for _, operation := range []string{"issues/add-labels", "issues/create-comment", "issues/update-comment"} {
		pull := s.open(s.heads[0])
		if operation == "issues/update-comment" {
			pull.AddComment(fakegithub.AppBot("steward"), "<!-- skillsteward:review -->\nOf a still older head.")
		}
		var struck atomic.Bool
		var want atomic.Value
		s.github.Intercept(func(r fakegithub.Request) (none fakegithub.Fault) {
			if r.Operation == operation && !struck.Swap(true) {
				s.repo.SetBranch(pull.HeadBranch, s.heads[1])
				review(t, newer, pull)
				want.Store(pull.Comments()[0].Body)
			}
			return none
		})
		result := review(t, s.bot, pull)
		comments := pull.Comments()
		if len(comments) != 1 || comments[0].Body != want.Load() || len(pull.Labels()) > 0 || approvals(pull) > 0 || len(result.Unpublished) > 0 {
			t.Errorf("superseded at %s: %q\n%s", operation, result.Unpublished, s.seen(pull))
		}
	}
}

func approvals(pull *fakegithub.Pull) (standing int) {
	for _, review := range pull.Reviews() {
		if review.State == "APPROVED" {
			standing++
		}
	}
	return standing
}

func TestAnApprovalThatLandsAfterAPushIsTakenBack(t *testing.T) {
	t.Parallel()
	s := newStage(t)
	pull := s.open(s.heads[0])
	s.github.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if r.Operation == "pulls/create-review" {
			s.repo.SetBranch(pull.HeadBranch, s.heads[1])
		}
		return fakegithub.Fault{}
	})
	review(t, s.bot, pull)
	if reviews := pull.Reviews(); len(reviews) != 1 || reviews[0].State != "DISMISSED" || reviews[0].CommitID != s.heads[0] {
		t.Errorf("got %+v", reviews)
	}
}

func TestOnlyOurOwnAbandonedRunsAreEnded(t *testing.T) {
	b, pull, github := asApp(t)
	repo, us := pull.Repo(), fakegithub.AppBot("steward")
	run := fakegithub.CheckRun{Name: "skillsteward", HeadSHA: pull.HeadSHA(), ExternalID: strconv.Itoa(pull.Number), Creator: us, Status: "in_progress"}
	otherPull, otherApp := run, run
	otherPull.ExternalID, otherApp.Creator = "99", fakegithub.Actions()
	for _, run := range []fakegithub.CheckRun{run, otherPull, otherApp} {
		repo.AddCheckRun(run)
	}
	github.Intercept(at(3, fakegithub.Drop().AfterWrite())) // The reply to our own create is lost too.
	result := review(t, b, pull)
	var got []string
	for _, run := range pull.CheckRuns() {
		got = append(got, run.Conclusion)
	}
	if want := []string{"cancelled", "", "", "failure"}; !slices.Equal(got, want) || len(result.Unpublished) > 0 || github.Requests()[3].Operation != "checks/create" {
		t.Errorf("got conclusions %q and failures %q, want %q", got, result.Unpublished, want)
	}
}
