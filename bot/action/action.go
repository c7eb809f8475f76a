// Package action runs the bot as a step of a GitHub Actions workflow.
package action

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/sethvargo/go-githubactions"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/exit"
)

// Run reviews the change that the runner's variables describe, or on a schedule
// makes the needs-attention report. It returns 0 for a pass, 1 for findings at or
// above fail-on, 2 for bad usage or configuration, and 3 for a review that could
// not be completed.
func Run(ctx context.Context, getenv func(string) string, stdout, stderr io.Writer) (exitCode int) {
	r := &runner{
		// The runner reads workflow commands on both streams.
		Action: githubactions.New(githubactions.WithGetenv(getenv), githubactions.WithWriter(stderr)),
		stdout: stdout,
		stderr: stderr,
	}
	r.locale = strings.ToLower(r.input("locale"))

	reviewer, err := r.bot()
	if err != nil {
		return r.usageError(err)
	}
	e, err := r.event()
	if err != nil {
		return r.usageError(err)
	}
	if e.name == onSchedule || e.name == onDispatch {
		return r.attend(ctx, reviewer)
	}
	if reason := e.nothingToReview(); !reason.IsZero() {
		logLine(r.stdout, reason.In(r.locale))
		return 0
	}
	result, err := e.review(ctx, reviewer, r.Getenv("GITHUB_REPOSITORY"))
	if err != nil {
		return r.usageError(err)
	}
	r.locale = result.Review.Locale
	r.report(result, e.hasForkToken())
	if errors.Is(result.Cause, checks.ErrConfig) {
		return exit.Usage
	}
	return result.Review.ExitCode()
}

// runner is the job that we are a step of.
type runner struct {
	*githubactions.Action
	stdout, stderr io.Writer
	locale         string
	withoutSummary bool
}

func (r *runner) usageError(err error) int {
	r.Errorf("%s", r.explain(err))
	return exit.Usage
}
