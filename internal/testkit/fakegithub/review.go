package fakegithub

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
)

// reviewStates maps a request's event to the state that it gives the review.
var reviewStates = map[string]string{
	"":                "PENDING",
	"COMMENT":         "COMMENTED",
	"APPROVE":         "APPROVED",
	"REQUEST_CHANGES": "CHANGES_REQUESTED",
}

// Review is a review of a pull request. Pushes do not dismiss it.
type Review struct {
	ID   int64  `json:"id"`
	User User   `json:"user"`
	Body string `json:"body"`
	// State is PENDING, COMMENTED, APPROVED, CHANGES_REQUESTED or DISMISSED.
	State    string `json:"state"`
	CommitID string `json:"commit_id"`
}

// ReviewComment is a review's comment on lines of the diff. It keeps the commit
// and lines that it was made on; StartLine is 0 unless it covers a range.
type ReviewComment struct {
	ID        int64  `json:"id"`
	ReviewID  int64  `json:"pull_request_review_id"`
	User      User   `json:"user"`
	CommitID  string `json:"commit_id"`
	Path      string `json:"path"`
	StartLine int    `json:"start_line,omitempty"`
	StartSide string `json:"start_side,omitempty"`
	Line      int    `json:"line"`
	Side      string `json:"side"`
	Body      string `json:"body"`
}

// Reviews returns the reviews, oldest first.
func (p *Pull) Reviews() []Review {
	defer p.repo.server.lock()()
	return values(p.reviews)
}

// ReviewComments returns the comments of all reviews, oldest first.
func (p *Pull) ReviewComments() []ReviewComment {
	defer p.repo.server.lock()()
	return slices.Clone(p.reviewComments)
}

type reviewInput struct {
	CommitID string          `json:"commit_id"`
	Body     string          `json:"body"`
	Event    string          `json:"event"`
	Comments []ReviewComment `json:"comments"`
}

func listReviews(c *call) response        { return list(c, c.pull.reviews) }
func listReviewComments(c *call) response { return list(c, c.pull.reviewComments) }

func createReview(c *call) response {
	p := c.pull
	if p.locked {
		return validationFailed(errorDetail{Code: "custom", Message: "lock prevents review"})
	}
	in := reviewInput{CommitID: p.headSHA}
	if err := cmp.Or(c.decode(&in), c.validateReview(&in)); err != nil {
		return invalid(err)
	}
	if id, err := c.repo.resolve(in.CommitID); err != nil || id != in.CommitID {
		return noCommit(in.CommitID)
	}
	files, err := p.diff(in.CommitID)
	if err != nil {
		return c.server.broken("%v", err)
	}
	// One misplaced comment sinks the whole review.
	for i := range in.Comments {
		comment := &in.Comments[i]
		comment.Side = cmp.Or(comment.Side, "RIGHT")
		if err := cmp.Or(validateComment(comment.Body), comment.validatePlace(files)); err != nil {
			return invalid(err)
		}
	}

	review := &Review{ID: c.server.nextID(), User: c.user, Body: in.Body, State: reviewStates[in.Event], CommitID: in.CommitID}
	p.reviews = append(p.reviews, review)
	for _, comment := range in.Comments {
		comment.ID, comment.ReviewID, comment.User, comment.CommitID = c.server.nextID(), review.ID, c.user, in.CommitID
		p.reviewComments = append(p.reviewComments, comment)
	}
	return ok(review)
}

func (c *call) validateReview(in *reviewInput) error {
	switch {
	case reviewStates[in.Event] == "":
		return fmt.Errorf("unknown event %q", in.Event)
	case (in.Event == "APPROVE" || in.Event == "REQUEST_CHANGES") && c.user == c.pull.Author:
		return errors.New("can not approve or request changes on your own pull request")
	case in.Event == "APPROVE" && c.user == Actions() && !c.repo.settings.ActionsMayApprove:
		return errors.New("GitHub Actions is not permitted to approve pull requests")
	case in.Event == "COMMENT" || in.Event == "REQUEST_CHANGES":
		return validateComment(in.Body)
	}
	return atMostChars("body", in.Body, maxBodyChars)
}

// validatePlace knows only line and side, since GitHub is retiring position.
func (c *ReviewComment) validatePlace(files []fileDiff) error {
	n := slices.IndexFunc(files, func(f fileDiff) bool { return f.Filename == c.Path })
	if n < 0 {
		return fmt.Errorf("path %q must be part of the diff", c.Path)
	}
	if err := oneOf("side", c.Side, "LEFT", "RIGHT"); err != nil {
		return err
	}
	hunk, err := files[n].hunkAt(c.Side, c.Line)
	if err != nil || c.StartLine == 0 {
		return err
	}
	if err := oneOf("start_side", c.StartSide, "LEFT", "RIGHT"); err != nil {
		return err
	}
	if c.StartSide == c.Side && c.StartLine >= c.Line {
		return errors.New("start_line must precede line")
	}
	if start, err := files[n].hunkAt(c.StartSide, c.StartLine); err != nil || start != hunk {
		return errors.New("start_line must be part of the same hunk as line")
	}
	return nil
}

func dismissReview(c *call) response {
	n := slices.IndexFunc(c.pull.reviews, func(r *Review) bool { return r.ID == c.id("review") })
	if n < 0 {
		return notFound()
	}
	if c.repo.settings.DismissalsRestricted {
		return failure(http.StatusForbidden, "You are not allowed to dismiss reviews on this protected branch.")
	}
	review := c.pull.reviews[n]
	var in struct {
		Message string `json:"message"`
	}
	if err := c.decode(&in); err != nil {
		return invalid(err)
	}
	if err := cmp.Or(required("message", in.Message), oneOf("review state", review.State, "APPROVED", "CHANGES_REQUESTED")); err != nil {
		return invalid(err)
	}
	review.State = "DISMISSED"
	return ok(review)
}
