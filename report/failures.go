package report

import (
	"context"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report/usage"
)

// Failures is the feedback on one revision of a skill.
type Failures struct {
	Revision  string `json:"revision"`
	Failures  int    `json:"failures"`
	Successes int    `json:"successes"`
	// Reasons are the last few that differ, newest first.
	Reasons []string `json:"reasons"`
}

func failuresOf(tally usage.Tally) *Failures {
	f := &Failures{Revision: tally.Revision, Failures: tally.Failures, Successes: tally.Successes, Reasons: []string{}}
	for _, event := range tally.Latest {
		f.Reasons = append(f.Reasons, event.Reason)
	}
	return f
}

func (f *Failures) text() lang.Text {
	counts := lang.T("%s and %s reported on revision %s", "收到 %s、%s的反馈（修订 %s）",
		lang.Count(f.Failures, "%d failure", "%d failures", "%d 次失败"), lang.Count(f.Successes, "%d success", "%d successes", "%d 次成功"), plain.Code(f.Revision))
	if len(f.Reasons) == 0 {
		return counts
	}
	var quotes []string
	for _, reason := range f.Reasons {
		quotes = append(quotes, plain.CodeUpTo(usage.Shorten(reason), usage.MaxReason))
	}
	return lang.T("%s: %s", "%s：%s", counts, strings.Join(quotes, " · "))
}

// addFailures gives each updated skill the failures of the revision that it replaces.
func (r *Review) addFailures(ctx context.Context, lastReport func(context.Context) (string, error)) {
	isUpdate := func(c Change) bool {
		return c.diff.Before != nil && c.diff.After != nil && c.Kind != skill.TranslationOnly
	}
	if lastReport == nil || !slices.ContainsFunc(r.Changes, isUpdate) {
		return
	}
	body, err := lastReport(ctx)
	if err != nil {
		r.Notes = append(r.Notes, plain.Line(lang.T("Reported failures are not shown, since the last needs-attention report could not be read.", "未能读取上一份关注报告，因此没有显示收到的失败反馈。").In(r.Locale)))
		return
	}
	reported := map[string]*Failures{}
	for _, f := range readMemo(body).Failures {
		f.Reasons = f.Reasons[:min(len(f.Reasons), maxPoints)]
		reported[f.Path] = &f.Failures
	}
	for i, c := range r.Changes {
		if isUpdate(c) && reported[c.diff.Before.Path] != nil {
			// A revision that cannot be read is empty, and matches nothing.
			old, _ := c.diff.Before.Revision()
			if current, _ := c.diff.After.Revision(); old == reported[c.diff.Before.Path].Revision && current != old {
				r.Changes[i].Reported = reported[c.diff.Before.Path]
			}
		}
	}
}
