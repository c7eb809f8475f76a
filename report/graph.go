package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// Graph is how skills refer to each other.
type Graph struct {
	Schema int    `json:"schema"`
	Nodes  []Node `json:"nodes"`
	Edges  []Edge `json:"edges"`
}

// Node is a skill, or with Missing a dependency that is not there. A missing one's Path is its slug.
type Node struct {
	Slug    string `json:"slug"`
	Path    string `json:"path"`
	Meta    bool   `json:"meta"`
	Missing bool   `json:"missing"`

	marked bool
}

// Edge leads from the path of a skill to the path of one that it refers to.
type Edge struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Kind is the strongest of its references: "declaration", "call" or "mention".
	Kind string `json:"kind"`
}

const mention = "mention"

var edgeKinds = map[skill.Strength]string{skill.Declaration: "declaration", skill.Call: "call", skill.Mention: mention}

func nodeOf(s *skill.Skill) Node {
	return Node{Slug: s.Label, Path: s.Path, Meta: s.Meta() != skill.NotMeta}
}

// NewGraph draws a library without its mirrors. Given skills, it keeps only those, what they need and what needs them.
func NewGraph(library *skill.Library, around []*skill.Skill, mentions bool) *Graph {
	g := &Graph{Schema: schema, Nodes: []Node{}, Edges: []Edge{}}
	missing := map[string]bool{}
	for _, s := range library.Skills {
		if s.IsMirror() {
			continue
		}
		g.Nodes = append(g.Nodes, nodeOf(s))
		g.Nodes[len(g.Nodes)-1].marked = slices.ContainsFunc(around, func(other *skill.Skill) bool { return other.Main == s })
		drawn := map[string]bool{s.Path: true}
		for _, strength := range []skill.Strength{skill.Declaration, skill.Call, skill.Mention} {
			for _, r := range s.References {
				to := r.Slug
				if r.Target != nil {
					to = r.Target.Main.Path
				} else if r.Form != skill.Entry || r.Foreign || library.Unseen(r.Slug) {
					continue
				}
				if r.Strength != strength || drawn[to] || strength == skill.Mention && !mentions {
					continue
				}
				drawn[to], g.Edges = true, append(g.Edges, Edge{s.Path, to, edgeKinds[strength]})
				if r.Target == nil && !missing[to] {
					missing[to], g.Nodes = true, append(g.Nodes, Node{Slug: to, Path: to, Missing: true})
				}
			}
		}
	}
	if len(around) > 0 {
		g.keepAround(around)
	}
	return g
}

func (g *Graph) keepAround(skills []*skill.Skill) {
	needs, neededBy := map[string][]string{}, map[string][]string{}
	for _, e := range g.Edges {
		needs[e.From], neededBy[e.To] = append(needs[e.From], e.To), append(neededBy[e.To], e.From)
	}
	kept := map[string]bool{}
	for _, next := range []map[string][]string{needs, neededBy} {
		var queue []string
		for _, s := range skills {
			queue = append(queue, s.Main.Path)
		}
		for ; len(queue) > 0; queue = queue[1:] {
			kept[queue[0]], queue = true, append(queue, next[queue[0]]...)
			delete(next, queue[0])
		}
	}
	g.Nodes = slices.DeleteFunc(g.Nodes, func(n Node) bool { return !kept[n.Path] })
	g.Edges = slices.DeleteFunc(g.Edges, func(e Edge) bool { return !kept[e.From] || !kept[e.To] })
}

// Mermaid is the graph as a flowchart. It leaves out the skills that have no edge.
func (g *Graph) Mermaid() string {
	connected := map[string]bool{}
	for _, e := range g.Edges {
		connected[e.From], connected[e.To] = true, true
	}
	var chart strings.Builder
	chart.WriteString("flowchart LR\n")
	ids := map[string]int{}
	for _, n := range g.Nodes {
		if !connected[n.Path] && !n.marked {
			continue
		}
		ids[n.Path] = len(ids)
		shape := `  n%d["%s"]` + "\n"
		if n.Meta {
			shape = `  n%d[["%s"]]` + "\n"
		}
		fmt.Fprintf(&chart, shape, ids[n.Path], mermaidText(n.Slug))
		// Only strokes are set, so that the chart suits light and dark pages.
		if n.Missing {
			fmt.Fprintf(&chart, "  style n%d stroke:#d1242f,stroke-width:3px,stroke-dasharray:5\n", ids[n.Path])
		} else if n.marked {
			fmt.Fprintf(&chart, "  style n%d stroke:#bf8700,stroke-width:3px\n", ids[n.Path])
		}
	}
	for _, e := range g.Edges {
		fmt.Fprintf(&chart, "  n%d %s n%d\n", ids[e.From], cmp.Or(map[string]string{mention: "-.->"}[e.Kind], "-->"), ids[e.To])
	}
	return chart.String()
}

// mermaidText writes as an entity whatever could end a label, or be read as Markdown or HTML in one.
func mermaidText(text string) string {
	var label strings.Builder
	for i, r := range plain.Line(plain.Clip(text, 60)) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || i > 0 && (r == '-' || r == '/') {
			label.WriteRune(r)
		} else {
			fmt.Fprintf(&label, "#%d;", r)
		}
	}
	return label.String()
}

// impactGraph shows how the changes reach their dependents. It is nil where the table already
// says it all, and where it would be too large to take in.
func (r *Review) impactGraph(rows []row) *Graph {
	const mostNodes = 14
	g, drawn := &Graph{}, map[string]bool{}
	rows = slices.DeleteFunc(slices.Clone(rows), func(row row) bool { return row.affected().IsZero() || row.diff.Skill().IsMirror() })
	if !slices.ContainsFunc(rows, func(row row) bool { return row.direct > 0 && row.direct < len(row.Affects) }) {
		return nil
	}
	for _, row := range rows {
		n := nodeOf(row.diff.Skill())
		n.marked, n.Missing = true, row.Kind == skill.Removed
		drawn[n.Path], g.Nodes = true, append(g.Nodes, n)
	}
	for i := 0; i < len(g.Nodes) && len(g.Nodes) <= mostNodes; i++ {
		to := g.Nodes[i]
		var dependents []*skill.Skill
		if i < len(rows) {
			dependents = rows[i].dependents
		} else {
			dependents, _ = r.after.At(to.Path).Dependents()
		}
		for _, s := range dependents {
			edge := Edge{s.Path, to.Path, edgeKinds[skill.Declaration]}
			if !slices.ContainsFunc(s.References, func(ref skill.Reference) bool {
				return ref.Strength != skill.Mention && (ref.Target == nil && i < len(rows) && ref.Slug == cmp.Or(rows[i].diff.Before, s).Slug || ref.Target != nil && ref.Target.Path == to.Path)
			}) {
				edge.Kind = mention
			}
			// Skills that merely mention each other would tangle the picture.
			if s.IsMirror() || drawn[s.Path] && edge.Kind == mention && i >= len(rows) || slices.Contains(g.Edges, edge) {
				continue
			}
			if g.Edges = append(g.Edges, edge); !drawn[s.Path] {
				drawn[s.Path], g.Nodes = true, append(g.Nodes, nodeOf(s))
			}
		}
	}
	if len(g.Nodes) > mostNodes {
		return nil
	}
	return g
}
