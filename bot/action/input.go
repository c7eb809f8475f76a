package action

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/bot"
	"github.com/skillsteward/skillsteward/internal/embed"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// bot is configured from the inputs and the runner's variables.
func (r *runner) bot() (*bot.Bot, error) {
	// GitHub's addresses get no default, lest a token for one host go to another.
	for _, name := range []string{"GITHUB_EVENT_NAME", "GITHUB_EVENT_PATH", "GITHUB_REPOSITORY", "GITHUB_SERVER_URL", "GITHUB_API_URL"} {
		if r.Getenv(name) == "" {
			return nil, lang.Errorf(
				"%s is not set, so this is not a GitHub Actions job; elsewhere, use `skillsteward review --base REV`",
				"未设置 %s，当前不在 GitHub Actions 作业中；在其他环境请使用 `skillsteward review --base REV`", name)
		}
	}
	token := r.GetInput("token")
	if token == "" {
		return nil, lang.Errorf(
			"there is no token; leave out the `token` input to use the workflow's own, or set INPUT_TOKEN when running `skillsteward action` yourself",
			"缺少令牌；省略 `token` 输入即可使用工作流自带的令牌，直接运行 `skillsteward action` 时请设置 INPUT_TOKEN")
	}
	locale, err := r.choice("locale", lang.English, lang.Chinese)
	if err != nil {
		return nil, err
	}
	failOn, err := r.choice("fail-on", "error", "warning", "notice", "never")
	if err != nil {
		return nil, err
	}
	b := &bot.Bot{
		ServerURL:  r.Getenv("GITHUB_SERVER_URL"),
		APIURL:     r.Getenv("GITHUB_API_URL"),
		GraphQLURL: r.Getenv("GITHUB_GRAPHQL_URL"),
		Token:      func(context.Context) (string, error) { return token, nil },
		Login:      "github-actions[bot]",
		Locale:     locale,
		FailOn:     failOn,
		Embedder:   embed.FromEnvironment(r.Getenv),
	}
	if run := r.Getenv("GITHUB_RUN_ID"); run != "" {
		b.MoreURL = strings.TrimSuffix(b.ServerURL, "/") + "/" + r.Getenv("GITHUB_REPOSITORY") + "/actions/runs/" + run
	}
	return b, nil
}

// choice reads an optional input. Its variable has underscores, since some
// shells drop names with hyphens.
func (r *runner) choice(input string, allowed ...string) (string, error) {
	value := r.GetInput(strings.ReplaceAll(input, "-", "_"))
	if value != "" && !slices.Contains(allowed, value) {
		return "", lang.Errorf(
			"the input `%s` is %q; use one of %s, or leave it out to follow .skillsteward.yml",
			"输入 `%s` 的值是 %q；请使用 %s 之一，或省略它以遵循 .skillsteward.yml", input, value, strings.Join(allowed, ", "))
	}
	return value, nil
}

// event is the little that we need of a payload. go-github's type fails on a
// repository with a multi-select custom property.
type event struct {
	PullRequest struct {
		Number int  `json:"number"`
		Base   side `json:"base"`
		Head   side `json:"head"`
	} `json:"pull_request"`
}

type side struct {
	Ref  string `json:"ref"`
	SHA  string `json:"sha"`
	Repo struct {
		FullName string `json:"full_name"`
	} `json:"repo"` // null once a fork is deleted
}

// pullRequest comes from the event. GITHUB_SHA would be the test merge, whose
// line numbers are not the head's.
func (r *runner) pullRequest() (pr bot.PullRequest, fromFork bool, err error) {
	if name := r.Getenv("GITHUB_EVENT_NAME"); name != "pull_request" && name != "pull_request_target" {
		return pr, false, lang.Errorf(
			"the event %q has no pull request to review; run this step `on: pull_request`",
			"事件 %q 没有可评审的拉取请求；请在 `on: pull_request` 下运行此步骤", name)
	}
	var e event
	data, err := os.ReadFile(r.Getenv("GITHUB_EVENT_PATH"))
	if err == nil {
		err = json.Unmarshal(data, &e)
	}
	if err != nil {
		return pr, false, lang.Errorf(
			"GITHUB_EVENT_PATH must name the event's JSON file: %v",
			"GITHUB_EVENT_PATH 必须指向事件的 JSON 文件：%v", err)
	}
	pull := e.PullRequest
	pr = bot.PullRequest{Repository: r.Getenv("GITHUB_REPOSITORY"), Number: pull.Number, BaseBranch: pull.Base.Ref, HeadSHA: pull.Head.SHA}
	return pr, pull.Head.Repo.FullName != pull.Base.Repo.FullName, nil
}
