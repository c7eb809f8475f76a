package rules

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// maxChainShown keeps a message readable when a chain runs through hundreds of skills.
const maxChainShown = 12

func formatChain(chain []*skill.Skill, hops int) string {
	var names []string
	for _, s := range chain[:min(len(chain), maxChainShown)] {
		names = append(names, plain.Code(s.Label))
	}
	if hops >= len(names) {
		names = append(names, "…")
	}
	return strings.Join(names, " → ")
}

var referenceCycleRule = engine.Rule{
	ID: "reference-cycle", Group: "references", Severity: finding.Warning, Reads: engine.Library,
	Summary: lang.T("Skills depend on each other in a circle", "技能之间存在循环依赖"),
	Explanation: lang.T("If each skill must be read before the other, none can come first. Cycles follow declarations and calls; a link back to a caller is only a mention.",
		"如果每个技能都要求先读另一个，就没有哪个能排在最前面。循环只看声明和调用；指回调用方的链接只算提及。"),
	CheckLibrary: checkCycles,
}

func checkCycles(p *engine.Pass) {
	for _, set := range cyclesOf(p).sets {
		if len(set) == 1 && !slices.Contains(set[0].Dependencies, set[0]) {
			continue
		}
		set = slices.SortedFunc(slices.Values(set), func(a, b *skill.Skill) int { return strings.Compare(a.Path, b.Path) })
		start := p.Change.Newest(set, set[0])
		cycle := cyclesOf(p).shortestCycle(start)
		d := engine.Draft{
			At: dependencyOn(start, cycle[1]).At, Group: true,
			Message: lang.T("the dependencies form a cycle: %s", "依赖形成了循环：%s", formatChain(cycle, len(cycle)-1)),
			Help:    lang.T("remove one of them, or move what the skills share into a meta-skill", "请去掉其中一条依赖，或把共用的部分抽成元技能"),
		}
		if others := len(set) - (len(cycle) - 1); others > 0 {
			d.Message = lang.T("%s; further cycles take in %d more", "%s；另有 %d 个技能卷入了相连的循环", d.Message, others)
		}
		for _, s := range set {
			if s != start {
				next := s.Dependencies[slices.IndexFunc(s.Dependencies, func(next *skill.Skill) bool { return cyclesOf(p).together(s, next) })]
				d.Related = append(d.Related, engine.Relation{Skill: s, At: dependencyOn(s, next).At, Note: lang.T("depends on %s", "依赖 %s", plain.Code(next.Label))})
			}
		}
		p.Report(start, d)
	}
}

var referenceDepthRule = engine.Rule{
	ID: "reference-depth", Group: "references", Severity: finding.Notice, Reads: engine.Library,
	Summary: lang.T("A chain of dependencies has more than two hops", "依赖链超过两跳"),
	Explanation: lang.T("Each hop is one more file that an agent must decide to open, and the far end is often never read. A chain is reported once, on the skill at its top. A dependency that the top skill also declares itself is one hop away.",
		"每多一跳，智能体就要多决定打开一个文件，链条末端常常根本不会被读到。每条链只在最顶端的技能上报告一次。顶端技能自己也声明了的依赖算作一跳。"),
	CheckSkill: checkDepth,
}

// checkDepth looks for a skill that cannot be reached in fewer than three hops.
func checkDepth(p *engine.Pass, top *skill.Skill) {
	const maxHops = 2
	if len(top.Callers) > 0 || len(top.Dependencies) == 0 {
		return
	}
	cameFrom := map[*skill.Skill]*skill.Skill{}
	level := []*skill.Skill{top}
	for hop := 1; hop <= maxHops+1; hop++ {
		var reached []*skill.Skill
		for _, s := range level {
			for _, next := range s.Dependencies {
				if cameFrom[next] != nil {
					continue
				}
				if cameFrom[next] = s; hop > maxHops {
					chain := []*skill.Skill{top, cameFrom[s], s, next}
					p.Report(top, engine.Draft{
						At:      dependencyOn(top, chain[1]).At,
						Message: lang.T("%s is three hops away: %s", "%s 隔了三跳：%s", plain.Code(next.Label), formatChain(chain, hop)),
						Help:    lang.T("depend on it directly if it is needed, or shorten the chain", "如果确实需要它，请直接依赖；否则请缩短依赖链"),
					})
					return
				}
				reached = append(reached, next)
			}
		}
		level = reached
	}
}
