package rules

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/skill"
)

// components are the sets of skills that all depend on each other. Most hold one skill.
type components struct {
	// sets has every set after the sets that it depends on.
	sets  [][]*skill.Skill
	setOf map[*skill.Skill]int
}

func (c *components) together(a, b *skill.Skill) bool { return c.setOf[a] == c.setOf[b] }

// findComponents is Tarjan's algorithm.
func findComponents(r *engine.Run) *components {
	lib := r.Lib
	c := &components{setOf: make(map[*skill.Skill]int, len(lib.Skills))}
	order := make(map[*skill.Skill]int, len(lib.Skills))
	var stack []*skill.Skill
	var visit func(s *skill.Skill) int
	visit = func(s *skill.Skill) int {
		low, depth := len(order)+1, len(stack)
		order[s] = low
		stack = append(stack, s)
		for _, next := range s.Dependencies {
			if order[next] == 0 {
				low = min(low, visit(next))
			} else if _, done := c.setOf[next]; !done {
				low = min(low, order[next])
			}
		}
		if low == order[s] {
			for _, member := range stack[depth:] {
				c.setOf[member] = len(c.sets)
			}
			c.sets = append(c.sets, slices.Clone(stack[depth:]))
			stack = stack[:depth]
		}
		return low
	}
	for _, s := range lib.Skills {
		if order[s] == 0 {
			visit(s)
		}
	}
	return c
}

// shortestCycle returns the skills on the shortest way from start back to it, start first and last.
func (c *components) shortestCycle(start *skill.Skill) []*skill.Skill {
	cameFrom := map[*skill.Skill]*skill.Skill{}
	for queue := []*skill.Skill{start}; len(queue) > 0 && cameFrom[start] == nil; queue = queue[1:] {
		for _, next := range queue[0].Dependencies {
			if cameFrom[next] == nil && c.together(next, start) {
				cameFrom[next] = queue[0]
				queue = append(queue, next)
			}
		}
	}
	cycle := []*skill.Skill{start}
	for s := cameFrom[start]; s != start; s = cameFrom[s] {
		cycle = append(cycle, s)
	}
	cycle = append(cycle, start)
	slices.Reverse(cycle)
	return cycle
}

func cyclesOf(p *engine.Pass) *components { return engine.Shared(p.Run, findComponents) }
