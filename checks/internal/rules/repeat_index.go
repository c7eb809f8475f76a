package rules

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/procedure"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/parallel"
)

// repeats is what the skills of a library repeat of each other. Mirrors are left out.
type repeats struct {
	// skills are in the order of the index, the meta-skills first.
	skills           []*skill.Skill
	position         map[*document.Document]int
	index            *procedure.Index
	copied, repeated []procedure.Group
}

// minRepeaters is the number of skills from which a shared run is worth a skill of its own.
const minRepeaters = 3

func repeatsOf(r *engine.Run) *repeats { return engine.Shared(r, findRepeats) }

func findRepeats(r *engine.Run) *repeats {
	var metas, others []*skill.Skill
	for _, s := range r.Lib.Skills {
		switch {
		case s.IsMirror():
		case isSharedProcedure(s):
			metas = append(metas, s)
		default:
			others = append(others, s)
		}
	}
	found := &repeats{skills: slices.Concat(metas, others)}
	outlines := make([]*procedure.Outline, len(found.skills))
	if parallel.Each(r.Context, len(found.skills), func(i int) {
		doc := found.skills[i].Document
		outlines[i] = cache.Compute(r.Cache, doc, func() *procedure.Outline { return procedure.Read(doc) })
	}) != nil {
		return &repeats{} // Run returns the context's error
	}
	found.position = make(map[*document.Document]int, len(found.skills))
	for i, s := range found.skills {
		found.position[s.Document] = i
	}
	found.index = procedure.NewIndex(outlines)
	found.copied, found.repeated = found.index.Groups(len(metas), minRepeaters, found.extractable(r))
	return found
}
