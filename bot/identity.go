package bot

import (
	"context"
	"net/http"
	"strings"

	"github.com/google/go-github/v60/github"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
)

// post is a comment, a review or an issue.
type post interface {
	GetBody() string
	GetUser() *github.User
}

// ourPosts lists, oldest first, what opens with a marker and was written by us.
// Anyone can paste a marker, so the author has to match too.
func ourPosts[Post post](ctx context.Context, a *api, marker string, page func(github.ListOptions) ([]Post, *github.Response, error)) ([]Post, error) {
	marked, err := hub.EveryPage(func(p Post) bool { return strings.HasPrefix(p.GetBody(), marker) }, page)
	if err != nil {
		return nil, err
	}
	var ours []Post
	for _, p := range marked {
		isUs, err := a.isUs(ctx, p.GetUser().GetLogin())
		if err != nil {
			return nil, err
		}
		if isUs {
			ours = append(ours, p)
		}
	}
	return ours, nil
}

func (a *api) isUs(ctx context.Context, login string) (bool, error) {
	if login == "" || strings.EqualFold(login, a.login) {
		return login != "", nil
	}
	viewer, err := a.whoAmI(ctx)
	return strings.EqualFold(login, viewer), err
}

// whoAmI asks only once.
func (a *api) whoAmI(ctx context.Context) (string, error) {
	if a.viewer == nil {
		owner, err := a.tokenOwner(ctx)
		if err != nil {
			return "", err
		}
		a.viewer = &owner
	}
	return *a.viewer, nil
}

// tokenOwner is empty if GitHub will not say. It uses GraphQL because GET /user
// refuses the tokens of Apps.
func (a *api) tokenOwner(ctx context.Context) (login string, err error) {
	if a.graphQLURL == "" {
		return "", nil
	}
	type query struct {
		Query string `json:"query"`
	}
	err = hub.Write(ctx, hub.Always, func(ctx context.Context) error {
		reply, err := hub.Call[struct {
			Data struct {
				Viewer struct {
					Login string `json:"login"`
				} `json:"viewer"`
			} `json:"data"`
		}](ctx, a.Client, http.MethodPost, a.graphQLURL, query{"query { viewer { login } }"})
		login = reply.Data.Viewer.Login
		return err
	})
	if !hub.IsTransient(err) {
		return login, nil
	}
	return "", err
}
