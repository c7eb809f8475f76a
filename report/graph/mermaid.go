package graph

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/internal/plain"
)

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
		if !connected[n.Path] && !n.Marked {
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
		} else if n.Marked {
			fmt.Fprintf(&chart, "  style n%d stroke:#bf8700,stroke-width:3px\n", ids[n.Path])
		}
	}
	for _, e := range g.Edges {
		arrow := "-->"
		if e.Kind == Mention {
			arrow = "-.->"
		}
		fmt.Fprintf(&chart, "  n%d %s n%d\n", ids[e.From], arrow, ids[e.To])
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
