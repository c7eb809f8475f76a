package rules

import (
	"math"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/skill"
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

// Closest returns, for each added skill, the few that were there before and are most like it.
func Closest(r *engine.Run, changes []skill.Change) map[*skill.Skill][]Neighbour {
	// Below this score two skills share little but their language.
	const maxNeighbours, minScore = 3, 0.12
	var added []*skill.Skill
	for _, change := range changes {
		if change.Kind == skill.Added {
			added = append(added, change.After)
		}
	}
	if len(added) == 0 || comparisonOf(r).index == nil {
		return nil
	}
	closest := map[*skill.Skill][]Neighbour{}
	for s, matches := range comparisonOf(r).index.Closest(added) {
		for _, m := range matches {
			if len(closest[s]) < maxNeighbours && m.Score >= minScore && r.Change.Former(m.B) != nil {
				closest[s] = append(closest[s], Neighbour{m.B.Label, m.B.Path, math.Round(100*float64(m.Score)) / 100})
			}
		}
	}
	return closest
}

// SharedRuns returns the longest run that a skill shares with each of a few others, longest first.
// A mirror has none.
func SharedRuns(r *engine.Run, s *skill.Skill) []SharedRun {
	const maxRuns = 3
	found := repeatsOf(r)
	i, indexed := found.position[s.Document]
	if !indexed {
		return nil
	}
	var runs []SharedRun
	for _, places := range found.index.Shared(i, maxRuns) {
		own, other := places[0], places[1]
		with := found.skills[other.Outline]
		shared := SharedRun{Slug: with.Label, Path: with.Path, Of: "steps", Length: len(own.Items), Line: s.LineAt(own.Items[0].Start)}
		if own.Commands {
			shared.Of = "commands"
		}
		runs = append(runs, shared)
	}
	return runs
}
