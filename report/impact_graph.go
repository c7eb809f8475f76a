package report

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/report/graph"
)

// impactGraph shows how the changes reach their dependents. It is nil where the table already
// says it all, and where it would be too large to take in.
func (r *Review) impactGraph(rows []row) *graph.Graph {
	const maxNodes = 14
	rows = slices.DeleteFunc(slices.Clone(rows), func(row row) bool { return row.affected().IsZero() || row.isCopy() })
	if !slices.ContainsFunc(rows, func(row row) bool { return row.direct > 0 && row.direct < len(row.Affects) }) {
		return nil
	}
	g, drawn := &graph.Graph{}, map[string]bool{}
	draw := func(n graph.Node) {
		drawn[n.Path] = true
		g.Nodes = append(g.Nodes, n)
	}
	for _, row := range rows {
		n := graph.NodeOf(row.diff.Skill())
		n.Marked, n.Missing = true, row.Kind == skill.Removed
		draw(n)
	}
	// The nodes are also the queue, with the changed skills at its head.
	for i := 0; i < len(g.Nodes) && len(g.Nodes) <= maxNodes; i++ {
		to, changed := g.Nodes[i].Path, i < len(rows)
		var dependents []*skill.Skill
		var former *skill.Skill
		if changed {
			dependents, former = rows[i].dependents, rows[i].diff.Before
		} else {
			dependents, _ = r.after.At(to).Dependents()
		}
		for _, s := range dependents {
			edge := graph.Edge{From: s.Path, To: to, Kind: graph.Mention}
			if dependsOn(s, to, former) {
				edge.Kind = graph.Declaration
			}
			// Skills that merely mention each other would tangle the picture.
			tangles := !changed && drawn[s.Path] && edge.Kind == graph.Mention
			if tangles || s.IsMirror() || slices.Contains(g.Edges, edge) {
				continue
			}
			g.Edges = append(g.Edges, edge)
			if !drawn[s.Path] {
				draw(graph.NodeOf(s))
			}
		}
	}
	if len(g.Nodes) > maxNodes {
		return nil
	}
	return g
}

// dependsOn reports whether s declares or calls the skill at a path, or still does so by the slug that it had. former may be nil.
func dependsOn(s *skill.Skill, path string, former *skill.Skill) bool {
	return slices.ContainsFunc(s.References, func(ref skill.Reference) bool {
		switch {
		case ref.Strength == skill.Mention:
			return false
		case ref.Target != nil:
			return ref.Target.Path == path
		}
		return former != nil && ref.Slug == former.Slug
	})
}
