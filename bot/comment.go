package bot

import (
	"context"
	"net/http"
	"strings"

	"github.com/google/go-github/v60/github"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// marker opens the summary comment. Changing it would orphan every existing one.
const marker = "<!-- skillsteward:review -->\n"

// publishSummary brings our comment up to date. If there is none, it makes one
// only when told to.
func (a *api) publishSummary(ctx context.Context, summary string, create bool) (err error) {
	defer func() { err = unpublished(lang.T("the comment", "评论"), "pull-requests: write", err) }()

	// GitHub trims a body, and a rerun must find it equal.
	body := strings.TrimSpace(marker + summary)
	ours, err := a.findComment(ctx)
	if err != nil || ours == nil && !create || strings.TrimSpace(ours.GetBody()) == body {
		return err
	}
	if current, err := a.isCurrent(ctx); err != nil || !current {
		return err
	}
	comment := &github.IssueComment{Body: &body}
	if ours == nil {
		_, _, err = a.client.Issues.CreateComment(ctx, a.owner, a.repo, a.pr.Number, comment)
	} else {
		_, _, err = a.client.Issues.EditComment(ctx, a.owner, a.repo, ours.GetID(), comment)
	}
	return err
}

// findComment returns our oldest comment, or nil. Anyone can paste the marker,
// so the author has to match too.
func (a *api) findComment(ctx context.Context) (*github.IssueComment, error) {
	marked, err := a.markedComments(ctx)
	if err != nil || len(marked) == 0 {
		return nil, err
	}
	if ours := firstBy(a.login, marked); ours != nil {
		return ours, nil
	}
	owner, err := a.tokenOwner(ctx)
	return firstBy(owner, marked), err
}

func (a *api) markedComments(ctx context.Context) ([]*github.IssueComment, error) {
	var marked []*github.IssueComment
	options := &github.IssueListCommentsOptions{ListOptions: github.ListOptions{PerPage: 100}}
	for {
		page, response, err := a.client.Issues.ListComments(ctx, a.owner, a.repo, a.pr.Number, options)
		if err != nil {
			return nil, err
		}
		for _, comment := range page {
			// An edit in the browser changes the line ends.
			if strings.HasPrefix(comment.GetBody(), strings.TrimSpace(marker)) {
				marked = append(marked, comment)
			}
		}
		if response.NextPage == 0 {
			return marked, nil
		}
		options.Page = response.NextPage
	}
}

func firstBy(login string, comments []*github.IssueComment) *github.IssueComment {
	for _, comment := range comments {
		if login != "" && strings.EqualFold(comment.GetUser().GetLogin(), login) {
			return comment
		}
	}
	return nil
}

// tokenOwner is empty if GitHub will not say. It uses GraphQL because GET /user
// refuses the tokens of Apps.
func (a *api) tokenOwner(ctx context.Context) (string, error) {
	if a.graphQLURL == "" {
		return "", nil
	}
	type query struct {
		Query string `json:"query"`
	}
	reply, err := call[struct {
		Data struct {
			Viewer struct {
				Login string `json:"login"`
			} `json:"viewer"`
		} `json:"data"`
	}](ctx, a, http.MethodPost, a.graphQLURL, query{"query { viewer { login } }"})
	if code := status(err); code == http.StatusForbidden || code == http.StatusNotFound {
		return "", nil
	}
	return reply.Data.Viewer.Login, err
}
