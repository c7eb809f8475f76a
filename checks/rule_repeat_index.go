package checks

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/parallel"
	"github.com/skillsteward/skillsteward/internal/procedure"
)

// repeats is what the skills of a library repeat of each other. Mirrors are left out.
type repeats struct {
	// skills are in the order of the index, the meta-skills first.
	skills           []*skill.Skill
	outlines         []*procedure.Outline
	position         map[*document.Document]int
	index            *procedure.Index
	copied, repeated []procedure.Group
}

// fewestRepeaters is the number of skills from which a shared run is worth a skill of its own.
const fewestRepeaters = 3

func (r *run) findRepeats() *repeats {
	var metas, others []*skill.Skill
	for _, s := range r.lib.Skills {
		switch {
		case s.IsMirror():
		case isSharedProcedure(s):
			metas = append(metas, s)
		default:
			others = append(others, s)
		}
	}
	found, before := &repeats{skills: slices.Concat(metas, others)}, &repeats{}
	if r.change != nil {
		before = r.change.before.run.repeats()
	}
	found.outlines = make([]*procedure.Outline, len(found.skills))
	if parallel.Each(r.ctx, len(found.skills), func(i int) {
		if known, unchanged := before.position[found.skills[i].Document]; unchanged {
			found.outlines[i] = before.outlines[known]
		} else {
			found.outlines[i] = procedure.Read(found.skills[i].Document)
		}
	}) != nil {
		return &repeats{} // Run returns the context's error
	}
	found.position = make(map[*document.Document]int, len(found.skills))
	for i, s := range found.skills {
		found.position[s.Document] = i
	}
	found.index = procedure.NewIndex(found.outlines)
	found.copied, found.repeated = found.index.Groups(len(metas), fewestRepeaters)
	return found
}
