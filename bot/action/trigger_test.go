package action_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

var noCommit = strings.Repeat("0", 40)

// on runs the Action for another event. The pull request only fills in the runner's other variables.
func (s *story) on(pull *fakegithub.Pull, event, payload string) job {
	s.t.Helper()
	name := filepath.Join(s.t.TempDir(), "event.json")
	check(s.t, os.WriteFile(name, []byte(payload), 0o600))
	return s.run(pull, variables{"GITHUB_EVENT_NAME": event, "GITHUB_EVENT_PATH": name})
}

func push(ref, before, after string, forced bool) string {
	return fmt.Sprintf(`{"ref":"refs/%s","before":%q,"after":%q,"forced":%t,"repository":{"default_branch":"main"}}`, ref, before, after, forced)
}

func mergeGroup(branch, ahead, head string) string {
	return fmt.Sprintf(`{"merge_group":{"base_ref":"refs/heads/%s","base_sha":%q,"head_sha":%q}}`, branch, ahead, head)
}

func TestAMergeGroupAnswersForTheEntriesAheadOfIt(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(translate())
	s.repo.SetBranch("release/1", "main")
	broken := s.repo.Commit("main", "Break", misspell())
	head := s.repo.Commit("main", "Edit", fakegithub.Write("NOTES.md", "Harmless.\n"))
	s.on(pull, "merge_group", mergeGroup("release/1", broken, head)).want(1, variables{"errors": "1"})

	j := s.on(pull, "merge_group", fmt.Sprintf(`{"merge_group":{"base_sha":%q,"head_sha":%q}}`, broken, head))
	j.want(2, nil)
	wantText(t, j.log, "base_ref")
}

func TestPushesAndMergeGroups(t *testing.T) {
	s := newStory(t)
	first := s.repo.SHA("main")
	old := s.repo.Commit("topic", "Edit", editDeploy("one region", "one zone"))
	main := s.repo.Commit("main", "Add", brokenSkills(2)...)
	pull := s.repo.OpenPull(misspell())
	head := pull.HeadSHA()

	for name, c := range map[string]struct{ event, payload, errors, changed string }{
		"push":                    {"push", push("heads/main", main, head, false), "1", "1"},
		"first push":              {"push", push("heads/main", noCommit, head, false), "3", "4"},
		"new branch":              {"push", push("heads/topic", noCommit, head, false), "1", "1"},
		"rebased branch":          {"push", push("heads/topic", old, head, true), "1", "1"},
		"forced default branch":   {"push", push("heads/main", old, head, true), "3", "3"},
		"forced over a lost past": {"push", push("heads/main", strings.Repeat("1", 40), head, true), "3", "4"},
		"merge group":             {"merge_group", mergeGroup("main", first, head), "1", "1"},
	} {
		t.Log(name)
		j := s.on(pull, c.event, c.payload)
		j.want(1, variables{"errors": c.errors, "changed": c.changed})
		j.wantOnlyACheckRun()
		wantText(t, lastRun(t, pull, "failure").Summary, "fetch-log")
	}
	for _, payload := range []string{push("heads/topic", old, noCommit, false), push("tags/v1", noCommit, head, false)} {
		j := s.on(pull, "push", payload)
		j.want(0, nil)
		wantNone(t, j.writes)
		wantText(t, j.log, "nothing to review")
	}
	s.on(pull, "push", push("heads/main", "--upload-pack=x", head, false)).want(2, nil)
}

func TestAFirstPushBringsItsOwnConfiguration(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(misspell(), fakegithub.Write(".skillsteward.yml", "fail-on: never\n"))
	s.on(pull, "push", push("heads/main", noCommit, pull.HeadSHA(), false)).want(0, variables{"errors": "1"})
}

func TestAPushEndsTheRunThatACrashLeftOnTheOldHead(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(misspell())
	s.repo.AddCheckRun(fakegithub.CheckRun{Name: "skillsteward", HeadSHA: pull.HeadSHA(), ExternalID: "1", Creator: fakegithub.Actions(), Status: "in_progress"})
	pull.Push(translate())
	s.run(pull).want(0, nil)
	if run := s.repo.CheckRuns()[0]; run.Conclusion != "cancelled" {
		t.Errorf("got %+v", run)
	}
}

func TestTwinCommentsBecomeOne(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(misspell())
	for range 2 {
		pull.AddComment(fakegithub.Actions(), marker+"\nOf an older head.")
	}
	s.run(pull)
	wantText(t, only(t, pull.Comments()).Body, "fetch-log")
}
