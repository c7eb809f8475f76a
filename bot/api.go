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
		APIURL: b.APIURL, GraphQLURL: b.GraphQLURL, Token: b.Token, Transport: b.Transport, Patience: b.patience(),
	}.Connect(repository)
	if err == nil {
		_, err = hub.ParseAddress(b.ServerURL)
	}
	return &api{Repo: repo, login: b.Login, graphQLURL: b.GraphQLURL}, err
}

func (b *Bot) patience() hub.Patience {
	return hub.Patience{LongestWait: cmp.Or(b.LongestWait, 2*time.Minute), RequestTime: b.RequestTime}
}
