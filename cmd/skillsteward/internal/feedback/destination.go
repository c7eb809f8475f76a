package feedback

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/skillsteward/skillsteward/bot"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// destination is a repository, its host's API, and the token that is meant for that host.
type destination struct{ repository, api, token string }

// environment holds gh's variables, and those that a runner sets.
type environment struct {
	ghHost, serverURL, apiURL   string
	cloudToken, enterpriseToken string
}

func readEnvironment(getenv func(string) string) environment {
	get := func(name string) string { return strings.TrimSpace(getenv(name)) }
	return environment{
		ghHost: get("GH_HOST"), serverURL: get("GITHUB_SERVER_URL"), apiURL: get("GITHUB_API_URL"),
		cloudToken:      cmp.Or(get("GH_TOKEN"), get("GITHUB_TOKEN")),
		enterpriseToken: cmp.Or(get("GH_ENTERPRISE_TOKEN"), get("GITHUB_ENTERPRISE_TOKEN")),
	}
}

// runnerHost is the host whose API GITHUB_API_URL is, or empty outside a runner.
func (e environment) runnerHost() string { return bot.HostName(cmp.Or(e.serverURL, e.apiURL)) }

// destination is the repository that --repo names, or else the skill's source. The environment never moves it to another host.
func (e environment) destination(source git.Hosted, repoFlag string) (to destination, err error) {
	repo, typedServer := source, ""
	if repoFlag != "" {
		if repo, typedServer, err = parseRepo(repoFlag); err != nil {
			return to, err
		}
		if repo.Host == "" && strings.EqualFold(repo.Owner+"/"+repo.Name, source.Owner+"/"+source.Name) {
			repo.Host = source.Host
		}
	}
	if repo.Name == "" {
		return to, lang.Errorf(
			"nothing says where this skill came from; give --repo OWNER/REPO, or --usage FILE",
			"无法确定该技能的来源；请指定 --repo OWNER/REPO 或 --usage FILE")
	}
	to.repository = repo.Owner + "/" + repo.Name
	to.api, to.token, err = e.access(bot.HostName(cmp.Or(repo.Host, e.ghHost, e.runnerHost(), bot.PublicHost)), typedServer)
	return to, err
}

// access requires that the user named the host, unless it is github.com: what a repository says about itself must not decide where a token goes.
func (e environment) access(host, typedServer string) (api, token string, err error) {
	ghHost, runnerHost, isCloud := bot.HostName(e.ghHost), e.runnerHost(), bot.IsCloudHost(host)
	token, variable := e.enterpriseToken, "GH_ENTERPRISE_TOKEN"
	if isCloud {
		token, variable = e.cloudToken, "GH_TOKEN"
	}
	// owner is another host that the token was set for.
	var owner string
	if ghHost != "" && ghHost != host && bot.IsCloudHost(ghHost) == isCloud {
		owner = ghHost
	}
	switch {
	case host == runnerHost:
		api = cmp.Or(e.apiURL, bot.APIAddress(e.serverURL))
		// A runner's own token is for its host, whatever kind that is.
		if (token == "" || owner != "") && !isCloud && (ghHost == "" || !bot.IsCloudHost(ghHost)) && e.cloudToken != "" {
			token, owner = e.cloudToken, ""
		}
	case host == ghHost && !isCloud:
		api = bot.APIAddress(e.ghHost)
	case host != ghHost && host != bot.PublicHost && typedServer == "":
		return "", "", lang.Errorf(
			"the repository is on %s, and your token goes only to a host that you name; set GH_HOST to it and %s to a token for it, or use --usage FILE",
			"该仓库位于 %s，而令牌只会发往你指定的主机；请把 GH_HOST 设为该主机、把 %s 设为它的令牌，或改用 --usage FILE", host, variable)
	case isCloud:
		api, owner = bot.APIAddress(host), cmp.Or(owner, runnerHost)
	default:
		if api = bot.APIAddress(typedServer); runnerHost != "" && !bot.IsCloudHost(runnerHost) {
			owner = cmp.Or(owner, runnerHost)
		}
	}
	switch {
	case owner != "":
		return "", "", lang.Errorf(
			"the repository is on %s, but the environment sets your token for %s; point GH_HOST, GITHUB_SERVER_URL and GITHUB_API_URL at the repository's host or unset them, or use --usage FILE",
			"该仓库位于 %s，但环境变量表明你的令牌属于 %s；请让 GH_HOST、GITHUB_SERVER_URL 和 GITHUB_API_URL 指向仓库所在的主机或取消设置，或改用 --usage FILE", host, owner)
	case token == "":
		return "", "", lang.Errorf(
			"there is no token for %s; set %s, for example to the output of `gh auth token`, or use --usage FILE",
			"缺少用于 %s 的令牌；请设置 %s（例如设为 `gh auth token` 的输出），或改用 --usage FILE", host, variable)
	}
	return api, token, nil
}

// parseRepo takes [HOST/]OWNER/REPO or a clone address. server is empty if the text names no host.
func parseRepo(text string) (repo git.Hosted, server string, err error) {
	if repo = cmp.Or(git.ParseHosted(text), git.ParseHosted("https://"+text)); repo.Name != "" {
		if address, err := url.Parse(text); err == nil && address.Scheme == "http" {
			return repo, "http://" + repo.Host, nil
		}
		return repo, repo.Host, nil
	}
	if repo = git.ParseHosted("https://" + bot.PublicHost + "/" + text); repo.Name == "" {
		// The text is not repeated, since an address may hold a password.
		return repo, "", lang.Errorf("give --repo as OWNER/REPO, HOST/OWNER/REPO or a URL", "请以 OWNER/REPO、HOST/OWNER/REPO 或 URL 的形式指定 --repo")
	}
	repo.Host = ""
	return repo, "", nil
}
