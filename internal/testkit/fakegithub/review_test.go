package fakegithub

import (
	"net/http"
	"testing"

	"github.com/google/go-github/v60/github"
)

func TestReviewCommentsStayInsideHunks(t *testing.T) {
	f := newFixture(t)
	tests := []struct {
		name              string
		start, line, want int
	}{
		{"last context line", 0, 8, http.StatusOK},
		{"whole hunk", 22, 28, http.StatusOK},
		{"past the hunk", 0, 9, http.StatusUnprocessableEntity},
		{"across hunks", 5, 25, http.StatusUnprocessableEntity},
		{"start_line equals line", 5, 5, http.StatusUnprocessableEntity},
	}
	for _, tt := range tests {
		comment := &github.DraftReviewComment{Path: new(skillPath), Body: new("fix"), Side: new("RIGHT"), Line: &tt.line}
		if tt.start != 0 {
			comment.StartLine, comment.StartSide = &tt.start, new("RIGHT")
		}
		sound := &github.DraftReviewComment{Path: new(skillPath), Body: new("fix"), Line: new(5)}
		review := &github.PullRequestReviewRequest{Event: new("COMMENT"), Body: new("fixes"), Comments: []*github.DraftReviewComment{sound, comment}}
		equal(t, tt.name, status(f.client.PullRequests.CreateReview(t.Context(), owner, repoName, 1, review)), tt.want)
	}
	equal(t, "reviews", len(result(f.client.PullRequests.ListReviews(t.Context(), owner, repoName, 1, nil))), 2)
	equal(t, "comments listed", len(result(f.client.PullRequests.ListComments(t.Context(), owner, repoName, 1, nil))), 4)
	equal(t, "start of the range", f.pull.ReviewComments()[3].StartLine, 22)
}

func TestApproval(t *testing.T) {
	f := newFixture(t)
	pulls, approve := f.client.PullRequests, &github.PullRequestReviewRequest{Event: new("APPROVE")}
	author := f.clientFor(f.server.Token(f.pull.Author, AllPermissions(WriteAccess)))
	equal(t, "by the author", status(author.PullRequests.CreateReview(t.Context(), owner, repoName, 1, approve)), http.StatusUnprocessableEntity)
	equal(t, "by Actions", status(pulls.CreateReview(t.Context(), owner, repoName, 1, approve)), http.StatusUnprocessableEntity)

	f.repo.Configure(Settings{ActionsMayApprove: true})
	review := result(pulls.CreateReview(t.Context(), owner, repoName, 1, approve))
	equal(t, "approved commit", review.GetCommitID(), f.pull.HeadSHA())
	f.pull.Push(Write("more.md", "more"))
	equal(t, "state after a push", f.pull.Reviews()[0].State, "APPROVED")
	result(pulls.DismissReview(t.Context(), owner, repoName, 1, review.GetID(), &github.PullRequestReviewDismissalRequest{Message: new("changed")}))
	equal(t, "state after dismissal", f.pull.Reviews()[0].State, "DISMISSED")
}
