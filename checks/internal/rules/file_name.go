package rules

import (
	"path"
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var fileNameRule = engine.Rule{
	ID: "file-name", Group: "files", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary:     lang.T("The entry file is not spelled `SKILL.md`", "入口文件名不是 `SKILL.md`"),
	Explanation: lang.T("Hosts look for that exact name, so on Linux they never see `skill.md` or `Skill.md`, and nowhere `SKILLS.md` or `SKILL.md.txt`. Nor do they see a loose `NAME.md` in a folder such as `.claude/skills`.", "宿主只认这个文件名，所以在 Linux 上它们看不到 `skill.md` 或 `Skill.md`；`SKILLS.md` 或 `SKILL.md.txt` 则在任何系统上都看不到。直接放在 `.claude/skills` 等目录中的 `NAME.md` 同样不会被加载。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) {
		if name := path.Base(s.Path); s.Layout == skill.Folder && name != skill.EntryName {
			trait := host.LowerCaseFileName
			if !strings.EqualFold(name, skill.EntryName) {
				trait = host.OtherFileName
			}
			reportForHosts(p, s, trait, engine.Draft{
				Message: lang.T("the file is named %s, not `SKILL.md`", "文件名是 %s，而不是 `SKILL.md`", plain.Code(name)),
				Help:    lang.T("rename it with `git mv`, which also works where the disk ignores case", "请用 `git mv` 改名；在不区分大小写的磁盘上它同样有效"),
			})
		} else if s.Layout == skill.Flat && !s.FlatHost && len(host.Reading(s.Dir)) > 0 && s.Description() != "" {
			p.Report(s, engine.Draft{
				Message: lang.T("the hosts that read %s load only folders with a `SKILL.md`, and never see this file", "读取 %s 的宿主只加载含有 `SKILL.md` 的目录，看不到这个文件", plain.Code(s.Dir)),
				Help:    lang.T("move it to %s", "请把它移到 %s", plain.Code(path.Join(s.Dir, s.Slug, skill.EntryName))),
			})
		}
	},
}
