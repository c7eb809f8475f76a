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

// dashboardIssue is the dashboard issue of a repository, which may not exist yet.
type dashboardIssue struct {
	*api
	// off is set where no issue can be written: issues are off, or the repository is archived.
	off   bool
	issue issue
	// duplicates are further dashboards of ours, made by runs that overlapped.
	duplicates []issue
	comments   []report.Comment
}

func issueError(err error) error {
	if hub.Status(err) == http.StatusGone {
		return nil // Issues are off, which is the maintainer's choice.
	}
	return publishError(lang.T("the dashboard issue", "看板议题"), "issues: write", err)
}

func (d *dashboardIssue) find(ctx context.Context) error {
	found, err := d.ourDashboards(ctx)
	if err == nil && len(found) > 0 {
		d.issue, d.duplicates = found[0], found[1:]
	}
	return err
}

// read finds the issue, and the commands that people have left on it.
func (d *dashboardIssue) read(ctx context.Context) error {
	d.comments = nil
	if err := d.find(ctx); err != nil || d.issue.Number == 0 {
		return err
	}
	var comments []report.Comment
	err := hub.EachItem(ctx, d.Client, d.commentsOf(d.issue), hub.AllPages, func(c issueComment) error {
		if !c.User.IsBot() && !strings.EqualFold(c.User.Login, d.login) && len(usage.Commands(c.Body)) > 0 {
			comments = append(comments, report.Comment{Author: c.User.Login, Body: c.Body, Time: c.Created})
		}
		return nil
	})
	if err == nil {
		err = d.markWriters(ctx, comments)
	}
	if err == nil {
		d.comments = comments
	}
	return err
}

// publish sets only the body of an issue that exists, so its title, labels and state stay as people left them.
func (d *dashboardIssue) publish(ctx context.Context, body, locale string) (outcome IssueOutcome, err error) {
	if d.issue.Number == 0 {
		outcome, err = IssueCreated, d.create(ctx, body, locale)
	} else {
		outcome, err = IssueUpdated, d.edit(ctx, d.issue, github.IssueRequest{Body: &body})
	}
	if err != nil {
		return NoIssue, issueError(err)
	}
	for _, duplicate := range d.duplicates {
		if err == nil && !duplicate.isClosed() && duplicate.User == d.issue.User {
			err = d.edit(ctx, duplicate, github.IssueRequest{State: new("closed")})
		}
	}
	return outcome, issueError(err)
}

func (d *dashboardIssue) create(ctx context.Context, body, locale string) error {
	title := lang.T("Skills that need attention", "需要关注的技能").In(locale)
	return hub.Write(ctx, func(ctx context.Context) (bool, error) {
		err := d.find(ctx)
		return d.issue.Number == 0, err
	}, func(ctx context.Context) error {
		made, err := hub.Call[issue](ctx, d.Client, http.MethodPost, "repos/"+d.FullName+"/issues",
			github.IssueRequest{Title: &title, Body: &body, Labels: &[]string{dashboardLabel}})
		if err == nil {
			d.issue = made
		}
		return err
	})
}

func (d *dashboardIssue) edit(ctx context.Context, i issue, change github.IssueRequest) error {
	_, err := hub.Call[issue](ctx, d.Client, http.MethodPatch, fmt.Sprintf("repos/%s/issues/%d", d.FullName, i.Number), change)
	return err
}
