package feedback

import (
	"cmp"
	"context"
	"os"
	"strings"
	"time"

	"github.com/skillsteward/skillsteward/bot"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/githubhost"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/usage"
)

// Post comments on the dashboard issue of repo, or if that is empty of the copy's source, and returns the comment's address.
func (used Copy) Post(ctx context.Context, repo string, event usage.Event) (address string, err error) {
	if repo != "" {
		if used.source, err = parseRepo(repo); err != nil {
			return "", MistakeError{err}
		}
	}
	poster, err := posterFor(used.source, os.Getenv)
	if err != nil {
		return "", MistakeError{err}
	}
	ctx, stop := context.WithTimeout(ctx, 2*time.Minute)
	defer stop()
	return poster.PostFeedback(ctx, used.source.Owner+"/"+used.source.Name, usage.Comment(event))
}

// parseRepo takes OWNER/REPO, which names no host, or a clone address.
func parseRepo(text string) (git.Hosted, error) {
	repo := cmp.Or(git.ParseHosted(text), git.ParseHosted("https://"+githubhost.Public+"/"+text))
	if repo.Name == "" {
		// The text is not repeated, since an address may hold a password.
		return repo, lang.Errorf("give --repo as OWNER/REPO", "请以 OWNER/REPO 的形式指定 --repo")
	}
	return repo, nil
}

// posterFor takes the host from the environment alone. What a repository says
// about itself must not decide where the user's token goes.
func posterFor(repo git.Hosted, getenv func(string) string) (*bot.Bot, error) {
	if repo.Name == "" {
		return nil, lang.Errorf(
			"nothing says where the feedback should go; give --repo OWNER/REPO, or --usage FILE",
			"无法确定反馈应发往何处；请指定 --repo OWNER/REPO 或 --usage FILE")
	}
	api, server := getenv("GITHUB_API_URL"), cmp.Or(getenv("GH_HOST"), getenv("GITHUB_SERVER_URL"))
	if api == "" && server == "" && !strings.EqualFold(repo.Host, githubhost.Public) {
		return nil, lang.Errorf(
			"the repository is on %s, and your token goes only to a host that you name; set GH_HOST or GITHUB_API_URL, give --repo OWNER/REPO for github.com, or use --usage FILE",
			"该仓库位于 %s，而令牌只会发往你指定的主机；请设置 GH_HOST 或 GITHUB_API_URL，或用 --repo OWNER/REPO 指定 github.com 上的仓库，或改用 --usage FILE", repo.Host)
	}
	token := strings.TrimSpace(cmp.Or(getenv("GH_TOKEN"), getenv("GITHUB_TOKEN")))
	if token == "" {
		return nil, lang.Errorf(
			"there is no token; set GH_TOKEN, for example to the output of `gh auth token`, or use --usage FILE",
			"缺少令牌；请设置 GH_TOKEN（例如设为 `gh auth token` 的输出），或改用 --usage FILE")
	}
	api = cmp.Or(api, githubhost.API(cmp.Or(server, githubhost.Public)))
	return &bot.Bot{
		// Nothing is fetched with git, so the server's own address is not needed.
		APIURL: api, ServerURL: api, LongestWait: 10 * time.Second,
		Token: func(context.Context) (string, error) { return token, nil },
	}, nil
}
