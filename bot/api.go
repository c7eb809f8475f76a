package bot

import (
	"cmp"
	"time"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
)

// api is one repository's API, and who we are there.
type api struct {
	*hub.Repo
	login, graphQLURL string
	// viewer is whose token it is, once that has been asked.
	viewer *string
}

func (b *Bot) connect(repository string) (*api, error) {
	repo, err := hub.Access{
		APIURL: b.APIURL, GraphQLURL: b.GraphQLURL, Token: b.Token, Transport: b.Transport, RetryPolicy: b.retryPolicy(),
	}.Connect(repository)
	if err == nil {
		_, err = hub.ParseAddress(b.ServerURL)
	}
	return &api{Repo: repo, login: b.Login, graphQLURL: b.GraphQLURL}, err
}

func (b *Bot) retryPolicy() hub.RetryPolicy {
	return hub.RetryPolicy{MaxWait: cmp.Or(b.MaxWait, 2*time.Minute), RequestTimeout: b.RequestTimeout}
}
