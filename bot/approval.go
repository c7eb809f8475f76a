package bot

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/google/go-github/v60/github"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/internal/lang"
)

const (
	approvalMarker = reviewMarker + "approval "
	approved       = "APPROVED"
)

// approvalHeading records the base branch, as a hash so that its name cannot end the comment.
func (t *thread) approvalHeading() string {
	return fmt.Sprintf("%s%.8x -->", approvalMarker, sha256.Sum256([]byte(t.pr.BaseBranch)))
}

// covers reports whether a review of ours approved this very head for this base branch.
func (t *thread) covers(review *github.PullRequestReview) bool {
	return review.GetCommitID() == t.pr.HeadSHA && strings.HasPrefix(review.GetBody(), t.approvalHeading())
}

// approve approves a head once. An approval that a maintainer dismissed stays dismissed.
func (t *thread) approve(ctx context.Context, locale string) error {
	output := lang.T("the approval", "批准")
	done := func(reviews []*github.PullRequestReview) bool { return slices.ContainsFunc(reviews, t.covers) }
	reviews, err := t.ourReviews(ctx, false)
	if err != nil || done(reviews) {
		return publishError(output, pullsPermission, err)
	}
	if current, err := t.isCurrent(ctx); !current {
		return publishError(output, pullsPermission, err)
	}
	body := t.approvalHeading() + "\n" + lang.T(
		"Approved under `approve-translations`: as of %s this changes only translations, and adds no error or warning. Their wording was not checked.",
		"依据 `approve-translations` 批准：截至 %s，此改动只涉及翻译，且没有新增错误或警告。译文的措辞未经检查。", t.pr.HeadSHA).In(locale)
	t.sent.approval = true
	err = t.submit(ctx, &github.PullRequestReviewRequest{Event: new("APPROVE"), Body: &body}, done)
	if hub.Status(err) == http.StatusUnprocessableEntity && !hub.IsLocked(err) {
		return lang.Errorf(
			"could not publish %s: a workflow's token needs the repository setting \"Allow GitHub Actions to create and approve pull requests\", and no account can approve its own pull request (%v)",
			"未能发布%s：工作流的令牌需要开启仓库设置“Allow GitHub Actions to create and approve pull requests”，且任何账号都不能批准自己的拉取请求（%v）", output, err)
	}
	return publishError(output, pullsPermission, err)
}

// dismissOwnApproval dismisses the approval of our head, which is no longer the pull request's.
func (t *thread) dismissOwnApproval(ctx context.Context, locale string) error {
	reviews, err := t.ourReviews(ctx, true)
	if i := slices.IndexFunc(reviews, t.covers); i >= 0 && isActiveApproval(reviews[i]) {
		reason := lang.T("The pull request changed while it was being approved.", "拉取请求在批准过程中发生了变化。")
		needed, send := t.dismissal(reviews[i], reason.In(locale))
		return hub.Write(ctx, needed, send)
	}
	return err
}

// dismissApprovals dismisses our approvals. After a transient failure it keeps an approval of the same head, which is still
// valid.
func (t *thread) dismissApprovals(ctx context.Context, result *Result) error {
	reviews, err := t.ourReviews(ctx, false)
	if hub.IsDenied(err) {
		return nil // A token that cannot see the pull request did not approve it.
	}
	reason := lang.T("As of %s this no longer qualifies under `approve-translations`.", "截至 %s，此改动不再符合 `approve-translations` 的条件。", t.pr.HeadSHA)
	if result.Cause != nil {
		reason = lang.T("The review of %s could not be completed.", "未能完成对 %s 的评审。", t.pr.HeadSHA)
	}
	transient := hub.IsTransient(result.Cause) || hub.IsTransient(result.serviceErr)
	for _, review := range reviews {
		if err == nil && isActiveApproval(review) && (!transient || !t.covers(review)) {
			needed, send := t.dismissal(review, reason.In(result.Review.Locale))
			err = t.writeIfCurrent(ctx, needed, send)
		}
	}
	return dismissalError(err)
}

func isActiveApproval(review *github.PullRequestReview) bool {
	return review.GetState() == approved && strings.HasPrefix(review.GetBody(), approvalMarker)
}

func (t *thread) dismissal(review *github.PullRequestReview, reason string) (hub.StillNeeded, func(context.Context) error) {
	needed := func(ctx context.Context) (bool, error) {
		reviews, err := t.ourReviews(ctx, true)
		return slices.ContainsFunc(reviews, func(r *github.PullRequestReview) bool { return r.GetID() == review.GetID() && isActiveApproval(r) }), err
	}
	return needed, func(ctx context.Context) error {
		_, _, err := t.Client.PullRequests.DismissReview(ctx, t.Owner, t.Name, t.pr.Number, review.GetID(),
			&github.PullRequestReviewDismissalRequest{Message: &reason})
		return err
	}
}

func dismissalError(err error) error {
	switch {
	case err == nil:
		return nil
	case hub.IsLocked(err):
		return lang.Errorf(
			"an outdated approval still stands, because the conversation is locked; dismiss it by hand (%v)",
			"对话已被锁定，过时的批准仍然有效，请手动撤销（%v）", err)
	case hub.IsDenied(err):
		return lang.Errorf(
			"an outdated approval still stands; dismiss it by hand. The token needs `%s`, and the branch's rules must let it dismiss reviews (%v)",
			"过时的批准仍然有效，请手动撤销。令牌需要 `%s` 权限，且分支规则须允许它撤销评审（%v）", pullsPermission, err)
	}
	return lang.Errorf("could not make sure that no outdated approval stands: %v; run the review again", "未能确认是否还有过时的批准：%v；请重新运行评审", err)
}
