package rules

import (
	"slices"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var listingBudgetRule = engine.Rule{
	ID: "listing-budget", Group: "frontmatter", Severity: finding.Notice, Reads: engine.Library,
	Summary: lang.T("A few long descriptions together pass a host's budget", "少数几条过长的描述合起来超出了宿主的预算"),
	Explanation: lang.T("A host shows its model all names and descriptions in a fixed space, and cuts them when they do not fit, so the words that say when to use a skill are lost. This is said of a `skills` folder that would fit with descriptions of 400 characters. A larger one is taken to be installed in part.",
		"宿主在固定的篇幅内向模型展示所有名称和描述，放不下就会截断，说明何时使用技能的文字便会丢失。只有把描述都缩短到 400 个字符就能放下的 `skills` 目录才会被报告；更大的目录被视为只安装其中一部分。"),
	CheckLibrary: checkListingBudget,
}

func checkListingBudget(p *engine.Pass) {
	const ampleDescription = 400
	byRoot := map[string][]*skill.Skill{}
	for _, s := range p.Lib.Skills {
		if !s.IsMirror() && s.ManualOnly() == nil && s.CodexManualOnly() == nil {
			byRoot[s.Root] = append(byRoot[s.Root], s)
		}
	}
	length := func(s *skill.Skill) int { return utf8.RuneCountInString(s.Name() + s.Description()) }
	for root, skills := range byRoot {
		total, longest := 0, slices.MaxFunc(skills, func(a, b *skill.Skill) int { return length(a) - length(b) })
		for _, s := range skills {
			total += length(s)
		}
		for _, h := range host.All() {
			// A slight excess costs each description only its last few words.
			if total > h.ListingBudget+h.ListingBudget/20 && len(skills)*ampleDescription <= h.ListingBudget && p.Targets(longest, h.ID) {
				p.Report(longest, engine.Draft{
					At: spanOf(longest, "description"), Subject: root, LibraryWide: true,
					Message: lang.T("the %d skills in %s have %d characters of names and descriptions, and %s may list only %d, cutting each", "%[2]s 中 %[1]d 个技能的名称和描述共有 %[3]d 个字符，而 %[4]s 可能只列出 %[5]d 个，每条都会被截断",
						len(skills), plain.Code(root), total, h.Name, h.ListingBudget),
					Help: lang.T("shorten the longest, such as this one, and put when to use a skill first", "请缩短最长的几条（例如这一条），并把何时使用写在最前面"),
				})
				break
			}
		}
	}
}
