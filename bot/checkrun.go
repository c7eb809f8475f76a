package bot

import (
	"context"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"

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
)

// checkRun is one analysis. Annotations can only be added, so none is reused.
type checkRun struct {
	api *api
	id  int64
}

func checkRunError(err error) error {
	return unpublished(lang.T("the check run", "检查运行"), "checks: write", err)
}

func (a *api) startCheckRun(ctx context.Context) (*checkRun, error) {
	// Cancelling this request could leave a run whose id we never learn.
	run, _, err := a.client.Checks.CreateCheckRun(context.WithoutCancel(ctx), a.owner, a.repo, github.CreateCheckRunOptions{
		Name:    checkName,
		HeadSHA: a.pr.HeadSHA,
		Status:  new("in_progress"),
	})
	if err != nil {
		return nil, checkRunError(err)
	}
	return &checkRun{a, run.GetID()}, nil
}

// conclusion fails an incomplete review, because "neutral" would satisfy a required check.
func conclusion(review *report.Review, cancelled bool) string {
	switch {
	case review.Verdict == report.Pass:
		return "success"
	case review.Verdict == report.Unfinished && cancelled:
		return "cancelled"
	}
	return "failure"
}

// finish annotates and ends the run, and says how many of the findings it sent.
func (c *checkRun) finish(ctx context.Context, title, summary, conclusion string, findings []checks.Finding) (sent int, err error) {
	update := func(ctx context.Context, batch []checks.Finding, last bool) error {
		options := github.UpdateCheckRunOptions{
			Name:   checkName,
			Output: &github.CheckRunOutput{Title: &title, Summary: &summary},
		}
		for _, finding := range batch {
			options.Output.Annotations = append(options.Output.Annotations, annotation(finding))
		}
		if last {
			options.Status, options.Conclusion = new("completed"), &conclusion
			options.CompletedAt = &github.Timestamp{Time: time.Now().UTC().Truncate(time.Second)}
		}
		_, _, err := c.api.client.Checks.UpdateCheckRun(ctx, c.api.owner, c.api.repo, c.id, options)
		return err
	}

	findings = findings[:min(len(findings), maxAnnotations)]
	for {
		batch := findings[sent:min(sent+batchSize, len(findings))]
		last := sent+len(batch) == len(findings)
		if err = update(ctx, batch, last); err != nil {
			break
		}
		if sent += len(batch); last {
			return sent, nil
		}
	}
	// The failed batch may have arrived, so it is not sent again. The run must
	// still end, even if the time is up.
	if ending := update(context.WithoutCancel(ctx), nil, true); ending != nil || len(findings) == 0 {
		return sent, checkRunError(ending)
	}
	return sent, unpublished(lang.T("every annotation", "全部标注"), "checks: write", err)
}

func annotation(f checks.Finding) *github.CheckRunAnnotation {
	level := f.Severity.String()
	if f.Severity == checks.Error {
		level = "failure"
	}
	message := strings.TrimSpace(f.Message + "\n" + f.Help)
	message = strings.ToValidUTF8(message[:min(len(message), maxMessage)], "")
	line := max(f.Line, 1)
	a := &github.CheckRunAnnotation{
		Path: &f.Path, StartLine: &line, EndLine: &line,
		AnnotationLevel: &level, Title: &f.Rule, Message: &message,
	}
	if f.Column > 0 {
		a.StartColumn, a.EndColumn = &f.Column, &f.Column
	}
	return a
}
