package checks

import (
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

var _ = register(Rule{
	ID: "duplicate-skill", Group: "duplicates", Severity: Warning,
	summary: lang.T("A skill is a copy of another", "技能是另一个技能的副本"),
	why:     lang.T("An agent cannot choose between two skills that say the same, and a fix reaches only one of them. Mirrors are not duplicates.", "两个内容相同的技能会让智能体无从选择，修正也只会落在其中一个上。镜像不算重复。"),
	library: checkCopies,
})

func checkCopies(p *pass) {
	// A line in more skills than this is a template's.
	const templateLine, copyShare = 4, 0.7
	holders, size := map[string][]*skill.Skill{}, map[*skill.Skill]int{}
	shared := map[[2]*skill.Skill]int{}
	for _, s := range p.lib.Skills {
		if s.IsMirror() {
			continue
		}
		for line := range strings.Lines(s.Description() + "\n" + s.Text[s.BodyStart:]) {
			line = strings.TrimSpace(line)
			if have := holders[line]; line != "" && (len(have) == 0 || have[len(have)-1] != s) {
				holders[line] = append(have, s)
				size[s] += len(line)
			}
		}
	}
	for line, have := range holders {
		for i := 0; i < len(have) && len(have) <= templateLine; i++ {
			for _, later := range have[i+1:] {
				shared[[2]*skill.Skill{have[i], later}] += len(line)
			}
		}
	}
	for pair, bytes := range shared {
		if share := float64(bytes) / float64(max(size[pair[0]], size[pair[1]])); share >= copyShare {
			original, s := pair[0], p.change.newest(pair[:], pair[1])
			if s == original {
				original = pair[1]
			}
			p.report(s, draft{
				at: spanOf(s, "description"), subject: original.Slug, group: true,
				message: lang.T("%s is a copy of %s: %.0f%% of their text is the same", "%s 是 %s 的副本：%.0f%% 的内容相同", code(s.Label), code(original.Label), 100*share),
				help:    lang.T("keep one and extend it", "请只保留一个，在它的基础上扩展"),
				related: []relation{{skill: original, at: spanOf(original, "description"), note: lang.T("the other copy", "另一份")}},
			})
		}
	}
}
