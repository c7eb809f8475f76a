// Package hub is the one client of GitHub's API. It sends credentials only to GitHub's
// hosts, retries by GitHub's rules, and classifies failures.
package hub

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Access is how to reach GitHub's API.
type Access struct {
	// APIURL and GraphQLURL, which may be empty, name the only hosts that requests go to.
	APIURL, GraphQLURL string
	// Token is nil if Transport authenticates, or if no credentials are needed.
	Token func(context.Context) (string, error)
	// Transport defaults to [http.DefaultTransport].
	Transport http.RoundTripper
	RetryPolicy
}

// Repo is GitHub's API as it concerns one repository, for one goroutine.
type Repo struct {
	Client *github.Client
	// FullName is Owner/Name.
	FullName, Owner, Name string
	transport             *retryTransport
}

// Pauses counts the waits between retries. What was read before a wait may be out of date.
func (a *Repo) Pauses() int { return a.transport.pauses }

var repositoryName = lazy.Regexp(`^[\w-][\w.-]*/\.*[\w-][\w.-]*$`)

// Connect makes no request yet. Its client follows the redirects of a renamed repository.
func (access Access) Connect(repository string) (*Repo, error) {
	if !repositoryName.MatchString(repository) {
		return nil, lang.Errorf("%q is not a repository's name of the form OWNER/REPO", "%q 不是 OWNER/REPO 形式的仓库名", repository)
	}
	if access.Token == nil {
		return nil, lang.Errorf("the bot has no token; set its Token", "机器人没有令牌；请设置其 Token")
	}
	client, transport, err := access.newClient(checkRedirect)
	if err != nil {
		return nil, err
	}
	owner, repo, _ := strings.Cut(repository, "/")
	return &Repo{Client: client, transport: transport, FullName: repository, Owner: owner, Name: repo}, nil
}

// Client is for requests that concern no one repository, from one goroutine. It follows no redirect.
func (access Access) Client() (*github.Client, error) {
	client, _, err := access.newClient(noRedirect)
	return client, err
}

func (access Access) newClient(redirect func(*http.Request, []*http.Request) error) (*github.Client, *retryTransport, error) {
	base, err := ParseAddress(strings.TrimSuffix(access.APIURL, "/") + "/")
	if err != nil {
		return nil, nil, err
	}
	origins := []string{origin(base)}
	if access.GraphQLURL != "" {
		graphQL, err := ParseAddress(access.GraphQLURL)
		if err != nil {
			return nil, nil, err
		}
		origins = append(origins, origin(graphQL))
	}
	buffered := timeoutTransport{cmp.Or(access.RequestTimeout, 30*time.Second), access.Transport}
	if buffered.next == nil {
		buffered.next = http.DefaultTransport
	}
	transport := &retryTransport{RetryPolicy: access.RetryPolicy, next: &authTransport{token: access.Token, origins: origins, next: buffered}}
	client := github.NewClient(&http.Client{Transport: transport, CheckRedirect: redirect})
	// WithEnterpriseURLs would add a path of its own.
	client.BaseURL = base
	client.UserAgent = "skillsteward"
	return client, transport, nil
}

// ParseAddress accepts an address of GitHub.
func ParseAddress(address string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" || u.User != nil {
		return nil, lang.Errorf(
			"GitHub's server and API addresses must be http or https URLs without credentials",
			"GitHub 的服务器地址和 API 地址必须是不含凭据的 http 或 https URL")
	}
	return u, nil
}

func origin(u *url.URL) string { return u.Scheme + "://" + strings.ToLower(u.Host) }

// authTransport adds the token, and refuses to talk to anyone but GitHub.
// go-github's own WithAuthToken gives it to whichever host a redirect names.
type authTransport struct {
	token   func(context.Context) (string, error)
	origins []string
	next    http.RoundTripper
}

func (a *authTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if to := origin(request.URL); !slices.Contains(a.origins, to) {
		return nil, closeBody(request, lang.Errorf("refused a redirect to another host, %s; check GITHUB_API_URL", "已拒绝重定向到其他主机 %s；请检查 GITHUB_API_URL", to))
	}
	if a.token == nil {
		return a.next.RoundTrip(request)
	}
	token, err := a.token(request.Context())
	if err != nil {
		return nil, closeBody(request, TokenError{err})
	}
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+token)
	return a.next.RoundTrip(request)
}

func noRedirect(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// checkRedirect stops a 301 from turning a write into a GET that looks like success.
func checkRedirect(request *http.Request, via []*http.Request) error {
	const maxRedirects = 5
	if request.Method != via[0].Method || len(via) > maxRedirects {
		return lang.Errorf(
			"GitHub redirected the request; the repository may have been renamed or moved, so use its new name",
			"GitHub 重定向了该请求；仓库可能已改名或迁移，请使用新名称")
	}
	return nil
}
