package app

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/bot/app/internal/queue"
	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/report/usage"
)

// commands is what a comment asks for. Its text is not stored.
type commands struct {
	Comment int64  `json:"comment"`
	Author  string `json:"author"`
	// Review is set only on a pull request.
	Review   bool `json:"review,omitempty"`
	Feedback bool `json:"feedback,omitempty"`
	// The issue's author and opening tell whether it is the dashboard.
	IssueAuthor  string `json:"issue_author,omitempty"`
	IssueOpening string `json:"issue_opening,omitempty"`
}

func planComment(e event) (queue.Change, error) {
	author, given := e.Comment.User, usage.Commands(e.Comment.Body)
	if len(given) == 0 || author.IsBot() {
		return queue.Change{}, nil
	}
	c := &commands{Comment: e.Comment.ID, Author: author.Login}
	for _, command := range given {
		_, err := command.Feedback()
		c.Feedback = c.Feedback || err == nil
		c.Review = c.Review || command.Verb == "review" && e.Issue.PullRequest != nil
	}
	if c.Feedback && e.Issue.User.IsBot() {
		const openingBytes = 64
		c.IssueAuthor, c.IssueOpening = e.Issue.User.Login, e.Issue.Body[:min(len(e.Issue.Body), openingBytes)]
	}
	task := e.repo().task(kindComment, strconv.FormatInt(c.Comment, 10), details{Number: e.Issue.Number, Commands: c})
	return e.want(c.Comment > 0 && c.Author != "" && e.Issue.Number > 0, task)
}

// runCommands reacts first and asks for the work afterwards, so that a retry asks only once.
func (r *run) runCommands(ctx context.Context) error {
	c, reaction := r.Commands, "confused"
	var change queue.Change
	if c.Review {
		pull, err := r.api.Pull(ctx, r.Number)
		allowed := strings.EqualFold(pull.User.Login, c.Author)
		if err == nil && !allowed {
			allowed, err = r.api.CanWrite(ctx, c.Author)
		}
		if err != nil || !allowed {
			r.log = r.log.With("allowed", false)
			return classifyRead(err)
		}
		if pull.IsOpen() {
			reaction, change.Want = "eyes", []queue.Task{r.repo().pullTask(r.Number)}
		}
	} else if c.Feedback && strings.HasPrefix(c.IssueOpening, hub.DashboardMarker) {
		// It counts on the Action's dashboard too, which the Action renews.
		if reaction = "+1"; strings.EqualFold(c.IssueAuthor, r.bot.Login) {
			change.Want = []queue.Task{r.repo().reportTask()}
		}
	}
	r.log = r.log.With("reaction", reaction)
	reactErr := classify(r.api.React(ctx, c.Comment, reaction))
	if _, isTransient := errors.AsType[transientError](reactErr); isTransient || r.transport.tokenRejected.Load() {
		return reactErr
	}
	return cmp.Or(r.submit(ctx, change), reactErr)
}
