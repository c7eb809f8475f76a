package action

import (
	"fmt"
	"io"
	"strconv"

	"github.com/skillsteward/skillsteward/bot"
	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report"
	"github.com/skillsteward/skillsteward/report/format"
)

// report gives the job everything that needs no write permission.
func (r *runner) report(result *bot.Result, fromFork bool) {
	review := result.Review
	if result.Cause != nil {
		r.Errorf("%s", r.explain(result.Cause))
	}
	// The runner shows only the first ten of each level, so these go before our own warnings.
	r.warn(format.WriteAnnotations(r.stdout, result.Unannotated))
	for _, f := range review.New {
		logLine(r.stdout, fmt.Sprintf("%s:%d: %s: %s [%s]", f.Path, max(f.Line, 1), f.Severity, f.Message, f.Rule))
	}
	if result.Cause == nil {
		r.logSkipped(review.Skipped)
	}
	logLine(r.stdout, review.Title())

	for _, err := range result.Unpublished {
		if fromFork {
			logLine(r.stderr, r.explain(err))
		} else {
			r.warn(err)
		}
	}
	if fromFork && len(result.Unpublished) > 0 {
		logLine(r.stderr, lang.T(
			"a pull request from a fork gets a read-only token, whatever the workflow asks for; the review is in the job summary",
			"无论工作流如何设置，来自复刻仓库的拉取请求都只能获得只读令牌；评审结果见作业摘要").In(r.locale))
	}

	if !r.withoutSummary {
		r.toFile("GITHUB_STEP_SUMMARY", func() { r.AddStepSummary(result.Summary) })
	}
	r.toFile("GITHUB_OUTPUT", func() { r.setOutputs(review) })
}

func (r *runner) logSkipped(all []checks.Skipped) {
	for _, skipped := range all {
		logLine(r.stdout, lang.T("%s: not checked: %s", "%s：未检查：%s", skipped.Path, skipped.Reason).In(r.locale))
	}
}

// setOutputs writes only numbers and fixed words: the library's delimiter is
// predictable, so free text could set other outputs.
func (r *runner) setOutputs(review *report.Review) {
	counts := map[checks.Severity]int{}
	for _, f := range review.New {
		counts[f.Severity]++
	}
	r.SetOutput("verdict", review.Verdict)
	r.SetOutput("scope", review.Scope)
	r.SetOutput("errors", strconv.Itoa(counts[checks.Error]))
	r.SetOutput("warnings", strconv.Itoa(counts[checks.Warning]))
	r.SetOutput("notices", strconv.Itoa(counts[checks.Notice]))
	r.SetOutput("changed", strconv.Itoa(len(review.Changes)))
}

// toFile guards a write to one of the runner's files, where the library panics
// on any failure.
func (r *runner) toFile(variable string, write func()) {
	if r.Getenv(variable) == "" {
		return
	}
	defer func() {
		if fault := recover(); fault != nil {
			r.warn(lang.Errorf("could not write to %s: %v; see that it names a file that this step may write", "无法写入 %s：%v；请确认它指向本步骤可写的文件", variable, fault))
		}
	}()
	write()
}

func (r *runner) warn(err error) {
	if err != nil {
		r.Warningf("%s", r.explain(err))
	}
}

func (r *runner) explain(err error) string { return plain.Line(lang.Explain(err, r.locale)) }

// logLine prints text from anywhere. The prefix keeps it from opening with "::".
func logLine(w io.Writer, text string) {
	_, _ = fmt.Fprintln(w, "skillsteward:", plain.Line(text)) // A failed log has nowhere to be reported.
}
