package rules

import (
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var duplicateNameRule = engine.Rule{
	ID: "duplicate-name", Group: "duplicates", Severity: finding.Error, Reads: engine.Library, Reason: finding.Duplicate,
	Summary: lang.T("Two skills under one root declare one name", "同一根目录下的两个技能声明了相同的名称"),
	Explanation: lang.T("Hosts that go by name keep only one of them. Copies of a skill under different roots, such as `skills` and `.claude/skills`, are mirrors and do not collide.",
		"按名称加载的宿主只会保留其中一个。位于不同根目录（如 `skills` 与 `.claude/skills`）的副本是镜像，不算冲突。"),
	CheckLibrary: checkDuplicateNames,
}

func checkDuplicateNames(p *engine.Pass) {
	byName := map[[2]string][]*skill.Skill{}
	for _, s := range p.Lib.Skills {
		if name := s.Front.Get("name").String(); name != "" {
			byName[[2]string{s.Root, name}] = append(byName[[2]string{s.Root, name}], s)
		}
	}
	for _, group := range byName {
		if len(group) == 1 {
			continue
		}
		// The one whose folder says something else is the one that was copied and not renamed.
		culprit := group[len(group)-1]
		for _, s := range group {
			if s.Slug != s.Name() {
				culprit = s
			}
		}
		culprit = p.Change.Newest(group, culprit)
		d := engine.Draft{At: spanOf(culprit, "name"), Subject: culprit.Name(), Group: true, Help: lang.T("give each skill its own name", "请给每个技能起不同的名称")}
		for _, s := range group {
			if s != culprit {
				d.Related = append(d.Related, engine.Relation{Skill: s, At: spanOf(s, "name"), Note: lang.T("also named %s", "名称也是 %s", plain.Code(s.Name()))})
			}
		}
		d.Message = lang.T("the name %s is also declared by %s: Gemini CLI, OpenCode, VS Code and the skills CLI keep only one of them",
			"名称 %s 已被 %s 使用：Gemini CLI、OpenCode、VS Code 和 skills CLI 只会保留其中一个", plain.Code(culprit.Name()), plain.Code(d.Related[0].Skill.Path))
		p.Report(culprit, d)
	}
}
