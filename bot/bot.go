// Package bot reviews a change on GitHub: it fetches the commits, has
// package report compare them, and publishes the outcome.
package bot

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/models"
	"github.com/skillsteward/skillsteward/report"
)

// Bot is what differs between the Action and the App. It holds no state.
type Bot struct {
	// ServerURL and APIURL are GitHub's addresses, as in GITHUB_SERVER_URL and
	// GITHUB_API_URL. Neither has a default.
	ServerURL, APIURL string
	// Token is asked before each request. What it returns goes only to GitHub's
	// own addresses.
	Token func(context.Context) (string, error)
	// Transport carries API requests and must add no credentials itself. Nil
	// means [http.DefaultTransport].
	Transport http.RoundTripper
	// MaxWait is the longest pause before a retry; zero means two minutes. For a
	// rate limit that lasts longer, see [Result.Retry].
	MaxWait time.Duration
	// RequestTimeout bounds one attempt at an API request; zero means 30 seconds.
	RequestTimeout time.Duration

	// Login is the author of the bot's comments, such as "github-actions[bot]".
	Login string
	// GraphQLURL, if set, is where to ask whose token it is, for a token that may
	// not be Login's. That account's comments then count as the bot's too.
	GraphQLURL string

	// GitDir keeps git objects between reviews of one repository, for one review
	// at a time. Delete it after a crash. If it is empty, each review uses a
	// temporary folder.
	GitDir string

	// Locale and FailOn override the repository's configuration.
	Locale, FailOn string
	// Embedder, if set, helps to compare skills across languages.
	Embedder models.Embedder
	// Judge, if set, decides the trigger tests.
	Judge models.Judge
	// MoreURL is where readers find what does not fit in a comment, if anywhere.
	MoreURL string
	// Without are the outputs that the bot leaves alone.
	Without Outputs
	// QuietWithoutSkills publishes nothing, not even a check run, and fetches no
	// file, if no path on either side of a change could be a skill.
	QuietWithoutSkills bool
}

// Outputs is a choice among the things that a review publishes.
type Outputs struct {
	CheckRun, Annotations, Comment, Suggestions, Label, Approval bool
	// Issue is the dashboard of [Bot.Report]. Without it, its comments are not read either.
	Issue bool
}

// PullRequest names what to review.
type PullRequest struct {
	Repository string // OWNER/REPO that it would merge into
	Number     int
	// BaseBranch is a name, not a commit, since the base.sha of an event can lag
	// behind the branch.
	BaseBranch string
	HeadSHA    string
	// EarlierHeads are commits on which a review that crashed may have left its
	// check run open. Each costs a request.
	EarlierHeads []string
}

// Commits names a change that is no pull request: a push or a merge group.
type Commits struct {
	Repository string // OWNER/REPO
	// Before is compared with After as it is. If it is empty or the server has
	// dropped it, every skill counts as added.
	Before, After string
	// Branch, if set, takes the place of Before: After is judged as if it were
	// to be merged into that branch.
	Branch string
}

// Result is a review and what became of it.
type Result struct {
	// Review is never nil. If the work failed, its verdict is incomplete.
	Review *report.Review
	// Cause is why the review could not be made at all, or nil.
	Cause error
	// Summary is the review's Markdown, with the room that a job summary has.
	Summary string
	// Unannotated are the new findings in the head's files that did not reach the
	// check run, worst first.
	Unannotated []checks.Finding
	// Unpublished has an error for each output that failed. None changes the verdict.
	Unpublished []error
	// Quiet is set if [Bot.QuietWithoutSkills] applied.
	Quiet bool

	// interrupted is set if the caller cancelled, so that outputs were left out.
	interrupted error
	// serviceErr is why the history, a source or the other pull requests could not be read, if they could not.
	serviceErr error
}

// Review reviews a pull request and publishes the outcome. The error is only
// for a Bot or PullRequest that is not filled in properly; every later failure
// is in the Result. The check run, whose external id is the pull request's
// number, is ended even if ctx is cancelled.
func (b *Bot) Review(ctx context.Context, pr PullRequest) (*Result, error) {
	api, err := b.connect(pr.Repository)
	if err != nil {
		return nil, err
	}
	if pr.Number < 1 || pr.BaseBranch == "" || !git.IsObjectID(pr.HeadSHA) {
		return nil, lang.Errorf(
			"pull request %d of %q cannot be reviewed: it needs a number, a base branch and the id of its head commit",
			"无法评审拉取请求 %d（仓库 %q）：需要编号、目标分支和头部提交的 ID", pr.Number, pr.Repository)
	}
	j := job{
		bot: b, api: api, thread: &thread{api: api, pr: pr}, source: pr.states,
		run:     checkRun{api: api, head: pr.HeadSHA, externalID: strconv.Itoa(pr.Number)},
		earlier: slices.DeleteFunc(slices.Clone(pr.EarlierHeads), func(id string) bool { return id == pr.HeadSHA || !git.IsObjectID(id) }),
	}
	return j.do(ctx), nil
}

// ReviewCommits is [Bot.Review] for a change that has no conversation. It
// publishes only a check run, whose external id is "commits".
func (b *Bot) ReviewCommits(ctx context.Context, c Commits) (*Result, error) {
	api, err := b.connect(c.Repository)
	if err != nil {
		return nil, err
	}
	if !git.IsObjectID(c.After) || c.Before != "" && !git.IsObjectID(c.Before) {
		return nil, lang.Errorf(
			"the change from %q to %q cannot be reviewed: it needs the full ids of its commits",
			"无法评审从 %q 到 %q 的改动：需要完整的提交 ID", c.Before, c.After)
	}
	j := job{bot: b, api: api, source: c.states, run: checkRun{api: api, head: c.After, externalID: "commits"}}
	return j.do(ctx), nil
}
