package rules

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/crossref"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var pathInstalledRule = engine.Rule{
	ID: "path-installed", Group: "files", Severity: finding.Warning, Reads: engine.Library | engine.Changes,
	Summary: lang.T("A skill reaches its own or a sibling's files through one install folder", "技能通过某个固定的安装目录访问自己或同级技能的文件"),
	Explanation: lang.T("A path such as `~/.claude/skills/NAME/scripts/run.py` fails in a plugin, in a project and on another host. A folder on one machine's disk is a warning. A host's folder is a notice, and where the README says to install there, only for the change that brings it. Install commands, pages that offer several places, and a way that most skills share are left alone.",
		"`~/.claude/skills/NAME/scripts/run.py` 这样的路径在插件、项目或其他宿主中都会失效。某台机器磁盘上的目录是警告。宿主的目录是提示；若 README 写明安装到那里，则只对引入它的改动提示。安装命令、给出多个位置的页面，以及多数技能共有的写法不作报告。"),
	CheckLibrary: checkInstalledPaths,
}

func checkInstalledPaths(p *engine.Pass) {
	isInstalled := func(problem crossref.Problem) bool { return problem.Cause == crossref.InstalledPath }
	var pages []crossref.Result
	var users []*skill.Skill
	for _, page := range engine.Shared(p.Run, findCrossrefs).pages {
		if slices.ContainsFunc(page.Problems, isInstalled) {
			pages, users = append(pages, page), append(users, page.Skill)
		}
	}
	guides := installGuides(p, users)
	for _, page := range pages {
		problems := slices.DeleteFunc(slices.Clone(page.Problems), func(q crossref.Problem) bool { return !isInstalled(q) })
		folder := problems[0].Origin
		if folder != "" && guides.mention(page.Skill, folder) && slices.ContainsFunc(problems, func(q crossref.Problem) bool { return !q.IsNew }) {
			continue
		}
		d := pageDraft(page, problems, func(_ crossref.Result, first crossref.Problem, written lang.Text) engine.Draft {
			return engine.Draft{
				Message: lang.T("the skill uses %s, which works only where it is installed in that folder", "技能使用了 %s，只有安装在该目录时才有效", written),
				Help:    lang.T("start from the skill's folder: %s", "请从技能目录写起：%s", plain.Code(first.Instead)),
			}
		})
		if d.Subject = ""; folder != "" {
			d.Severity, d.Habit = finding.Notice, engine.Habit{Name: folder, Severity: finding.Off}
		}
		p.Report(page.Skill, d)
	}
}
