package bot

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report"
)

const (
	checkName = "skillsteward"
	// batchSize is the most annotations that GitHub takes in a request.
	batchSize = 50
	// maxAnnotations keeps a review well inside GitHub's 80 writes a minute.
	maxAnnotations = 20 * batchSize
	maxMessage     = 64_000
	// finishTimeout is for ending a run when the time to publish is up.
	finishTimeout = 30 * time.Second
)

// A run's status, and the conclusion of one that judged nothing.
const (
	inProgress = "in_progress"
	completed  = "completed"
	cancelled  = "cancelled"
)

// checkRun is one analysis. Annotations can only be added, so none is reused.
type checkRun struct {
	*api
	head string
	// externalID is the pull request's number, which GitHub does not know for a fork's commit.
	externalID string
	id         int64
}

func checkRunError(err error) error {
	return publishError(lang.T("the check run", "检查运行"), "checks: write", err)
}

// list returns a commit's runs for the same subject. It checks the filters
// itself, since a finished run that was taken for an open one would be cancelled.
func (c *checkRun) list(ctx context.Context, commit, status string) ([]*github.CheckRun, error) {
	wanted := func(run *github.CheckRun) bool {
		return run.GetName() == checkName && run.GetExternalID() == c.externalID && run.GetStatus() == status
	}
	return hub.EveryPage(wanted, func(page github.ListOptions) ([]*github.CheckRun, *github.Response, error) {
		found, response, err := c.Client.Checks.ListCheckRunsForRef(ctx, c.Owner, c.Name, commit, &github.ListCheckRunsOptions{
			CheckName: new(checkName), Status: &status, Filter: new("all"), ListOptions: page,
		})
		if err != nil {
			return nil, nil, err
		}
		return found.CheckRuns, response, nil
	})
}

// newestOfOurs is nil if none of the commit's runs with that status is ours.
func (c *checkRun) newestOfOurs(ctx context.Context, commit, status string) (*github.CheckRun, error) {
	runs, err := c.list(ctx, commit, status)
	slices.SortFunc(runs, func(a, b *github.CheckRun) int { return cmp.Compare(b.GetID(), a.GetID()) })
	for _, run := range runs {
		slug := run.GetApp().GetSlug()
		if slug == "" {
			return run, nil // The API may leave the App out, and then the name and subject are all that tell.
		}
		if ours, err := c.isUs(ctx, slug+"[bot]"); err != nil {
			return nil, err
		} else if ours {
			return run, nil
		}
	}
	return nil, err
}

// endAbandoned ends the runs that a crash left open. It comes before start, so
// that the new run is both the last to start and the last to end.
func (c *checkRun) endAbandoned(ctx context.Context, commit, locale string) error {
	runs, err := c.list(ctx, commit, inProgress)
	note := lang.T("Replaced by a later review", "已由之后的评审取代").In(locale)
	for _, run := range runs {
		abandoned := checkRun{api: c.api, id: run.GetID()}
		if failed := abandoned.update(ctx, &github.CheckRunOutput{Title: &note, Summary: &note}, cancelled); hub.IsTransient(failed) {
			err = failed
		}
	}
	// Other errors are ignored: we cannot end another App's run or one on a deleted commit, and start reports a missing permission.
	if !hub.IsTransient(err) {
		return nil
	}
	return lang.Errorf("could not end earlier check runs: %v; run the review again", "未能结束之前的检查运行：%v；请重新运行评审", err)
}

func (c *checkRun) start(ctx context.Context) error {
	return checkRunError(hub.Write(ctx, func(ctx context.Context) (bool, error) {
		run, err := c.newestOfOurs(ctx, c.head, inProgress)
		if run.GetOutput().GetAnnotationsCount() == 0 {
			c.id = run.GetID()
		}
		return c.id == 0, err
	}, func(ctx context.Context) error {
		run, _, err := c.Client.Checks.CreateCheckRun(ctx, c.Owner, c.Name, github.CreateCheckRunOptions{
			Name: checkName, HeadSHA: c.head, ExternalID: &c.externalID, Status: new(inProgress),
		})
		c.id = cmp.Or(c.id, run.GetID())
		return err
	}))
}

