package action_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

func TestOpenRerunAndFix(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(misspell())

	opened := s.run(pull)
	opened.want(1, variables{"verdict": "fail", "scope": "metadata-only", "errors": "1", "warnings": "0", "notices": "0", "changed": "1"})
	run := lastRun(t, pull, "failure")
	wantAnnotations(t, run, deployPath+":6 failure reference-missing")
	wantNone(t, opened.commands()) // They would annotate the line twice.
	first := only(t, pull.Comments())
	for _, page := range []string{first.Body, run.Summary, opened.summary} {
		wantText(t, page, "fetch-log", s.repo.URL+"/blob/"+pull.HeadSHA()+"/"+deployPath)
	}

	rerun := s.run(pull)
	rerun.want(1, opened.outputs)
	if want := []string{"checks/create", "checks/update"}; !slices.Equal(rerun.writes, want) {
		t.Errorf("a rerun wrote %q, want %q", rerun.writes, want)
	}

	pull.Push(editDeploy("one region", "one zone"))
	s.run(pull).want(0, variables{"verdict": "pass", "scope": "content", "errors": "0"})
	wantAnnotations(t, lastRun(t, pull, "success"))
	if now := only(t, pull.Comments()); now.ID != first.ID || now.Edits != 1 || strings.Contains(now.Body, "reference-missing") {
		t.Errorf("after the fix the comment is %+v", now)
	}
}

func TestDeletingADependencyReportsItsUntouchedCaller(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(fakegithub.Delete("skills/fetch-logs"))
	s.run(pull).want(1, variables{"verdict": "fail", "scope": "content", "errors": "1", "changed": "1"})
	wantAnnotations(t, lastRun(t, pull, "failure"), deployPath+":6 failure reference-missing")
	wantText(t, only(t, pull.Comments()).Body, "removed", "fetch-logs", "deploy")
}

func TestTheRepositorysOwnerIsLocal(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(editDeploy("fetch-logs", `"@acme/fetch-log"`))
	s.run(pull).want(1, nil)
	wantAnnotations(t, lastRun(t, pull, "failure"), deployPath+":6 failure reference-missing")
}

func TestATranslationIsMetadataOnly(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(editDeploy("最初几分钟", "上线后的状况"))
	s.run(pull).want(0, variables{"verdict": "pass", "scope": "translation-only"})
	wantText(t, only(t, pull.Comments()).Body, "metadata only", "description_zh")

	s.run(pull, variables{"INPUT_LOCALE": "zh"}).want(0, nil)
	wantText(t, only(t, pull.Comments()).Body, "只改了元数据")
}

func TestTheBaseBranchMovedOn(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(fakegithub.Delete("skills/fetch-logs"))
	event := variables{"GITHUB_EVENT_PATH": pull.EventFile("opened")} // Its base.sha is about to lag.
	s.repo.Commit("main", "Move a line down and add a caller",
		editDeploy("name: deploy\n", "name: deploy\nlicense: MIT\nversion: 1.0.0\n"),
		fakegithub.Write("skills/triage/SKILL.md",
			"---\nname: triage\ndescription: Rank open incidents by harm.\ndepends_on: fetch-logs\n---\n\nStart with the oldest.\n"))

	s.run(pull, event).want(1, variables{"errors": "2", "changed": "1"})
	// The line is 8 after merging, and the head has no triage to annotate.
	wantAnnotations(t, lastRun(t, pull, "failure"), deployPath+":6 failure reference-missing")
	wantText(t, only(t, pull.Comments()).Body, "/blob/"+s.repo.SHA("main")+"/skills/triage/SKILL.md")
}

func TestAConflictIsReviewedWithTheHeadsSide(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(misspell())
	s.repo.Commit("main", "Pin the dependency", editDeploy("fetch-logs", "[fetch-logs]"))
	s.run(pull, variables{"GITHUB_EVENT_NAME": "pull_request_target"}).want(1, variables{"errors": "1"})
	wantAnnotations(t, lastRun(t, pull, "failure"), deployPath+":6 failure reference-missing")
	wantText(t, strings.ToLower(only(t, pull.Comments()).Body), "conflict")
}

