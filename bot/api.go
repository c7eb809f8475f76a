package bot

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/skillsteward/skillsteward/internal/lang"
)

const requestTime = 30 * time.Second

// api is GitHub's API as it concerns one pull request.
type api struct {
	client      *github.Client
	pr          PullRequest
	owner, repo string
	login       string
	graphQLURL  string
}

func (b *Bot) connect(pr PullRequest) (*api, error) {
	if b.Token == nil {
		return nil, lang.Errorf("the bot has no token", "机器人没有令牌")
	}
	if _, err := parseAddress(b.ServerURL); err != nil {
		return nil, err
	}
	base, err := parseAddress(strings.TrimSuffix(b.APIURL, "/") + "/")
	if err != nil {
		return nil, err
	}
	transport := &authorized{token: b.Token, origins: []string{origin(base)}, next: b.Transport}
	if transport.next == nil {
		transport.next = http.DefaultTransport
	}
	if b.GraphQLURL != "" {
		graphQL, err := parseAddress(b.GraphQLURL)
		if err != nil {
			return nil, err
		}
		transport.origins = append(transport.origins, origin(graphQL))
	}
	client := github.NewClient(&http.Client{Transport: transport, CheckRedirect: checkRedirect, Timeout: requestTime})
	// WithEnterpriseURLs would add a path of its own.
	client.BaseURL = base
	client.UserAgent = "skillsteward"
	owner, repo, _ := strings.Cut(pr.Repository, "/")
	return &api{client: client, pr: pr, owner: owner, repo: repo, login: b.Login, graphQLURL: b.GraphQLURL}, nil
}

func parseAddress(address string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" || u.User != nil {
		return nil, lang.Errorf(
			"GitHub's server and API addresses must be http or https URLs without credentials",
			"GitHub 的服务器地址和 API 地址必须是不含凭据的 http 或 https URL")
	}
	return u, nil
}

func origin(u *url.URL) string { return u.Scheme + "://" + strings.ToLower(u.Host) }

// authorized adds the token, and refuses to talk to anyone but GitHub.
// go-github's own WithAuthToken gives it to whichever host a redirect names.
type authorized struct {
	token   func(context.Context) (string, error)
	origins []string
	next    http.RoundTripper
}

func (a *authorized) RoundTrip(request *http.Request) (*http.Response, error) {
	token, err := a.token(request.Context())
	if to := origin(request.URL); !slices.Contains(a.origins, to) {
		err = lang.Errorf("refused a redirect to another host, %s", "已拒绝重定向到其他主机 %s", to)
	}
	if err != nil {
		if request.Body != nil {
			_ = request.Body.Close() // A RoundTripper must, even when it sends nothing.
		}
		return nil, err
	}
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+token)
	return a.next.RoundTrip(request)
}

// checkRedirect stops a 301 from turning a write into a GET that looks like success.
func checkRedirect(request *http.Request, via []*http.Request) error {
	const most = 5
	if request.Method != via[0].Method || len(via) > most {
		return lang.Errorf(
			"GitHub redirected the request; the repository may have been renamed or moved",
			"GitHub 重定向了该请求；仓库可能已改名或迁移")
	}
	return nil
}

// call decodes a reply into a struct of our own. go-github's repository type,
// which a pull request contains, fails on a multi-select custom property.
func call[Reply any](ctx context.Context, a *api, method, address string, body any) (reply Reply, err error) {
	request, err := a.client.NewRequest(method, address, body)
	if err == nil {
		_, err = a.client.Do(ctx, request, &reply)
	}
	return reply, err
}

// isCurrent reports whether the pull request is still the one that was reviewed.
func (a *api) isCurrent(ctx context.Context) (bool, error) {
	type side struct {
		Ref string `json:"ref"`
		SHA string `json:"sha"`
	}
	now, err := call[struct {
		State string `json:"state"`
		Base  side   `json:"base"`
		Head  side   `json:"head"`
	}](ctx, a, http.MethodGet, fmt.Sprintf("repos/%s/pulls/%d", a.pr.Repository, a.pr.Number), nil)
	return now.State != "closed" && now.Head.SHA == a.pr.HeadSHA && now.Base.Ref == a.pr.BaseBranch, err
}

// status is the HTTP status behind an error. It is 0 for a failed connection,
// and for a rate limit, which go-github gives other types.
func status(err error) int {
	var refusal *github.ErrorResponse
	if errors.As(err, &refusal) && refusal.Response != nil {
		return refusal.Response.StatusCode
	}
	return 0
}

// unpublished explains the loss of one output.
func unpublished(output lang.Text, permission string, err error) error {
	switch {
	case err == nil:
		return nil
	case status(err) == http.StatusForbidden:
		return lang.Errorf(
			"could not publish %s: the token needs `%s` (%v)",
			"未能发布%s：令牌需要 `%s` 权限（%v）", output, permission, err)
	}
	return lang.Errorf("could not publish %s: %v", "未能发布%s：%v", output, err)
}
