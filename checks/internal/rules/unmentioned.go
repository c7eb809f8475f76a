package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var folderUnmentionedRule = engine.Rule{
	ID: "folder-unmentioned", Group: "files", Severity: finding.Notice, Reads: engine.OneSkill,
	Summary: lang.T("A `scripts` or `references` folder is never mentioned", "`scripts` 或 `references` 目录从未被提到"),
	Explanation: lang.T("An agent opens only the files that it is told about. Naming the folder, or any one file in it, is enough, in the skill or in a page that the skill names.",
		"智能体只会打开被告知的文件。在技能中，或在技能提到的页面中，写出该目录或其中任意一个文件即可。"),
	CheckSkill: checkUnmentionedFolders,
}

func checkUnmentionedFolders(p *engine.Pass, s *skill.Skill) {
	// At the top of a repository these folders usually serve the repository.
	if s.Unreadable() || s.Dir == "." {
		return
	}
	for _, folder := range []string{"references/", "scripts/"} {
		var names []string
		for _, file := range s.Files[1:] {
			if name := path.Base(file.Path); strings.HasPrefix(s.Relative(file.Path), folder) && !strings.HasPrefix(name, ".") {
				names = append(names, name)
			}
		}
		if len(names) > 0 && !mentions(s.Text, folder, names) && !slices.ContainsFunc(s.Files[1:], func(page *skill.File) bool {
			if !page.Mode.IsRegular() || !strings.Contains(s.Text, path.Base(page.Path)) && !strings.Contains(s.Text, path.Dir(s.Relative(page.Path))+"/") {
				return false
			}
			content, err := page.Read()
			return err != nil || mentions(string(content), folder, names)
		}) {
			p.Report(s, engine.Draft{
				At: spanOf(s, "name"), Subject: folder,
				Message: lang.T("the skill never mentions %s, so an agent will not find %s", "技能从未提到 %s，智能体不会发现 %s", plain.Code(folder), lang.Names(names, 2)),
				Help:    lang.T("say when to use these files, or remove them", "请说明何时使用这些文件，或删除它们"),
			})
		}
	}
}

func mentions(text, folder string, names []string) bool {
	bare := strings.TrimSuffix(folder, "/")
	forms := []string{folder, bare + `\`, "`" + bare + "`", "/" + bare, bare + " folder", bare + " director", bare + " 目录", bare + " 文件夹", "cd " + bare, "from " + bare + " import"}
	for _, name := range names {
		forms = append(forms, name)
		if module, isPython := strings.CutSuffix(name, ".py"); isPython {
			forms = append(forms, bare+"."+module)
		}
	}
	return slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(text, form) })
}
