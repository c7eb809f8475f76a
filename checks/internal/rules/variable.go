package rules

import (
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var pathVariableRule = engine.Rule{
	ID: "path-variable", Group: "files", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A skill reaches its own files through a variable that no host sets", "技能通过没有宿主会设置的变量访问自己的文件"),
	Explanation: lang.T("Claude Code replaces `${CLAUDE_SKILL_DIR}`. A name like it, such as `${CLAUDE_SKILL_ROOT}`, stays as it is and is empty in a shell, so the path starts at the root of the disk. It is reported only before a path that exists in the skill's folder, and not if the skill sets the variable or speaks of it.",
		"Claude Code 会替换 `${CLAUDE_SKILL_DIR}`。`${CLAUDE_SKILL_ROOT}` 这类相近的名称不会被替换，在 shell 中为空，路径便从磁盘根目录算起。只有其后的路径确实存在于技能目录中时才报告；技能自己设置或说明了该变量的不报告。"),
	CheckSkill: checkPathVariables,
}

var variablePath = lazy.Regexp(`(\$\{?(CLAUDE_SKILLS?_[A-Z_]+)\}?)"?/([\w.-]+)`)

func checkPathVariables(p *engine.Pass, s *skill.Skill) {
	const right = "CLAUDE_SKILL_DIR"
	body := s.Text[s.BodyStart:]
	if strings.Count(body, "CLAUDE_SKILL") == strings.Count(body, right) {
		return
	}
	own := map[string]bool{}
	for _, file := range s.Files {
		first, _, _ := strings.Cut(s.Relative(file.Path), "/")
		own[first] = true
	}
	var name string
	var uses []document.Span
	paths := 0
	for _, match := range variablePath.FindAllStringSubmatchIndex(body, -1) {
		if written := body[match[4]:match[5]]; written == right || name != "" && written != name {
			continue
		}
		name, paths = body[match[4]:match[5]], paths+1
		if own[strings.TrimRight(body[match[6]:match[7]], ".")] {
			uses = append(uses, document.Span{Start: s.BodyStart + match[2], End: s.BodyStart + match[3]})
		}
	}
	// Any other mention sets the variable, gives it a default or explains it.
	if len(uses) == 0 || strings.Count(body, name) > paths {
		return
	}
	d := engine.Draft{
		At: uses[0], Subject: name, Habit: engine.Habit{Name: name},
		Message: lang.T("no host sets %s, so this path leads nowhere", "没有宿主会设置 %s，这个路径无效", plain.Code(name)),
		Help:    lang.T("write `${CLAUDE_SKILL_DIR}`, or for any host a path from the skill's folder", "请改为 `${CLAUDE_SKILL_DIR}`，或改用从技能目录写起的路径，后者适用于所有宿主"),
	}
	const maxRelated = 20
	for _, at := range uses[1:min(len(uses), maxRelated)] {
		d.Related = append(d.Related, engine.Relation{Skill: s, At: at, Note: lang.T("the same variable", "同一个变量")})
	}
	p.Report(s, d)
}
