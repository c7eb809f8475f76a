package bot

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// Pull is a pull request as it is now, ready for [Bot.Review].
type Pull struct {
	PullRequest
	Open   bool
	Author string
}

func (p pullState) in(repository string) Pull {
	return Pull{
		PullRequest: PullRequest{Repository: repository, Number: p.Number, BaseBranch: p.Base.Ref, HeadSHA: p.Head.SHA},
		Open:        p.State != "closed", Author: p.User.Login,
	}
}

func (a *api) pull(ctx context.Context, number int) (pullState, error) {
	return call[pullState](ctx, a, http.MethodGet, fmt.Sprintf("repos/%s/pulls/%d", a.repository, number), nil)
}

// Pull reads a pull request. Give its error, like those of the other look-ups, to [Retry].
func (b *Bot) Pull(ctx context.Context, repository string, number int) (Pull, error) {
	api, err := b.connect(repository)
	if err != nil {
		return Pull{}, err
	}
	now, err := api.pull(ctx, number)
	if err != nil {
		return Pull{}, err
	}
	return now.in(repository), nil
}

// PullsAt lists the open pull requests whose head is a commit, those from forks too.
func (b *Bot) PullsAt(ctx context.Context, repository, headSHA string) (pulls []Pull, err error) {
	api, err := b.connect(repository)
	if err != nil {
		return nil, err
	}
	err = eachItem(ctx, api, "repos/"+repository+"/pulls?state=open", allPages, func(p pullState) error {
		if p.Head.SHA == headSHA {
			pulls = append(pulls, p.in(repository))
		}
		return nil
	})
	return pulls, err
}

// CanWrite reports whether an account has write access to a repository.
func (b *Bot) CanWrite(ctx context.Context, repository, login string) (bool, error) {
	api, err := b.connect(repository)
	if err != nil {
		return false, err
	}
	return api.canWrite(ctx, login)
}

func (a *api) canWrite(ctx context.Context, login string) (bool, error) {
	level, err := call[struct {
		Permission string `json:"permission"`
	}](ctx, a, http.MethodGet, "repos/"+a.repository+"/collaborators/"+url.PathEscape(login)+"/permission", nil)
	if status(err) == http.StatusNotFound {
		return false, nil
	}
	// GitHub gives the role "maintain" as "write".
	return level.Permission == "admin" || level.Permission == "write", err
}

// React adds a reaction, such as "+1", "eyes" or "confused", to a comment on an
// issue or pull request. Adding it twice does no harm.
func (b *Bot) React(ctx context.Context, repository string, commentID int64, reaction string) error {
	api, err := b.connect(repository)
	if err != nil {
		return err
	}
	return write(ctx, always, func(ctx context.Context) error {
		_, _, err := api.client.Reactions.CreateIssueCommentReaction(ctx, api.owner, api.repo, commentID, reaction)
		return err
	})
}

// IsDashboard reports whether an issue with this author and body is the bot's dashboard, where feedback counts.
func (b *Bot) IsDashboard(author, body string) bool {
	return strings.EqualFold(author, b.Login) && strings.HasPrefix(body, dashboardMarker)
}
