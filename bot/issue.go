package bot

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	// dashboardMarker opens the dashboard issue. Changing it would orphan every existing one.
	dashboardMarker = "<!-- skillsteward:dashboard -->"
	// dashboardLabel only makes the issue quick to find. It proves nothing.
	dashboardLabel = "skillsteward"
	byLabel        = "labels=" + dashboardLabel
	allPages       = math.MaxInt
	pageSize       = 100
)

type account struct {
	Login string `json:"login"`
	Type  string `json:"type"`
}

func (a account) isBot() bool { return a.Type == "Bot" || strings.HasSuffix(a.Login, "[bot]") }

// issue leaves out the nested repository, on which go-github's type can fail.
type issue struct {
	Number      int       `json:"number"`
	State       string    `json:"state"`
	Body        string    `json:"body"`
	User        account   `json:"user"`
	Association string    `json:"author_association"`
	Comments    int       `json:"comments"`
	PullRequest *struct{} `json:"pull_request"`
}

type issueComment struct {
	User    account   `json:"user"`
	Body    string    `json:"body"`
	URL     string    `json:"html_url"`
	Created time.Time `json:"created_at"`
}

func (i issue) isClosed() bool { return i.State == "closed" }

func byCreator(login string) string { return "creator=" + url.QueryEscape(login) }

// eachItem visits a list of our own structs, up to its end or a number of pages.
func eachItem[Item any](ctx context.Context, a *api, address string, mostPages int, visit func(Item) error) error {
	separator := "?"
	if strings.Contains(address, "?") {
		separator = "&"
	}
	for page := 1; page <= mostPages; page++ {
		request, err := a.client.NewRequest(http.MethodGet, fmt.Sprintf("%sper_page=%d&page=%d", address+separator, pageSize, page), nil)
		if err != nil {
			return err
		}
		var items []Item
		response, err := a.client.Do(ctx, request, &items)
		if err != nil {
			return err
		}
		for _, item := range items {
			if err := visit(item); err != nil {
				return err
			}
		}
		if response.NextPage == 0 {
			break
		}
	}
	return nil
}

// dashboards lists the marked issues with a trusted author, trying each filter
// until one is open. Open ones come first, and then the older.
func (a *api) dashboards(ctx context.Context, trusted func(context.Context, issue) (bool, error), mostPages int, filters ...string) (found []issue, err error) {
	for _, filter := range filters {
		err = eachItem(ctx, a, "repos/"+a.repository+"/issues?state=all&"+filter, mostPages, func(i issue) error {
			if i.PullRequest != nil || !strings.HasPrefix(i.Body, dashboardMarker) {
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

// ourDashboards misses none, since a miss would make a second issue. Without
// the label it reads all that we ever opened, but nobody else's issues.
func (a *api) ourDashboards(ctx context.Context) ([]issue, error) {
	found, err := a.dashboards(ctx, a.wroteIssue, allPages, byLabel, byCreator(a.login))
	if err != nil || len(found) > 0 {
		return found, err
	}
	viewer, err := a.whoAmI(ctx)
	if err != nil || viewer == "" || strings.EqualFold(strings.TrimSuffix(viewer, "[bot]"), strings.TrimSuffix(a.login, "[bot]")) {
		return nil, err
	}
	return a.dashboards(ctx, a.wroteIssue, allPages, byCreator(viewer))
}

// lastReport is the dashboard's body for a review, which can spare two requests and may lack the permission.
func (a *api) lastReport(ctx context.Context) (string, error) {
	found, err := a.dashboards(ctx, a.wroteIssue, 1, byLabel, byCreator(a.login)+"&sort=updated")
	switch {
	case len(found) > 0:
		return found[0].Body, nil
	case isDenied(err), status(err) == http.StatusGone:
		return "", nil
	}
	return "", err
}
