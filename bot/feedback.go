package bot

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/google/go-github/v60/github"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// PostFeedback comments on a repository's dashboard issue, whichever bot keeps
// it, and returns the comment's address. Token is a person's, and Login is not used.
func (b *Bot) PostFeedback(ctx context.Context, repository, comment string) (address string, err error) {
	api, err := b.connect(repository)
	if err != nil {
		return "", err
	}
	// Only a dashboard that lost its label needs more than the first request.
	const maxPages = 10
	found, err := api.dashboards(ctx, api.hasTrustedAuthor, maxPages, byLabel, byCreator(hub.ActionsLogin), "sort=updated")
	switch {
	case err != nil && hub.Status(err) != http.StatusGone:
		return "", repositoryError(repository, err)
	case len(found) == 0:
		return "", lang.Errorf(
			"%s has no dashboard issue; name the library with --repo, ask its maintainers to schedule the needs-attention report, or use --usage FILE",
			"%s 没有看板议题；请用 --repo 指定技能库、请其维护者定时生成关注报告，或改用 --usage FILE", repository)
	case found[0].isClosed():
		return "", lang.Errorf(
			"the dashboard of %s, issue %d, is closed; ask its maintainers to reopen it, or use --usage FILE",
			"%s 的看板（议题 %d）已关闭；请让维护者重新打开，或改用 --usage FILE", repository, found[0].Number)
	}
	posted, err := api.commentOnce(ctx, found[0], comment)
	switch {
	case hub.IsDenied(err):
		return "", lang.Errorf(
			"may not comment on issue %d of %s; use a token with `issues: write` and see that the issue is not locked, or use --usage FILE (%v)",
			"无权评论议题 %d（%s）；请使用具有 `issues: write` 权限的令牌并确认议题未被锁定，或改用 --usage FILE（%v）", found[0].Number, repository, err)
	case err != nil:
		return "", lang.Errorf("could not post the feedback; try again later, or use --usage FILE (%v)", "未能发布反馈；请稍后重试，或改用 --usage FILE（%v）", err)
	case posted.User.IsBot():
		return "", lang.Errorf(
			"the comment was posted as %s, and the report does not count bots; use a person's token, or --usage FILE",
			"评论以 %s 的身份发布，而报告不统计机器人的评论；请使用个人令牌，或改用 --usage FILE", posted.User.Login)
	}
	return posted.URL, nil
}

// hasTrustedAuthor tells the real dashboard from an outsider's copy. Bots are trusted, since an App can open an issue only
// where it is installed.
func (a *api) hasTrustedAuthor(ctx context.Context, i issue) (bool, error) {
	if i.User.IsBot() || slices.Contains([]string{"OWNER", "MEMBER", "COLLABORATOR"}, i.Association) {
		return true, nil
	}
	// A private member of an organisation shows as an outsider, and only insiders may ask.
	canWrite, err := a.CanWrite(ctx, i.User.Login)
	if hub.IsDenied(err) {
		return false, nil
	}
	return canWrite, err
}

// commentOnce posts a comment. Before a retry, it looks for it among the comments added since the issue was read.
func (a *api) commentOnce(ctx context.Context, i issue, body string) (posted issueComment, err error) {
	address := a.commentsOf(i)
	err = hub.Write(ctx, func(ctx context.Context) (bool, error) {
		var seen int
		err := hub.EachItem(ctx, a.Client, address, hub.AllPages, func(c issueComment) error {
			if seen++; seen > i.Comments && c.Body == body {
				posted = c
			}
			return nil
		})
		return posted.Body == "", err
	}, func(ctx context.Context) error {
		reply, err := hub.Call[issueComment](ctx, a.Client, http.MethodPost, address, github.IssueComment{Body: &body})
		if err == nil {
			posted = reply
		}
		return err
	})
	return posted, err
}

func (a *api) commentsOf(i issue) string {
	return fmt.Sprintf("repos/%s/issues/%d/comments", a.FullName, i.Number)
}
