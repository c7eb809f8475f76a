package bot

import (
	"context"
	"net/http"
	"strings"

	"github.com/google/go-github/v60/github"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// marker opens the summary comment. Changing it would orphan every existing one.
const marker = "<!-- skillsteward:review -->\n"

// publishSummary brings our comment up to date. If there is none, it makes one
// only when told to.
func (t *thread) publishSummary(ctx context.Context, summary string, create bool) (err error) {
	defer func() { err = publishError(lang.T("the comment", "评论"), pullsPermission, err) }()

	// GitHub trims a body, and a rerun must find it equal.
	comment := &github.IssueComment{Body: new(strings.TrimSpace(marker + summary))}
	ours, err := t.ourComments(ctx)
	if err != nil || len(ours) == 0 && !create {
		return err
	}
	if len(ours) == 0 {
		t.invalidatePull()
		return t.writeIfCurrent(ctx, func(ctx context.Context) (bool, error) {
			ours, err := t.ourComments(ctx)
			return len(ours) == 0, err
		}, func(ctx context.Context) error {
			t.sent.comment = true
			_, _, err := t.Client.Issues.CreateComment(ctx, t.Owner, t.Name, t.pr.Number, comment)
			return err
		})
	}
	if strings.TrimSpace(ours[0].GetBody()) != comment.GetBody() {
		t.invalidatePull()
		if err := t.writeIfCurrent(ctx, hub.Always, func(ctx context.Context) error {
			t.sent.comment = true
			_, _, err := t.Client.Issues.EditComment(ctx, t.Owner, t.Name, ours[0].GetID(), comment)
			return err
		}); err != nil {
			return err
		}
	}
	return t.deleteDuplicates(ctx, ours)
}

// deleteDuplicates removes our extra comments. No check beforehand can prevent them: two runs may each post a first comment, or
// a write may land after we looked for it.
func (t *thread) deleteDuplicates(ctx context.Context, ours []*github.IssueComment) error {
	for _, duplicate := range ours[1:] {
		if duplicate.GetUser().GetLogin() != ours[0].GetUser().GetLogin() {
			continue
		}
		if err := t.writeIfCurrent(ctx, hub.Always, func(ctx context.Context) error {
			_, err := t.Client.Issues.DeleteComment(ctx, t.Owner, t.Name, duplicate.GetID())
			return err
		}); err != nil && hub.Status(err) != http.StatusNotFound {
			return err
		}
	}
	return nil
}

func (t *thread) ourComments(ctx context.Context) ([]*github.IssueComment, error) {
	// An edit in the browser changes the line ends.
	return ourPosts(ctx, t.api, strings.TrimSpace(marker), func(page github.ListOptions) ([]*github.IssueComment, *github.Response, error) {
		return t.Client.Issues.ListComments(ctx, t.Owner, t.Name, t.pr.Number, &github.IssueListCommentsOptions{ListOptions: page})
	})
}
