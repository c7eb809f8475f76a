package bot

import (
	"context"
	"errors"
	"time"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/checks"
)

const (
	// maxBody is below GitHub's limits for comments and check runs, whether they
	// count bytes or characters.
	maxBody = 65_000
	// maxSummary is under the 1 MiB at which a runner drops a job summary whole.
	maxSummary = 1_000_000
	// compareTimeout bounds fetching and checking, retries included.
	compareTimeout = 20 * time.Minute
	// publishTimeout bounds the writes, which go on after the caller's context ends.
	publishTimeout = 5 * time.Minute
)

// job is the state of one review, from fetching to publishing.
type job struct {
	bot *Bot
	*Result
	api *api
	// thread is nil for commits that are no pull request.
	thread  *thread
	run     checkRun
	earlier []string // commits that may have an abandoned check run
	source  source
	// begun is set once the check run was asked for, and startErr if that failed.
	begun    bool
	startErr error

	// body is the summary for the comment and the check run.
	body        string
	approvable  bool
	annotatable []checks.Finding
	suggestions []suggestion
}

func (j *job) do(ctx context.Context) *Result {
	j.Result = &Result{}
	if !j.bot.QuietWithoutSkills {
		j.begin(ctx)
	}

	comparing, stop := context.WithTimeout(ctx, compareTimeout)
	defer stop()
	j.compare(comparing)
	if errors.Is(ctx.Err(), context.Canceled) {
		j.interrupted = ctx.Err()
	}

	if j.Quiet {
		j.addError(j.endAbandoned(ctx))
		return j.Result
	}
	if (!j.begun || hub.IsTransient(j.startErr)) && j.interrupted == nil {
		j.begin(ctx)
	}
	j.addError(j.startErr)
	j.publish(ctx)
	return j.Result
}

// detach lets writes finish: cancelling one could leave a check run whose id we never learn.
func detach(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), publishTimeout)
}

func (j *job) begin(ctx context.Context) {
	if j.begun = true; j.bot.Without.CheckRun {
		return
	}
	ctx, stop := detach(ctx)
	defer stop()
	failed := j.endAbandoned(ctx)
	if j.startErr = j.run.start(ctx); j.startErr == nil {
		j.addError(failed)
	}
}

func (j *job) endAbandoned(ctx context.Context) (failed error) {
	for _, commit := range append([]string{j.run.head}, j.earlier...) {
		if failed == nil && !j.bot.Without.CheckRun {
			failed = j.run.endAbandoned(ctx, commit, j.bot.Locale)
		}
	}
	return failed
}

// publish removes an outdated approval or label before the check can turn green. Suggestions go last, since GitHub is likeliest
// to refuse them.
func (j *job) publish(ctx context.Context) {
	ctx, stop := detach(ctx)
	defer stop()
	t, review, without := j.thread, j.Review, j.bot.Without
	// A run is usually cancelled for a newer one, so it adds nothing to the conversation.
	adding := t != nil && j.interrupted == nil
	step := func(wanted bool, work func() error) {
		if wanted {
			j.addError(catchPanic(work))
		}
	}
	step(t != nil && !without.Approval && !j.approvable, func() error { return t.dismissApprovals(ctx, j.Result) })
	step(t != nil && !without.Label && (adding || !review.IsMetadataOnly()), func() error { return t.setLabel(ctx, review.IsMetadataOnly()) })

	if !without.Annotations {
		j.Unannotated = j.annotatable
	}
	step(j.run.id != 0, func() error {
		sent, err := j.run.finish(ctx, review.Title(), j.body, conclusion(review, j.interrupted != nil), j.Unannotated)
		j.Unannotated = j.Unannotated[sent:]
		return err
	})

	step(adding && !without.Comment, func() error { return t.publishSummary(ctx, j.body, review.WorthAComment()) })
	step(adding && !without.Approval && j.approvable, func() error { return t.approve(ctx, review.Locale) })
	step(adding, func() error { return j.revertIfSuperseded(ctx) })
	step(adding, func() error { return t.postSuggestions(ctx, j.suggestions, review.Locale) })
}

func (r *Result) addError(err error) {
	if err != nil {
		r.Unpublished = append(r.Unpublished, err)
	}
}
