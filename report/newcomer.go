package report

import (
	"math"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Neighbour is an existing skill that an added one resembles. Score runs from 0 to 1.
type Neighbour struct {
	Slug  string  `json:"slug"`
	Path  string  `json:"path"`
	Score float64 `json:"score"`
}

// SharedRun is a run of commands or steps that an added skill has, at Line, in common with another.
type SharedRun struct {
	Slug string `json:"slug"`
	Path string `json:"path"`
	// Of is "commands" or "steps".
	Of     string `json:"of"`
	Length int    `json:"length"`
	Line   int    `json:"line"`
}

// placeNewcomers says of each added skill what the library already has like it.
func (r *Review) placeNewcomers(after *checks.Result) {
	closest := after.Closest()
	for i := range r.Changes {
		c := &r.Changes[i]
		if c.Kind != skill.Added {
			continue
		}
		for _, near := range closest[c.diff.After] {
			c.Closest = append(c.Closest, Neighbour{near.Skill.Label, near.Skill.Path, math.Round(100*float64(near.Score)) / 100})
		}
		for _, run := range after.SharedRuns(c.diff.After) {
			shared := SharedRun{run.With.Label, run.With.Path, "steps", run.Length, run.Line}
			if run.Commands {
				shared.Of = "commands"
			}
			c.Shares = append(c.Shares, shared)
		}
	}
}

func (c Change) likeness() (details []lang.Text) {
	var closest, shares []lang.Text
	for _, near := range c.Closest {
		closest = append(closest, lang.T("%s (%.2f)", "%s（%.2f）", code(near.Slug), near.Score))
	}
	for _, run := range c.Shares {
		if run.Of == "commands" {
			shares = append(shares, lang.T("%d commands (line %d) with %s", "%d 条命令（第 %d 行起）与 %s 相同", run.Length, run.Line, code(run.Slug)))
		} else {
			shares = append(shares, lang.T("%d steps (line %d) with %s", "%d 个步骤（第 %d 行起）与 %s 相同", run.Length, run.Line, code(run.Slug)))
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
