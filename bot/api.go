package bot

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// api is GitHub's API as it concerns one repository, for one goroutine.
type api struct {
	client    *github.Client
	transport *retrying
	// repository is OWNER/REPO.
	repository, owner, repo string
	login, graphQLURL       string
	// viewer is whose token it is, once that has been asked.
	viewer *string
}

var repositoryName = regexp.MustCompile(`^[\w-][\w.-]*/\.*[\w-][\w.-]*$`)

func (b *Bot) connect(repository string) (*api, error) {
	if !repositoryName.MatchString(repository) {
		return nil, lang.Errorf("%q is not a repository's name of the form OWNER/REPO", "%q 不是 OWNER/REPO 形式的仓库名", repository)
	}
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
	origins := []string{origin(base)}
	if b.GraphQLURL != "" {
		graphQL, err := parseAddress(b.GraphQLURL)
		if err != nil {
			return nil, err
		}
		origins = append(origins, origin(graphQL))
	}
	wire := timed{b.patience().requestTime, b.Transport}
	if wire.next == nil {
		wire.next = http.DefaultTransport
	}
	transport := &retrying{patience: b.patience(), next: &authorized{token: b.Token, origins: origins, next: wire}}
	client := github.NewClient(&http.Client{Transport: transport, CheckRedirect: checkRedirect})
	// WithEnterpriseURLs would add a path of its own.
	client.BaseURL = base
	client.UserAgent = "skillsteward"
	owner, repo, _ := strings.Cut(repository, "/")
	return &api{
		client: client, transport: transport, repository: repository, owner: owner, repo: repo,
		login: b.Login, graphQLURL: b.GraphQLURL,
	}, nil
}

func (b *Bot) patience() patience {
	return patience{cmp.Or(b.LongestWait, 2*time.Minute), cmp.Or(b.RequestTime, 30*time.Second)}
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
	if to := origin(request.URL); !slices.Contains(a.origins, to) {
		return nil, unsent(request, lang.Errorf("refused a redirect to another host, %s", "已拒绝重定向到其他主机 %s", to))
	}
	token, err := a.token(request.Context())
	if err != nil {
		return nil, unsent(request, tokenError{err})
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

// everyPage reads a list to its end, and keeps the items that are wanted.
func everyPage[Item any](wanted func(Item) bool, page func(github.ListOptions) ([]Item, *github.Response, error)) ([]Item, error) {
	var kept []Item
	for options := (github.ListOptions{PerPage: 100}); ; {
		items, response, err := page(options)
		if err != nil {
			return nil, err
		}
		kept = append(kept, slices.DeleteFunc(items, func(item Item) bool { return !wanted(item) })...)
		if response.NextPage <= options.Page {
			return kept, nil
		}
		options.Page = response.NextPage
	}
}
