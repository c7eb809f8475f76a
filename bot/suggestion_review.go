package bot

import (
	"context"
	"slices"
	"strings"

	"github.com/google/go-github/v60/github"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report/markdown"
)

// fixesMarker is followed by the fingerprints of the findings that a review
// has fixes for. Those hold no line or commit, so they outlast a rebase.
const fixesMarker = reviewMarker + "fixes "

func suggestionsError(err error) error {
	return publishError(lang.T("the suggested changes", "修改建议"), pullsPermission, err)
}

// postSuggestions posts, as one review, the suggestions that no earlier review made.
func (t *thread) postSuggestions(ctx context.Context, suggestions []suggestion, locale string) error {
	if len(suggestions) == 0 {
		return nil
	}
	reviews, err := t.ourReviews(ctx, false)
	if err != nil {
		return suggestionsError(err)
	}
	review := &github.PullRequestReviewRequest{Event: new("COMMENT")}
	var fingerprints []string
	for _, s := range suggestions {
		if !wasSuggested(reviews, s.finding.Fingerprint) {
			review.Comments = append(review.Comments, s.comment())
			fingerprints = append(fingerprints, s.finding.Fingerprint)
		}
	}
	if len(fingerprints) == 0 {
		return nil
	}
	ready := lang.T("1 fix is ready to commit from here.", "有 1 处修正可以直接在此提交。")
	if len(fingerprints) > 1 {
		ready = lang.T("%d fixes are ready to commit from here. To make one commit of them, add them to a batch under **Files changed**.",
			"有 %d 处修正可以直接在此提交。在 **Files changed** 中将多处加入同一批次，即可合为一次提交。", len(fingerprints))
	}
	review.Body = new(fixesMarker + strings.Join(fingerprints, " ") + " -->\n" + ready.In(locale))
	return suggestionsError(t.submit(ctx, review, func(reviews []*github.PullRequestReview) bool {
		return wasSuggested(reviews, fingerprints[0])
	}))
}

func wasSuggested(reviews []*github.PullRequestReview, fingerprint string) bool {
	return slices.ContainsFunc(reviews, func(review *github.PullRequestReview) bool {
		heading, _, _ := strings.Cut(review.GetBody(), "\n")
		return strings.HasPrefix(heading, fixesMarker) && strings.Contains(heading, " "+fingerprint+" ")
	})
}

func (s suggestion) comment() *github.DraftReviewComment {
	var text strings.Builder
	for _, line := range s.replacement {
		text.WriteString(line + "\n")
	}
	f, fence := s.finding, markdown.Fence(text.String(), 3)
	// Our own words come first, so that the message cannot open a block.
	body := markdown.Code(f.Rule) + ": " + markdown.Message(clip(f.Message, maxSuggestionBytes/4)) + "\n\n" + fence + "suggestion\n" + text.String() + fence
	comment := &github.DraftReviewComment{Path: &f.Path, Line: &s.Last, Side: new("RIGHT"), Body: &body}
	if s.First < s.Last {
		comment.StartLine, comment.StartSide = &s.First, comment.Side
	}
	return comment
}
