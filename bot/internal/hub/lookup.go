package hub

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// DashboardMarker opens the dashboard issue. Changing it would orphan every existing one.
const DashboardMarker = "<!-- skillsteward:dashboard -->"

// ActionsLogin is the account as which a workflow's own token writes.
const ActionsLogin = "github-actions[bot]"

// Account is a person or a bot.
type Account struct {
	Login string `json:"login"`
	Type  string `json:"type"`
}

// IsBot goes by the type or the name, since not every payload has both.
func (a Account) IsBot() bool { return a.Type == "Bot" || strings.HasSuffix(a.Login, "[bot]") }

// Pull is a pull request.
type Pull struct {
	Number     int     `json:"number"`
	User       Account `json:"user"`
	State      string  `json:"state"`
	Base, Head struct {
		Ref string `json:"ref"`
		SHA string `json:"sha"`
	}
	Labels []struct {
		Name string `json:"name"`
	} `json:"labels"`
}

// IsOpen is false once it is closed or merged.
func (p Pull) IsOpen() bool { return p.State != "closed" }

// Pull reads a pull request as it is now.
func (a *Repo) Pull(ctx context.Context, number int) (Pull, error) {
	return Call[Pull](ctx, a.Client, http.MethodGet, fmt.Sprintf("repos/%s/pulls/%d", a.FullName, number), nil)
}

// PullsAt numbers the open pull requests whose head is a commit, those from forks too.
func (a *Repo) PullsAt(ctx context.Context, headSHA string) (numbers []int, err error) {
	err = EachItem(ctx, a.Client, "repos/"+a.FullName+"/pulls?state=open", AllPages, func(p Pull) error {
		if p.Head.SHA == headSHA {
			numbers = append(numbers, p.Number)
		}
		return nil
	})
	return numbers, err
}

// CanWrite reports whether an account has write access.
func (a *Repo) CanWrite(ctx context.Context, login string) (bool, error) {
	level, err := Call[struct {
		Permission string `json:"permission"`
	}](ctx, a.Client, http.MethodGet, "repos/"+a.FullName+"/collaborators/"+url.PathEscape(login)+"/permission", nil)
	if Status(err) == http.StatusNotFound {
		return false, nil
	}
	// GitHub gives the role "maintain" as "write".
	return level.Permission == "admin" || level.Permission == "write", err
}

// React adds a reaction, such as "+1", "eyes" or "confused", to a comment on an
// issue or pull request. Adding it twice does no harm.
func (a *Repo) React(ctx context.Context, commentID int64, reaction string) error {
	return Write(ctx, Always, func(ctx context.Context) error {
		_, _, err := a.Client.Reactions.CreateIssueCommentReaction(ctx, a.Owner, a.Name, commentID, reaction)
		return err
	})
}
