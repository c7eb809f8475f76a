// Package bot reviews a pull request on GitHub: it fetches the commits, has
// package report compare them, and publishes a check run and one comment.
package bot

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"time"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/lang"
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

	// Login is the author of the bot's comments, such as "github-actions[bot]".
	Login string
	// GraphQLURL, if set, is where to ask whose token it is, for a token that may
	// not be Login's. That account's comments then count as the bot's too.
	GraphQLURL string

	// GitDir keeps git objects between reviews of one repository, for one review
	// at a time. If it is empty, each review uses a temporary folder.
	GitDir string

	// Locale and FailOn override the repository's configuration.
	Locale, FailOn string
	// Embedder, if set, helps to compare skills across languages.
	Embedder checks.Embedder
	// MoreURL is where readers find what does not fit in a comment, if anywhere.
	MoreURL string
}

// PullRequest names what to review.
type PullRequest struct {
	Repository string // OWNER/REPO that it would merge into
	Number     int
	// BaseBranch is a name, not a commit, since the base.sha of an event can lag
	// behind the branch.
	BaseBranch string
	HeadSHA    string
}

// Result is a review and what became of it.
type Result struct {
	// Review is never nil. If the work failed, its verdict is incomplete.
	Review *report.Review
	// Cause is why the review could not be made at all, or nil.
	Cause error
	// Page links the review's Markdown to the commits that were compared.
	Page report.Page
	// Unannotated are the new findings in the head's files that did not reach the
	// check run, worst first.
	Unannotated []checks.Finding
	// Unpublished has an error for each output that failed. None changes the verdict.
	Unpublished []error
}

const (
	// maxBody is below GitHub's limits for comments and check runs, whether they
	// count bytes or characters.
	maxBody = 65_000
	// publishTime bounds the writes, which go on after the caller's context ends.
	publishTime = 2 * time.Minute
)

var repositoryName = regexp.MustCompile(`^[\w-][\w.-]*/\.*[\w-][\w.-]*$`)

// Review reviews a pull request and publishes the outcome. The error is only
// for a Bot or PullRequest that is not filled in properly; every later failure
// is in the Result. The check run is ended even if ctx is cancelled.
func (b *Bot) Review(ctx context.Context, pr PullRequest) (*Result, error) {
	if !repositoryName.MatchString(pr.Repository) || pr.Number < 1 || pr.BaseBranch == "" || pr.HeadSHA == "" {
		return nil, lang.Errorf(
			"pull request %d of %q cannot be reviewed: it needs an OWNER/REPO name, a number, a base branch and a head commit",
			"无法评审拉取请求 %d（仓库 %q）：需要 OWNER/REPO 形式的仓库名、编号、目标分支和头部提交", pr.Number, pr.Repository)
	}
	api, err := b.connect(pr)
	if err != nil {
		return nil, err
	}
	result := &Result{}
	run, err := api.startCheckRun(ctx)
	result.note(err)

	annotatable := b.compare(ctx, pr, result)

	cancelled := errors.Is(ctx.Err(), context.Canceled)
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), publishTime)
	defer stop()
	result.Unannotated = annotatable
	if run != nil {
		sent, err := run.finish(ctx, result.Review.Title(), result.markdown(maxBody), conclusion(result.Review, cancelled), annotatable)
		result.Unannotated = annotatable[sent:]
		result.note(err)
	}
	// A run is usually cancelled for a newer one, whose summary must stand.
	if !cancelled {
		result.note(api.publishSummary(ctx, result.markdown(maxBody-len(marker)), result.Review.WorthAComment()))
	}
	return result, nil
}

func (r *Result) note(err error) {
	if err != nil {
		r.Unpublished = append(r.Unpublished, err)
	}
}

func (r *Result) markdown(maxBytes int) string {
	page := r.Page
	page.MaxBytes = maxBytes
	return r.Review.Markdown(page)
}
