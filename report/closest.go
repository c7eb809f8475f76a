package report

import (
	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// findClosest notes, for each added skill, the most similar skills in the library.
func (r *Review) findClosest(after *checks.Result) {
	closest := after.Closest()
	for i, c := range r.Changes {
		if c.Kind == skill.Added && !c.isCopy() {
			r.Changes[i].Closest, r.Changes[i].Shares = closest[c.diff.After], after.SharedRuns(c.diff.After)
		}
	}
}

func (c Change) similarityDetails() (details []lang.Text) {
	var closest, shares []lang.Text
	for _, near := range c.Closest {
		closest = append(closest, lang.T("%s (%.2f)", "%s（%.2f）", plain.Code(near.Slug), near.Score))
	}
	for _, run := range c.Shares {
		if run.Of == "commands" {
			shares = append(shares, lang.T("%d commands (line %d) with %s", "%d 条命令（第 %d 行起）与 %s 相同", run.Length, run.Line, plain.Code(run.Slug)))
		} else {
			shares = append(shares, lang.T("%d steps (line %d) with %s", "%d 个步骤（第 %d 行起）与 %s 相同", run.Length, run.Line, plain.Code(run.Slug)))
		}
	}
	if len(closest) > 0 {
		details = append(details, lang.T("closest to %s", "最接近 %s", lang.List(closest...)))
	}
	if len(shares) > 0 {
		details = append(details, lang.T("shares %s", "有 %s", lang.List(shares...)))
	}
	return details
}
