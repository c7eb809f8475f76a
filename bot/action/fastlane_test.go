package action_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

func translate() fakegithub.Change { return editDeploy("最初几分钟", "上线后的状况") }

// approvedStory has a translation that has just been approved.
func approvedStory(t *testing.T) (*story, *fakegithub.Pull) {
	t.Helper()
	s := newStory(t)
	s.repo.Configure(fakegithub.Settings{ActionsMayApprove: true})
	s.repo.Commit("main", "Configure", fakegithub.Write(".skillsteward.yml", "approve-translations: true\n"))
	pull := s.repo.OpenPull(translate())
	wantNone(t, s.run(pull).commands())
	wantLane(t, pull, true, "APPROVED")
	return s, pull
}

func wantLane(t *testing.T, pull *fakegithub.Pull, labelled bool, states ...string) {
	t.Helper()
	var got []string
	for _, review := range pull.Reviews() {
		got = append(got, review.State)
	}
	if slices.Contains(pull.Labels(), "metadata-only") != labelled || !slices.Equal(got, states) {
		t.Errorf("got labels %q and reviews %q, want the label: %t, and %q", pull.Labels(), got, labelled, states)
	}
}

func (j job) wantOnlyACheckRun() {
	j.t.Helper()
	if want := []string{"checks/create", "checks/update"}; !slices.Equal(slices.Compact(j.writes), want) {
		j.t.Errorf("wrote %q, want %q", j.writes, want)
	}
}

func TestTheFastLaneLastsAsLongAsItIsDeserved(t *testing.T) {
	s, pull := approvedStory(t)
	ours := only(t, pull.Reviews())
	if ours.CommitID != pull.HeadSHA() {
		t.Errorf("the approval is of %s", ours.CommitID)
	}
	rerun := s.run(pull)
	rerun.wantOnlyACheckRun()
	// The job summary is rendered for the same verdict, although it is written after the repository is gone.
	wantText(t, only(t, pull.Comments()).Body, strings.TrimSpace(rerun.summary))

	pull.AddLabels("docs")
	pull.AddReview(fakegithub.Person("maintainer"), "APPROVED", ours.Body)
	pull.AddReview(fakegithub.Actions(), "APPROVED", "Another workflow approves.")
	pull.Push(editDeploy("name: deploy\n", "name: deploy\nlicense: MIT\n"))
	s.run(pull).want(0, nil)
	wantLane(t, pull, true, "DISMISSED", "APPROVED", "APPROVED")

	pull.Push(editDeploy("name: deploy\n", "name: deploy\nallowed-tools: Read\n"))
	s.run(pull).want(0, variables{"scope": "metadata-only"})
	if only(t, pull.Labels()) != "docs" || pull.State() != "open" {
		t.Errorf("the pull request is %s with %q", pull.State(), pull.Labels())
	}
}

func TestAMaintainersDismissalStands(t *testing.T) {
	s, pull := approvedStory(t)
	pull.Dismiss(only(t, pull.Reviews()).ID)
	s.run(pull).wantOnlyACheckRun()
}

func TestAnUnreviewedPushLosesTheApproval(t *testing.T) {
	s, pull := approvedStory(t)
	s.github.InterceptGit(func(fakegithub.Request) fakegithub.Fault { return fakegithub.Status(http.StatusBadGateway) })
	s.run(pull).want(3, nil)
	wantLane(t, pull, false, "APPROVED") // This head has had its whole review.
	pull.Push(editDeploy("最初几分钟", "起初的表现"))
	s.run(pull).want(3, nil)
	wantLane(t, pull, false, "DISMISSED")
	s.github.InterceptGit(nil)
	s.run(pull).want(0, nil)
	wantLane(t, pull, true, "DISMISSED", "APPROVED")
}

func TestAnotherBaseLosesTheApproval(t *testing.T) {
	s, pull := approvedStory(t)
	old := variables{"GITHUB_EVENT_PATH": pull.EventFile("opened")}
	s.repo.SetBranch("release", "main~1")
	pull.Retarget("release")
	s.run(pull)
	s.run(pull, old).wantOnlyACheckRun()
	wantLane(t, pull, false, "DISMISSED")
}

func TestTheFastLaneSaysWhatItLacks(t *testing.T) {
	s, pull := approvedStory(t)
	s.repo.Configure(fakegithub.Settings{DismissalsRestricted: true})
	pull.Push(editDeploy("one region", "one zone"))
	wantText(t, only(t, s.run(pull).commands()), "::warning::", "dismiss it by hand")

	other := s.repo.OpenPull(translate())
	wantText(t, only(t, s.run(other).commands()), "::warning::", "Allow GitHub Actions to create and approve")
	wantLane(t, other, true)
	only(t, other.Comments())
}

func TestANewLabelNeedsItsOwnPermission(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(translate())
	token := s.github.Token(fakegithub.Actions(), fakegithub.Permissions{
		Contents: fakegithub.ReadAccess, Checks: fakegithub.WriteAccess, PullRequests: fakegithub.WriteAccess,
	})
	wantText(t, only(t, s.run(pull, variables{"INPUT_TOKEN": token}).commands()), "::warning::", "`issues: write`")
	wantLane(t, pull, false)
	only(t, pull.Comments())
}

func TestEachOutputCanBeTurnedOff(t *testing.T) {
	s, _ := approvedStory(t)
	for input, operation := range map[string]string{
		"INPUT_CHECK_RUN": "checks/create", "INPUT_COMMENT": "issues/create-comment",
		"INPUT_LABEL": "issues/add-labels", "INPUT_APPROVE": "pulls/create-review",
	} {
		all := []string{"checks/create", "issues/add-labels", "checks/update", "issues/create-comment", "pulls/create-review"}
		want := slices.DeleteFunc(all, func(o string) bool { return o == operation || o == "checks/update" && operation == "checks/create" })
		if j := s.run(s.repo.OpenPull(translate()), variables{input: "False"}); !slices.Equal(j.writes, want) {
			t.Errorf("without %s it wrote %q, want %q", input, j.writes, want)
		}
	}
	pull := s.repo.OpenPull(unquoted("wave", "Wave goodbye.", "\n"))
	j := s.run(pull, variables{"INPUT_ANNOTATIONS": "false", "INPUT_SUGGESTIONS": "false", "INPUT_JOB_SUMMARY": "false"})
	j.want(1, variables{"verdict": "fail"})
	wantAnnotations(t, lastRun(t, pull, "failure"))
	wantNone(t, j.commands())
	wantNone(t, pull.Reviews())
	wantNone(t, []byte(j.summary))
}
