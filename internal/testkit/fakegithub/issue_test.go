package fakegithub

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-github/v60/github"
)

func TestComments(t *testing.T) {
	f := newFixture(t)
	issues := f.client.Issues
	id := result(issues.CreateComment(t.Context(), owner, repoName, 1, &github.IssueComment{Body: new("first")})).GetID()
	edit := func(body string) int {
		return status(issues.EditComment(t.Context(), owner, repoName, id, &github.IssueComment{Body: &body}))
	}
	equal(t, "longest body", edit(strings.Repeat("技", 65536)), http.StatusOK)
	equal(t, "longer body", edit(strings.Repeat("x", 65537)), http.StatusUnprocessableEntity)
	equal(t, "blank body", edit(" "), http.StatusUnprocessableEntity)
	equal(t, "edits", f.pull.Comments()[0].Edits, 1)
	equal(t, "author", f.pull.Comments()[0].User, Actions())

	_, err := issues.DeleteComment(t.Context(), owner, repoName, id)
	f.server.must(err)
	equal(t, "edit after deletion", edit("again"), http.StatusNotFound)
}

func TestIssues(t *testing.T) {
	f := newFixture(t)
	issues := f.client.Issues
	create := func(title string) int {
		return status(issues.Create(t.Context(), owner, repoName, &github.IssueRequest{Title: &title, Body: new("old")}))
	}
	equal(t, "long title", create(strings.Repeat("x", 257)), http.StatusUnprocessableEntity)
	equal(t, "create", create("Report"), http.StatusCreated)
	result(issues.Edit(t.Context(), owner, repoName, 2, &github.IssueRequest{Body: new("new")}))
	issue := f.repo.Issues()[0]
	equal(t, "edited issue", issue.Title()+" "+issue.Body(), "Report new")

	issue.Close()
	equal(t, "state", result(issues.Get(t.Context(), owner, repoName, 2)).GetState(), "closed")
	open := result(issues.ListByRepo(t.Context(), owner, repoName, nil))
	if len(open) != 1 || !open[0].IsPullRequest() {
		t.Errorf("open issues = %v, want only the pull request", open)
	}
	own := result(issues.ListByRepo(t.Context(), owner, repoName, &github.IssueListByRepoOptions{State: "all", Creator: Actions().Login}))
	if len(own) != 1 || own[0].IsPullRequest() {
		t.Errorf("the bot's issues = %v, want only the report", own)
	}

	f.repo.Configure(Settings{IssuesDisabled: true})
	equal(t, "create where issues are off", create("Report"), http.StatusGone)
}

func TestLabels(t *testing.T) {
	f := newFixture(t)
	issues := f.client.Issues
	pullsOnly := f.clientFor(f.server.Token(Actions(), Permissions{PullRequests: WriteAccess})).Issues
	add := func(as *github.IssuesService, name string) int {
		return status(as.AddLabelsToIssue(t.Context(), owner, repoName, 1, []string{name}))
	}
	remove := func(name string) int {
		response, err := issues.RemoveLabelForIssue(t.Context(), owner, repoName, 1, url.PathEscape(name))
		return status(name, response, err)
	}
	create := func(name, color string) int {
		return status(issues.CreateLabel(t.Context(), owner, repoName, &github.Label{Name: &name, Color: &color}))
	}

	equal(t, "unknown label without issues: write", add(pullsOnly, "kind/meta"), http.StatusForbidden)
	equal(t, "colour with #", create("kind/meta", "#00ff00"), http.StatusUnprocessableEntity)
	equal(t, "create", create("kind/meta", "00ff00"), http.StatusCreated)
	equal(t, "create again", create("KIND/meta", "00ff00"), http.StatusUnprocessableEntity)
	equal(t, "known label without issues: write", add(pullsOnly, "Kind/Meta"), http.StatusOK)
	equal(t, "unknown label", add(issues, "new"), http.StatusOK)
	equal(t, "long name", add(issues, strings.Repeat("x", 51)), http.StatusUnprocessableEntity)
	equal(t, "labels", strings.Join(f.pull.Labels(), " "), "kind/meta new")
	equal(t, "remove", remove("kind/meta"), http.StatusOK)
	equal(t, "remove again", remove("kind/meta"), http.StatusNotFound)
}
