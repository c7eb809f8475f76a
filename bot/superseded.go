package bot

import (
	"context"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// revertIfSuperseded undoes our writes if a push came while they were in flight. GitHub has no conditional writes, and the
// review of that push may have finished already.
func (j *job) revertIfSuperseded(ctx context.Context) error {
	t := j.thread
	if !t.sent.label && !t.sent.comment && !t.sent.approval {
		return nil
	}
	t.invalidatePull()
	now, err := t.currentPull(ctx)
	switch {
	case err != nil && t.sent.approval:
		return dismissalError(err)
	case err != nil:
		return supersededError(err)
	case !t.hasMoved(now):
		return nil
	}
	newer := &thread{api: t.api, pr: t.pr, seen: now, seenAt: t.seenAt}
	newer.pr.HeadSHA, newer.pr.BaseBranch = now.Head.SHA, now.Base.Ref
	if t.sent.approval {
		j.addError(dismissalError(t.dismissOwnApproval(ctx, j.Review.Locale)))
	}
	if t.sent.label {
		j.addError(newer.setLabel(ctx, false))
	}
	if t.sent.comment && j.run.id != 0 {
		return j.restoreSummary(ctx, newer)
	}
	return nil
}

// restoreSummary takes a later review's summary from its check run. A review
// whose run has not ended has yet to read the comment, and replaces ours itself.
func (j *job) restoreSummary(ctx context.Context, newer *thread) error {
	run, err := j.run.newestOfOurs(ctx, newer.pr.HeadSHA, completed)
	summary := run.GetOutput().GetSummary()
	if run.GetID() <= j.run.id || run.GetConclusion() == cancelled || summary == "" {
		return supersededError(err)
	}
	return newer.publishSummary(ctx, summary, false)
}

func supersededError(err error) error {
	if err == nil {
		return nil
	}
	return lang.Errorf(
		"could not make sure that this review replaced no newer one: %v; run the review again",
		"未能确认此次评审没有覆盖更新的评审：%v；请重新运行评审", err)
}