func TestAForkGetsTheSameVerdictWithoutWriting(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPullWith(fakegithub.PullOptions{Fork: true},
		editDeploy("fetch-logs", "fetch-log", "name: deploy", "name: ship"))

	fork := s.run(pull, variables{"INPUT_TOKEN": s.github.ForkToken()})
	wantNone(t, fork.writes)
	commands := fork.commands()
	if len(commands) != 2 || !strings.HasPrefix(commands[0], "::error ") || !strings.HasPrefix(commands[1], "::warning ") {
		t.Fatalf("got commands %q, want an error and then a warning", commands)
	}
	wantText(t, commands[0], "file="+deployPath, "line=6")
	wantText(t, fork.log, "read-only token")

	trusted := s.run(pull)
	fork.want(1, trusted.outputs)
	if fork.summary == "" || fork.summary != trusted.summary {
		t.Errorf("the fork's summary is\n%s\nwant\n%s", fork.summary, trusted.summary)
	}
}

// brokenSkills have one error each: no description.
func brokenSkills(n int) []fakegithub.Change {
	changes := make([]fakegithub.Change, n)
	for i := range changes {
		changes[i] = fakegithub.Write(fmt.Sprintf("skills/broken-%03d/SKILL.md", i), fmt.Sprintf("---\nname: broken-%03d\n---\n", i))
	}
	return changes
}

func TestEveryOneOf120AnnotationsArrivesOnce(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(brokenSkills(120)...)
	j := s.run(pull)
	j.want(1, variables{"errors": "120", "changed": "120"})
	annotations := lastRun(t, pull, "failure").Annotations
	paths := map[string]bool{}
	for _, annotation := range annotations {
		paths[annotation.Path] = true
	}
	if len(annotations) != 120 || len(paths) != 120 {
		t.Errorf("got %d annotations on %d files", len(annotations), len(paths))
	}
	want := []string{"checks/create", "checks/update", "checks/update", "checks/update", "issues/create-comment"}
	if !slices.Equal(j.writes, want) {
		t.Errorf("wrote %q, want %q", j.writes, want)
	}
	// A fetch is three requests or so, and one for each file would be hundreds.
	if requests := len(s.github.GitRequests()); requests > 30 {
		t.Errorf("git made %d requests", requests)
	}
}

func TestNoSkillChanged(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(fakegithub.Write("README.md", "# Skills\n"))
	s.run(pull).want(0, variables{"verdict": "pass", "scope": "none", "changed": "0"})
	lastRun(t, pull, "success")
	wantNone(t, pull.Comments())

	pull.Push(misspell())
	s.run(pull).want(1, nil)
	pull.Push(editDeploy())
	s.run(pull).want(0, variables{"scope": "none"})
	if comment := only(t, pull.Comments()); comment.Edits != 1 || strings.Contains(comment.Body, "fetch-log") {
		t.Errorf("after the change was taken back the comment is %+v", comment)
	}
}

func TestFailOnComesFromTheInputAndThenTheBase(t *testing.T) {
	s := newStory(t)
	s.repo.Commit("main", "Be strict", fakegithub.Write(".skillsteward.yml", "fail-on: warning\n"))
	pull := s.repo.OpenPull(editDeploy("name: deploy", "name: ship"), fakegithub.Write(".skillsteward.yml", "fail-on: never\n"))
	s.run(pull).want(1, variables{"verdict": "fail", "errors": "0", "warnings": "1"})
	s.run(pull, variables{"INPUT_FAIL_ON": "error"}).want(0, variables{"verdict": "pass", "warnings": "1"})
	lastRun(t, pull, "success")
}

func TestRepositoryTextIsNeverAWorkflowCommand(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPullWith(fakegithub.PullOptions{Fork: true},
		fakegithub.Write("skills/a\n::debug::name\r::debug::name ##[debug]name/SKILL.md", "---\nname: [\n---\n"),
		fakegithub.Write("::debug::path/SKILL.md", "---\nname: [\n---\n"),
		editDeploy("fetch-logs", `"x\n::debug::value ##[debug]value"`))
	j := s.run(pull, variables{"INPUT_TOKEN": s.github.ForkToken()})
	j.want(1, nil)
	wantText(t, j.log, "debug")
	// The runner takes a whole line that opens with a command as that one command.
	wantNone(t, slices.DeleteFunc(j.commands(), func(line string) bool {
		return strings.HasPrefix(line, "::error col=") || strings.HasPrefix(line, "::warning col=") || strings.HasPrefix(line, "::notice col=")
	}))
}
