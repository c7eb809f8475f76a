package action

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/bot"
	"github.com/skillsteward/skillsteward/internal/lang"
)

const (
	onPullRequest = "pull_request"
	onMergeGroup  = "merge_group"
	onPush        = "push"
	onSchedule    = "schedule"
	onDispatch    = "workflow_dispatch"
)

// event is the little that we need of a payload. go-github's type fails on a
// repository with a multi-select custom property.
type event struct {
	name string

	PullRequest struct {
		Number int  `json:"number"`
		Base   side `json:"base"`
		Head   side `json:"head"`
	} `json:"pull_request"`
	MergeGroup struct {
		BaseRef string `json:"base_ref"`
		HeadSHA string `json:"head_sha"`
	} `json:"merge_group"`

	// Before comes with a push, to a pull request too.
	Before     string `json:"before"`
	After      string `json:"after"`
	Ref        string `json:"ref"`
	Forced     bool   `json:"forced"`
	Repository struct {
		DefaultBranch string `json:"default_branch"`
	} `json:"repository"`
}

type side struct {
	Ref  string `json:"ref"`
	SHA  string `json:"sha"`
	Repo struct {
		FullName string `json:"full_name"`
	} `json:"repo"` // null once a fork is deleted
}

func (r *runner) event() (e event, err error) {
	e.name = r.Getenv("GITHUB_EVENT_NAME")
	if !slices.Contains([]string{onPullRequest, "pull_request_target", onMergeGroup, onPush, onSchedule, onDispatch}, e.name) {
		return e, lang.Errorf(
			"the event %q has no change to review; run this step `on: pull_request`, `pull_request_target`, `merge_group` or `push`, or for the needs-attention report on `schedule` or `workflow_dispatch`",
			"事件 %q 没有可评审的改动；请在 `on: pull_request`、`pull_request_target`、`merge_group` 或 `push` 下运行此步骤；如需关注报告，请使用 `schedule` 或 `workflow_dispatch`", e.name)
	}
	data, err := os.ReadFile(r.Getenv("GITHUB_EVENT_PATH"))
	if err == nil {
		err = json.Unmarshal(data, &e)
	}
	if err != nil {
		return e, lang.Errorf(
			"GITHUB_EVENT_PATH must name the event's JSON file: %v",
			"GITHUB_EVENT_PATH 必须指向事件的 JSON 文件：%v", err)
	}
	return e, nil
}

// isNull recognises the id that stands for no commit.
func isNull(id string) bool { return id != "" && strings.Trim(id, "0") == "" }

func (e event) nothingToReview() lang.Text {
	switch {
	case e.name == onPush && isNull(e.After):
		return lang.T("nothing to review: the push deleted a branch or tag", "没有可评审的内容：此次推送删除了分支或标签")
	case e.name == onPush && strings.HasPrefix(e.Ref, "refs/tags/"):
		return lang.T("nothing to review: a tag changes no branch", "没有可评审的内容：标签不会改动任何分支")
	}
	return lang.Text{}
}

// review takes its commits from the event. GITHUB_SHA would be a pull request's
// test merge, whose line numbers are not the head's.
func (e event) review(ctx context.Context, b *bot.Bot, repository string) (*bot.Result, error) {
	switch e.name {
	case onMergeGroup:
		// base_sha is the entry ahead in the queue, whose faults would merge along with this one.
		branch := strings.TrimPrefix(e.MergeGroup.BaseRef, "refs/heads/")
		if branch == "" {
			return nil, lang.Errorf(
				"the merge group has no base_ref; GITHUB_EVENT_PATH must name the event as GitHub sent it",
				"合并组缺少 base_ref；GITHUB_EVENT_PATH 必须指向 GitHub 发送的原始事件")
		}
		return b.ReviewCommits(ctx, bot.Commits{Repository: repository, Branch: branch, After: e.MergeGroup.HeadSHA})
	case onPush:
		commits := bot.Commits{Repository: repository, After: e.After}
		if !isNull(e.Before) {
			commits.Before = e.Before
		}
		// After a rebase, the old tip would make the branch answer for all that it took in.
		if main := e.Repository.DefaultBranch; (isNull(e.Before) || e.Forced) && e.Ref != "refs/heads/"+main {
			commits.Branch = main
		}
		return b.ReviewCommits(ctx, commits)
	}
	pull := e.PullRequest
	return b.Review(ctx, bot.PullRequest{
		Repository: repository, Number: pull.Number, BaseBranch: pull.Base.Ref, HeadSHA: pull.Head.SHA, EarlierHeads: []string{e.Before},
	})
}

// hasForkToken reports whether GitHub has made the token read-only.
func (e event) hasForkToken() bool {
	return e.name == onPullRequest && e.PullRequest.Head.Repo.FullName != e.PullRequest.Base.Repo.FullName
}
