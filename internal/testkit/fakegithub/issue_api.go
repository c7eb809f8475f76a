package fakegithub

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"
)

// threadJSON is what issues and pull requests have in common.
type threadJSON struct {
	ID        int64     `json:"id"`
	Number    int       `json:"number"`
	State     string    `json:"state"`
	Title     string    `json:"title"`
	Body      string    `json:"body"`
	User      User      `json:"user"`
	Labels    []label   `json:"labels"`
	Comments  int       `json:"comments"`
	HTMLURL   string    `json:"html_url"`
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
}

type issueJSON struct {
	threadJSON
	Association string       `json:"author_association"`
	PullRequest pullLinkJSON `json:"pull_request,omitzero"`
}

type pullLinkJSON struct {
	HTMLURL string `json:"html_url"`
}

// issueInput is the body of a create or an update. Fields that it leaves out keep
// their values, because it is decoded over the issue's own.
type issueInput struct {
	Title  string   `json:"title"`
	Body   string   `json:"body"`
	State  string   `json:"state"`
	Labels []string `json:"labels"`
}

func (i *Issue) threadJSON() threadJSON {
	return threadJSON{
		ID: i.id, Number: i.Number, State: i.state, Title: i.title, Body: i.body, User: i.Author,
		Labels: append([]label{}, i.labels...), Comments: len(i.comments), HTMLURL: i.URL,
		CreatedAt: i.created, UpdatedAt: i.updated,
	}
}

func (i *Issue) json() issueJSON {
	out := issueJSON{threadJSON: i.threadJSON(), Association: "NONE"}
	if strings.EqualFold(i.Author.Login, i.repo.Owner) {
		out.Association = "OWNER"
	}
	if i.pull != nil {
		out.PullRequest.HTMLURL = i.URL
	}
	return out
}

func getIssue(c *call) response {
	if c.issue.pull == nil && c.repo.settings.IssuesDisabled {
		return issuesDisabled()
	}
	return ok(c.issue.json())
}

func listIssues(c *call) response {
	var issues []issueJSON
	for _, issue := range c.threads() {
		hidden := issue.pull == nil && c.repo.settings.IssuesDisabled
		if !hidden && c.matches("creator", issue.Author.Login) && c.since(issue.updated) && issue.hasLabels(c.Query.Get("labels")) {
			issues = append(issues, issue.json())
		}
	}
	return list(c, issues)
}

func createIssue(c *call) response {
	if c.repo.settings.IssuesDisabled {
		return issuesDisabled()
	}
	in := issueInput{State: stateOpen}
	if err := cmp.Or(c.decode(&in), in.validate()); err != nil {
		return invalid(err)
	}
	issue := c.repo.addIssue(c.user, in.Title, in.Body)
	issue.addLabels(in.Labels)
	return created(issue.json())
}

func updateIssue(c *call) response {
	issue := c.issue
	if issue.pull == nil && c.repo.settings.IssuesDisabled {
		return issuesDisabled()
	}
	in := issueInput{Title: issue.title, Body: issue.body, State: issue.state}
	if err := cmp.Or(c.decode(&in), in.validate()); err != nil {
		return invalid(err)
	}
	if !c.mayUseLabels(in.Labels) {
		return labelCreationForbidden()
	}
	issue.title, issue.body = in.Title, in.Body
	issue.setState(in.State)
	if in.Labels != nil {
		issue.labels = nil // a list replaces them all, people's too
		issue.addLabels(in.Labels)
	}
	return ok(issue.json())
}

func (in *issueInput) validate() error {
	return errors.Join(
		required("title", in.Title),
		atMostChars("title", in.Title, maxTitleChars),
		atMostChars("body", in.Body, maxBodyChars),
		oneOf("state", in.State, stateOpen, stateClosed),
		validateLabels(nil, in.Labels),
	)
}

func issuesDisabled() response {
	return failure(http.StatusGone, "Issues has been disabled in this repository.")
}

// threads returns the issues and pull requests in the state and order asked for:
// by default the open ones, newest first.
func (c *call) threads() []*Issue {
	state := cmp.Or(c.Query.Get("state"), stateOpen)
	issues := slices.DeleteFunc(slices.Clone(c.repo.issues), func(i *Issue) bool { return state != "all" && i.state != state })
	if c.Query.Get("sort") == "updated" {
		slices.SortStableFunc(issues, func(a, b *Issue) int { return a.updated.Compare(b.updated) })
	}
	if c.Query.Get("direction") != "asc" {
		slices.Reverse(issues)
	}
	return issues
}

// since reports whether a time passes the request's "since" filter, if any.
func (c *call) since(updated time.Time) bool {
	since, err := time.Parse(time.RFC3339, c.Query.Get("since"))
	return err != nil || !updated.Before(since)
}

func (i *Issue) hasLabels(commaSeparated string) bool {
	for name := range strings.SplitSeq(commaSeparated, ",") {
		if name != "" && indexLabel(i.labels, name) < 0 {
			return false
		}
	}
	return true
}
