package bot

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/google/go-github/v60/github"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report"
	"github.com/skillsteward/skillsteward/report/usage"
)

// board is the dashboard issue of a repository, which may not exist yet.
type board struct {
	*api
	// off is set where no issue can be written: issues are off, or the repository is archived.
	off   bool
	issue issue
	// twins are further dashboards of ours, made by runs that overlapped.
	twins    []issue
	comments []report.Comment
}

func issueError(err error) error {
	if hub.Status(err) == http.StatusGone {
		return nil // Issues are off, which is the maintainer's choice.
	}
	return unpublished(lang.T("the dashboard issue", "看板议题"), "issues: write", err)
}

func (b *board) find(ctx context.Context) error {
	found, err := b.ourDashboards(ctx)
	if err == nil && len(found) > 0 {
		b.issue, b.twins = found[0], found[1:]
	}
	return err
}

// read finds the issue, and the commands that people have left on it.
func (b *board) read(ctx context.Context) error {
	b.comments = nil
	if err := b.find(ctx); err != nil || b.issue.Number == 0 {
		return err
	}
	var comments []report.Comment
	err := hub.EachItem(ctx, b.Repo, b.commentsOf(b.issue), hub.AllPages, func(c issueComment) error {
		if !c.User.IsBot() && !strings.EqualFold(c.User.Login, b.login) && len(usage.Commands(c.Body)) > 0 {
			comments = append(comments, report.Comment{Author: c.User.Login, Body: c.Body, Time: c.Created})
		}
		return nil
	})
	if err == nil {
		err = b.markWriters(ctx, comments)
	}
	if err == nil {
		b.comments = comments
	}
	return err
}

// publish sets only the body of an issue that exists, so its title, labels and state stay as people left them.
func (b *board) publish(ctx context.Context, body, locale string) (outcome IssueOutcome, err error) {
	if b.issue.Number == 0 {
		outcome, err = IssueCreated, b.create(ctx, body, locale)
	} else {
		outcome, err = IssueUpdated, b.edit(ctx, b.issue, github.IssueRequest{Body: &body})
	}
	if err != nil {
		return NoIssue, issueError(err)
	}
	for _, twin := range b.twins {
		if err == nil && !twin.isClosed() && twin.User == b.issue.User {
			err = b.edit(ctx, twin, github.IssueRequest{State: new("closed")})
		}
	}
	return outcome, issueError(err)
}

func (b *board) create(ctx context.Context, body, locale string) error {
	title := lang.T("Skills that need attention", "需要关注的技能").In(locale)
	return hub.Write(ctx, func(ctx context.Context) (bool, error) {
		err := b.find(ctx)
		return b.issue.Number == 0, err
	}, func(ctx context.Context) error {
		made, err := hub.Call[issue](ctx, b.Repo, http.MethodPost, "repos/"+b.FullName+"/issues",
			github.IssueRequest{Title: &title, Body: &body, Labels: &[]string{dashboardLabel}})
		if err == nil {
			b.issue = made
		}
		return err
	})
}

func (b *board) edit(ctx context.Context, i issue, change github.IssueRequest) error {
	_, err := hub.Call[issue](ctx, b.Repo, http.MethodPatch, fmt.Sprintf("repos/%s/issues/%d", b.FullName, i.Number), change)
	return err
}
