package bot

import (
	"context"

	"github.com/google/go-github/v60/github"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
)

const pullsPermission = "pull-requests: write"

// thread is the conversation of the pull request under review. Only a review
// of its newest state may write to it.
type thread struct {
	*api
	pr PullRequest
	// seen is the pull request as last read, after seenAt of the transport's pauses.
	seen   *hub.Pull
	seenAt int
	// reviews are ours, as last listed.
	reviews []*github.PullRequestReview
	listed  bool
	// sent is what this review has tried to add.
	sent struct{ label, comment, approval bool }
}

// currentPull reads the pull request unless that was done a moment ago.
func (t *thread) currentPull(ctx context.Context) (*hub.Pull, error) {
	if t.seen == nil || t.seenAt != t.Pauses() {
		now, err := t.Pull(ctx, t.pr.Number)
		if err != nil {
			return nil, err
		}
		t.seen, t.seenAt = &now, t.Pauses()
	}
	return t.seen, nil
}

func (t *thread) invalidatePull() { t.seen = nil }

func (t *thread) hasMoved(now *hub.Pull) bool {
	return now.Head.SHA != t.pr.HeadSHA || now.Base.Ref != t.pr.BaseBranch
}

// isCurrent reports whether the pull request is still the one that was reviewed.
func (t *thread) isCurrent(ctx context.Context) (bool, error) {
	now, err := t.currentPull(ctx)
	return err == nil && now.IsOpen() && !t.hasMoved(now), err
}

// writeIfCurrent checks the pull request before the first attempt and after every wait.
func (t *thread) writeIfCurrent(ctx context.Context, needed hub.StillNeeded, send func(context.Context) error) error {
	if current, err := t.isCurrent(ctx); !current {
		return err
	}
	return hub.Write(ctx, func(ctx context.Context) (bool, error) {
		if again, err := needed(ctx); err != nil || !again {
			return false, err
		}
		return t.isCurrent(ctx)
	}, send)
}

// reviewMarker opens each of our reviews.
const reviewMarker = "<!-- skillsteward:"

// ourReviews lists them once, unless told to look again.
func (t *thread) ourReviews(ctx context.Context, again bool) (_ []*github.PullRequestReview, err error) {
	if again || !t.listed {
		t.reviews, err = ourPosts(ctx, t.api, reviewMarker, func(page github.ListOptions) ([]*github.PullRequestReview, *github.Response, error) {
			return t.Client.PullRequests.ListReviews(ctx, t.Owner, t.Name, t.pr.Number, &page)
		})
		t.listed = err == nil
	}
	return t.reviews, err
}

// submit posts a review of the head. Before a retry, done tells whether it has arrived already.
func (t *thread) submit(ctx context.Context, review *github.PullRequestReviewRequest, done func([]*github.PullRequestReview) bool) error {
	review.CommitID = &t.pr.HeadSHA
	return t.writeIfCurrent(ctx, func(ctx context.Context) (bool, error) {
		reviews, err := t.ourReviews(ctx, true)
		return !done(reviews), err
	}, func(ctx context.Context) error {
		_, _, err := t.Client.PullRequests.CreateReview(ctx, t.Owner, t.Name, t.pr.Number, review)
		return err
	})
}
