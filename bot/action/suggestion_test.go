package action_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

// unquoted is a skill whose description, on line 3, needs quotes.
func unquoted(name, description, lineEnd string) fakegithub.Change {
	text := fmt.Sprintf("---\nname: %s\ndescription: Use when: %s\n---\n\nDo it.\n", name, description)
	return fakegithub.Write("skills/"+name+"/SKILL.md", strings.ReplaceAll(text, "\n", lineEnd))
}

func TestASuggestionMendsItsFindingAndIsMadeOnce(t *testing.T) {
	s := newStory(t)
	broken := unquoted("wave", "someone types ``` and leaves.", "\r\n")
	pull := s.repo.OpenPull(broken)
	s.run(pull).want(1, variables{"errors": "1"})
	comment := only(t, pull.ReviewComments())
	_, text, _ := strings.Cut(comment.Body, "\n````suggestion\n")
	text, closed := strings.CutSuffix(text, "\n````")
	if !closed || comment.Line != 3 || comment.StartLine != 0 || strings.Contains(text, "\r") {
		t.Fatalf("got %+v", comment)
	}
	s.run(pull).wantOnlyACheckRun()

	s.repo.Commit("main", "Move on", fakegithub.Write("README.md", "# Skills\n"))
	pull.ForcePush(broken, unquoted("bow", "the curtain falls.", "\n"))
	s.run(pull).want(1, variables{"errors": "2"})
	if comments := pull.ReviewComments(); len(comments) != 2 || comments[1].Path != "skills/bow/SKILL.md" {
		t.Errorf("after a rebase: %+v", comments)
	}

	// GitHub does not promise which line end it commits.
	for _, lineEnd := range []string{"\r\n", "\n"} {
		pull.ForcePush(fakegithub.Write(comment.Path, "---\r\nname: wave\r\n"+text+lineEnd+"---\r\n\r\nDo it.\r\n"))
		s.run(pull).want(0, variables{"errors": "0", "warnings": "0"})
	}
}

func TestASuggestionForAnEditedCRLFFileHasItsLines(t *testing.T) {
	s := newStory(t)
	text := strings.ReplaceAll(fetchLogs, "\n", "\r\n")
	s.repo.Commit("main", "Save on Windows", fakegithub.Write("skills/fetch-logs/SKILL.md", text))
	pull := s.repo.OpenPull(fakegithub.Write("skills/fetch-logs/SKILL.md", strings.Replace(text, "Download the", "Use when: you need\r\n  the", 1)))
	s.run(pull).want(1, nil)
	if comment := only(t, pull.ReviewComments()); comment.StartLine != 3 || comment.Line != 4 || strings.Contains(comment.Body, "\r") {
		t.Errorf("got %+v", comment)
	}
}

func TestOnlyFixesInsideTheDiffAreSuggested(t *testing.T) {
	s := newStory(t)
	text := "---\nname: triage\ndescription: Rank open incidents by harm.\ndepends_on: fetch-logs\n---\n\n" + strings.Repeat("Take the next one.\n", 12)
	s.repo.Commit("main", "Add", fakegithub.Write("skills/triage/SKILL.md", text))
	call := "First read [deploy](../deploy/SKILL.md), which is a prerequisite.\n"
	far := s.repo.OpenPull(fakegithub.Move("skills/triage", "skills/ops/triage"),
		fakegithub.Write("skills/ops/triage/SKILL.md", text+strings.Replace(call, "../", "../../", 1)), unquoted("bow", "the curtain falls.", "\n"))
	wantNone(t, s.run(far).commands())
	if comment := only(t, far.ReviewComments()); comment.Path != "skills/bow/SKILL.md" {
		t.Errorf("got %+v", comment)
	}
	wantText(t, only(t, far.Comments()).Body, "reference-undeclared", "skillsteward review --base origin/main --fix")

	near := s.repo.OpenPull(fakegithub.Write("skills/triage/SKILL.md", strings.Replace(text, "---\n\n", "---\n"+call, 1)))
	s.repo.Commit("main", "Move the line", fakegithub.Write("skills/triage/SKILL.md", strings.Replace(text, "name:", "license: MIT\nname:", 1)))
	s.run(near)
	if comment := only(t, near.ReviewComments()); comment.Line != 4 || !strings.Contains(comment.Body, "suggestion\ndepends_on: fetch-logs, deploy\n") {
		t.Errorf("got %+v", comment)
	}
}

func TestSuggestionsAreCappedAndSinkNothing(t *testing.T) {
	s := newStory(t)
	var changes []fakegithub.Change
	for i := range 25 {
		changes = append(changes, unquoted(fmt.Sprint("step-", i), fmt.Sprint("stage ", i, " begins."), "\n"))
	}
	pull := s.repo.OpenPull(changes...)
	s.failing("pulls/create-review", fakegithub.Status(http.StatusUnprocessableEntity))
	wantText(t, only(t, s.run(pull).commands()), "::warning::could not publish the suggested changes")
	lastRun(t, pull, "failure")
	only(t, pull.Comments())

	s.github.Intercept(nil)
	s.run(pull)
	s.run(pull).wantOnlyACheckRun()
	if only(t, pull.Reviews()); len(pull.ReviewComments()) != 20 {
		t.Errorf("got %d suggestions, want 20", len(pull.ReviewComments()))
	}
}

func TestOneFixNeedsNoBatchInChineseEither(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(editDeploy("Ship a service", "Ships: a service"))
	s.run(pull, variables{"INPUT_LOCALE": "zh"})
	if body := only(t, pull.Reviews()).Body; !strings.HasSuffix(body, "有 1 处修正可以直接在此提交。") {
		t.Errorf("got %q", body)
	}
}
