package trigger

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/models"
)

// Anyone who opens a pull request spends the judge's calls, so a review is bounded.
const (
	maxJudged     = 20
	judgingPeriod = 2 * time.Minute
)

// rejudge replaces what words found with what the judge finds. If the judge fails, it changes nothing.
func (c comparison) rejudge(ctx context.Context, retrials [][]retrial, found []Flip) (note lang.Text) {
	ctx, stop := context.WithTimeout(ctx, judgingPeriod)
	defer stop()
	var flipped, own, others []int
	for i, pairs := range retrials {
		switch {
		case found[i].Kind != 0:
			flipped = append(flipped, i)
		case c.edited[pairs[0].after.Skill]:
			own = append(own, i)
		default:
			others = append(others, i)
		}
	}
	order, judged := slices.Concat(flipped, own, others), slices.Clone(found)
	for _, i := range order[:min(len(order), maxJudged)] {
		var failure error
		calls := models.DefaultCalls
		ask := func(t trial) pick {
			p, err := t.byJudge(ctx, c.Judge, &calls)
			failure = cmp.Or(failure, err)
			return p
		}
		judged[i] = c.flipOf(retrials[i], func(pair retrial) (now pick, flips bool) {
			if now = ask(pair.after); failure != nil || now.unsure || pair.after.passes(now) {
				return now, false
			}
			then := ask(pair.before)
			return now, !then.unsure && pair.before.passes(then)
		})
		if failure != nil && ctx.Err() != nil {
			failure = lang.Errorf("it took more than the two minutes that a review allows", "耗时超过了一次评审允许的两分钟")
		}
		if failure != nil {
			return lang.T("Trigger tests were decided by words, without the judge: %v", "触发测试未使用裁判模型，仅按词语判断：%v", failure)
		}
	}
	copy(found, judged)
	if len(order) > maxJudged {
		note = lang.T("The judge decided %d of the %d tasks that this change may affect, and words decided the rest.",
			"本次改动可能影响 %[2]d 项任务，其中 %[1]d 项由裁判模型判断，其余按词语判断。", maxJudged, len(order))
	}
	return note
}
