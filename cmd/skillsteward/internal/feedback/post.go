package feedback

import (
	"context"
	"os"
	"time"

	"github.com/skillsteward/skillsteward/bot"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/report/usage"
)

// Post comments on the dashboard issue of repo, or if that is empty of the copy's source, and returns the comment's address.
func (used Copy) Post(ctx context.Context, repo string, event usage.Event) (address string, err error) {
	to, err := readEnvironment(os.Getenv).destination(used.source, repo)
	if err != nil {
		return "", exit.BadUsage(err)
	}
	poster := &bot.Bot{
		// Nothing is fetched with git, so the server's own address is not needed.
		APIURL: to.api, ServerURL: to.api, MaxWait: 10 * time.Second,
		Token: func(context.Context) (string, error) { return to.token, nil },
	}
	ctx, stop := context.WithTimeout(ctx, 2*time.Minute)
	defer stop()
	return poster.PostFeedback(ctx, to.repository, usage.Comment(event))
}
