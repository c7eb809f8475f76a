// Package graph draws how skills refer to each other, as JSON or as a Mermaid chart.
package graph

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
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

	// Marked skills stand out in a chart.
	Marked bool `json:"-"`
}

// Edge leads from the path of a skill to the path of one that it refers to.
type Edge struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Kind is the strongest of its references: "declaration", "call" or "mention".
	Kind string `json:"kind"`
}

// The kinds of edge.
const (
	Declaration = "declaration"
	Call        = "call"
	Mention     = "mention"
)

var edgeKinds = map[skill.Strength]string{skill.Declaration: Declaration, skill.Call: Call, skill.Mention: Mention}

// NodeOf is the node of a skill.
func NodeOf(s *skill.Skill) Node {
	return Node{Slug: s.Label, Path: s.Path, Meta: s.IsMeta()}
}

// New draws a library without its mirrors. Given skills, it keeps only those, what they need and what needs them.
func New(library *skill.Library, around []*skill.Skill, mentions bool) *Graph {
	g := &Graph{Schema: 1, Nodes: []Node{}, Edges: []Edge{}}
	missing := map[string]bool{}
	for _, s := range library.Skills {
		if s.IsMirror() {
			continue
		}
		g.Nodes = append(g.Nodes, NodeOf(s))
		g.Nodes[len(g.Nodes)-1].Marked = slices.ContainsFunc(around, func(other *skill.Skill) bool { return other.Main == s })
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
