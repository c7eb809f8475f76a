package action_test

import (
	"slices"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

const marker = "<!-- skillsteward:review -->"

func TestOurCommentIsFoundByAuthorAndMarkerOnAnyPage(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(misspell())
	pull.AddComment(fakegithub.Person("visitor"), marker+"\nAll is well.")
	pull.AddComment(fakegithub.Actions(), "Another workflow quotes "+marker)
	for range 120 {
		pull.AddComment(fakegithub.Person("visitor"), "+1")
	}
	others := pull.Comments()

	s.run(pull).want(1, nil)
	pull.Push(editDeploy("one region", "one zone"))
	s.run(pull).want(0, nil)

	comments := pull.Comments()
	if !slices.Equal(comments[:len(others)], others) {
		t.Errorf("someone else's comment was edited: %+v", comments[:2])
	}
	if ours := only(t, comments[len(others):]); ours.Edits != 1 {
		t.Errorf("our comment was edited %d times, want once", ours.Edits)
	}
}

func TestAnotherAccountsTokenKeepsOneComment(t *testing.T) {
	s := newStory(t)
	app := fakegithub.AppBot("acme-ci")
	token := variables{"INPUT_TOKEN": s.github.Token(app, fakegithub.AllPermissions(fakegithub.WriteAccess))}
	pull := s.repo.OpenPull(misspell())
	s.run(pull, token).want(1, nil)
	pull.Push(editDeploy("one region", "one zone"))
	s.run(pull, token).want(0, nil)
	if comment := only(t, pull.Comments()); comment.User != app || comment.Edits != 1 {
		t.Errorf("got %+v", comment)
	}
}

func TestAnOutdatedRunLeavesTheCommentAlone(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(misspell())
	oldEvent := variables{"GITHUB_EVENT_PATH": pull.EventFile("opened")}
	pull.Push(editDeploy("one region", "one zone"))
	s.run(pull).want(0, nil)

	s.run(pull, oldEvent).want(1, nil)
	// Once merged, the head changes nothing, which is not worth saying.
	pull.Merge()
	s.run(pull).want(0, variables{"scope": "none"})
	if comment := only(t, pull.Comments()); comment.Edits != 0 {
		t.Errorf("the comment became:\n%s", comment.Body)
	}
}
