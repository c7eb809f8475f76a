package action

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/skillsteward/skillsteward/bot"
	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/models"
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
		Login:      hub.ActionsLogin,
		Locale:     locale,
		FailOn:     failOn,
		Embedder:   models.EmbedderFromEnvironment(r.Getenv),
		Judge:      models.JudgeFromEnvironment(r.Getenv),
	}
	if b.MaxWait, err = r.duration("max-wait"); err != nil {
		return nil, err
	}
	for _, output := range []struct {
		input string
		off   *bool
	}{
		{"check-run", &b.Without.CheckRun}, {"annotations", &b.Without.Annotations}, {"comment", &b.Without.Comment},
		{"suggestions", &b.Without.Suggestions}, {"label", &b.Without.Label}, {"approve", &b.Without.Approval},
		{"issue", &b.Without.Issue}, {"job-summary", &r.withoutSummary},
	} {
		if *output.off, err = r.isOff(output.input); err != nil {
			return nil, err
		}
	}
	if run := r.Getenv("GITHUB_RUN_ID"); run != "" && !r.withoutSummary {
		b.MoreURL = strings.TrimSuffix(b.ServerURL, "/") + "/" + r.Getenv("GITHUB_REPOSITORY") + "/actions/runs/" + run
	}
	return b, nil
}

// input's variable has underscores, since some shells drop names with hyphens.
func (r *runner) input(name string) string { return r.GetInput(strings.ReplaceAll(name, "-", "_")) }

// choice reads an optional input.
func (r *runner) choice(input string, allowed ...string) (string, error) {
	value := strings.ToLower(r.input(input))
	if value != "" && !slices.Contains(allowed, value) {
		return "", lang.Errorf(
			"the input `%s` is %q; use one of %s, or leave it out to follow .skillsteward.yml",
			"输入 `%s` 的值是 %q；请使用 %s 之一，或省略它以遵循 .skillsteward.yml", input, value, strings.Join(allowed, ", "))
	}
	return value, nil
}

func (r *runner) isOff(input string) (bool, error) {
	value := r.input(input)
	on, err := strconv.ParseBool(strings.ToLower(value))
	if err != nil && value != "" {
		return false, lang.Errorf("the input `%s` is %q; use true or false", "输入 `%s` 的值是 %q；请使用 true 或 false", input, value)
	}
	return !on && value != "", nil
}

func (r *runner) duration(input string) (time.Duration, error) {
	value := r.input(input)
	length, err := time.ParseDuration(value)
	if value != "" && (err != nil || length <= 0) {
		return 0, lang.Errorf(
			"the input `%s` is %q; use a length of time above zero, such as 30s or 2m",
			"输入 `%s` 的值是 %q；请使用大于零的时长，如 30s 或 2m", input, value)
	}
	return length, nil
}
