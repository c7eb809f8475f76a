package bot

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
)

const (
	// dashboardLabel only speeds up the search. Anyone with triage access can set it, so the author is checked too.
	dashboardLabel = "skillsteward"
	byLabel        = "labels=" + dashboardLabel
)

// issue leaves out the nested repository, on which go-github's type can fail.
type issue struct {
	Number      int         `json:"number"`
	State       string      `json:"state"`
	Body        string      `json:"body"`
	User        hub.Account `json:"user"`
	Association string      `json:"author_association"`
	Comments    int         `json:"comments"`
	PullRequest *struct{}   `json:"pull_request"`
}

type issueComment struct {
	User    hub.Account `json:"user"`
	Body    string      `json:"body"`
	URL     string      `json:"html_url"`
	Created time.Time   `json:"created_at"`
}

func (i issue) isClosed() bool { return i.State == "closed" }

func byCreator(login string) string { return "creator=" + url.QueryEscape(login) }

// dashboards lists the marked issues with a trusted author, trying each filter
// until one is open. Open ones come first, and then the older.
func (a *api) dashboards(ctx context.Context, trusted func(context.Context, issue) (bool, error), maxPages int, filters ...string) (found []issue, err error) {
	for _, filter := range filters {
		err = hub.EachItem(ctx, a.Client, "repos/"+a.FullName+"/issues?state=all&"+filter, maxPages, func(i issue) error {
			if i.PullRequest != nil || !strings.HasPrefix(i.Body, hub.DashboardMarker) {
				return nil
			}
			genuine, err := trusted(ctx, i)
			// Filters overlap, and a new issue moves the pages.
			if genuine && !slices.ContainsFunc(found, func(seen issue) bool { return seen.Number == i.Number }) {
				found = append(found, i)
			}
			return err
		})
		if err != nil || slices.ContainsFunc(found, func(i issue) bool { return !i.isClosed() }) {
			break
		}
	}
	// "open" sorts after "closed".
	slices.SortFunc(found, func(x, y issue) int { return cmp.Or(strings.Compare(y.State, x.State), x.Number-y.Number) })
	return found, err
}

func (a *api) wroteIssue(ctx context.Context, i issue) (bool, error) {
	return a.isUs(ctx, i.User.Login)
}

// ourDashboards reads every page, since missing the dashboard would create a second. If the label is gone, it reads all issues
// that we opened.
func (a *api) ourDashboards(ctx context.Context) ([]issue, error) {
	found, err := a.dashboards(ctx, a.wroteIssue, hub.AllPages, byLabel, byCreator(a.login))
	if err != nil || len(found) > 0 {
		return found, err
	}
	viewer, err := a.whoAmI(ctx)
	if err != nil || viewer == "" || strings.EqualFold(strings.TrimSuffix(viewer, "[bot]"), strings.TrimSuffix(a.login, "[bot]")) {
		return nil, err
	}
	return a.dashboards(ctx, a.wroteIssue, hub.AllPages, byCreator(viewer))
}

// lastReport is the dashboard's body, for a review. It makes at most two requests, and a missing permission is no error.
func (a *api) lastReport(ctx context.Context) (string, error) {
	found, err := a.dashboards(ctx, a.wroteIssue, 1, byLabel, byCreator(a.login)+"&sort=updated")
	switch {
	case len(found) > 0:
		return found[0].Body, nil
	case hub.IsDenied(err), hub.Status(err) == http.StatusGone:
		return "", nil
	}
	return "", err
}