// conclusion fails an incomplete review, because "neutral" would satisfy a required check.
func conclusion(review *report.Review, interrupted bool) string {
	switch {
	case review.Verdict == report.Pass:
		return "success"
	case review.Verdict == report.Unfinished && interrupted:
		return cancelled
	}
	return "failure"
}

// update ends the run if it is given a conclusion.
func (c *checkRun) update(ctx context.Context, output *github.CheckRunOutput, conclusion string) error {
	options := github.UpdateCheckRunOptions{Name: checkName, Output: output}
	if conclusion != "" {
		options.Status, options.Conclusion = new(completed), &conclusion
		options.CompletedAt = &github.Timestamp{Time: time.Now().UTC().Truncate(time.Second)}
	}
	_, _, err := c.Client.Checks.UpdateCheckRun(ctx, c.Owner, c.Name, c.id, options)
	return err
}

// finish annotates and ends the run, and says how many of the findings it sent.
func (c *checkRun) finish(ctx context.Context, title, summary, conclusion string, findings []checks.Finding) (sent int, err error) {
	output := github.CheckRunOutput{Title: &title, Summary: &summary}
	findings = findings[:min(len(findings), maxAnnotations)]
	for batch := range slices.Chunk(findings, batchSize) {
		var ending string
		if sent+len(batch) == len(findings) {
			ending = conclusion
		}
		if err = c.annotate(ctx, output, ending, sent, batch); err != nil {
			break
		}
		if sent += len(batch); ending != "" {
			return sent, nil
		}
	}
	// The run must end even if the time is up, and even if it is the summary that GitHub refuses.
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), max(finishTimeout, timeLeft(ctx)))
	defer stop()
	if failed := c.update(ctx, &output, conclusion); failed != nil {
		if !hub.IsTransient(failed) && !hub.IsDenied(failed) {
			_ = c.update(ctx, nil, conclusion) // The first failure is the one to report.
		}
		return sent, checkRunError(failed)
	}
	return sent, publishError(lang.T("every annotation", "全部标注"), "checks: write", err)
}

func timeLeft(ctx context.Context) time.Duration {
	deadline, _ := ctx.Deadline()
	return time.Until(deadline)
}

// annotate repeats a batch only if the run's count shows that it did not arrive.
func (c *checkRun) annotate(ctx context.Context, output github.CheckRunOutput, conclusion string, sent int, batch []checks.Finding) error {
	for _, finding := range batch {
		output.Annotations = append(output.Annotations, annotation(finding))
	}
	return hub.Write(ctx, func(ctx context.Context) (bool, error) {
		run, _, err := c.Client.Checks.GetCheckRun(ctx, c.Owner, c.Name, c.id)
		return run.GetOutput().GetAnnotationsCount() <= sent, err
	}, func(ctx context.Context) error { return c.update(ctx, &output, conclusion) })
}

func annotation(f checks.Finding) *github.CheckRunAnnotation {
	level := f.Severity.String()
	if f.Severity == checks.Error {
		level = "failure"
	}
	line := max(f.Line, 1)
	a := &github.CheckRunAnnotation{
		Path: &f.Path, StartLine: &line, EndLine: new(max(f.EndLine, line)),
		AnnotationLevel: &level, Title: &f.Rule, Message: new(clip(strings.TrimSpace(f.Message+"\n"+f.Help), maxMessage)),
	}
	// GitHub refuses columns on an annotation of several lines.
	if f.Column > 0 && f.EndLine == line {
		a.StartColumn, a.EndColumn = &f.Column, &f.EndColumn
	}
	return a
}

func clip(text string, maxBytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), maxBytes)], "")
}
