package rules

import (
	"fmt"
	"io/fs"
	"path"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var fileSymlinkRule = engine.Rule{
	ID: "file-symlink", Group: "files", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary:     lang.T("`SKILL.md` is a symbolic link", "`SKILL.md` 是符号链接"),
	Explanation: lang.T("Codex follows a linked folder, but skips a linked `SKILL.md`.", "Codex 会跟随指向目录的链接，但会跳过作为链接的 `SKILL.md`。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) {
		if s.Layout == skill.Folder && s.Files[0].IsLink() && !s.OutOfReach(host.Codex) {
			reportForHosts(p, s, host.LinkedFile, engine.Draft{
				Origin: linksFolder(s.Path), Plural: lang.T("links", "链接"),
				Message: lang.T("`SKILL.md` is a symbolic link", "`SKILL.md` 是符号链接"),
				Help:    lang.T("make it a real file, or link the whole folder instead", "请换成真实文件，或改为链接整个目录"),
			})
		}
	},
}

var fileBrokenLinkRule = engine.Rule{
	ID: "file-broken-link", Group: "files", Severity: finding.Error, Reads: engine.Library, Reason: finding.Unloadable, ExplainsUnread: true,
	Summary: lang.T("A symbolic link leads nowhere", "符号链接已失效"),
	Explanation: lang.T("No host finds a skill through a broken link to its folder or entry file. A broken link among a skill's other files stops `skillsteward install`: that is a warning, and an error for the change that breaks or adds it. Links that break alike in one folder are one finding. A link to a skill that git ignores, as one that is built or installed later, is a notice. A link in a `skills` folder that was committed as a plain file with its target in it, as happens on Windows, is a warning.",
		"指向技能目录或入口文件的链接失效后，任何宿主都无法通过它找到技能。技能的其他文件中有失效的链接时，`skillsteward install` 会拒绝安装：这是警告；对于造成或新增该失效链接的改动则是错误。同一目录中以相同方式失效的链接只算一个问题。指向被 git 忽略的技能（如稍后构建或安装的）的链接是提示。`skills` 目录中的链接若被提交成只写着目标路径的普通文件（常见于 Windows），则是警告。"),
	CheckLibrary: func(p *engine.Pass) {
		moves := renamedPaths(p.Change)
		standsForSkill := map[string]bool{}
		for _, name := range p.Lib.SkillLinks {
			standsForSkill[name] = true
		}
		checkSkillLinks(p, standsForSkill, moves)
		checkFlattenedLinks(p)
		for _, s := range p.Lib.Skills {
			checkInnerLinks(p, s, standsForSkill, moves)
			skipChangedSubmodules(p, s)
		}
	},
}

var brokenLinks = lang.T("broken links", "失效的链接")

// checkSkillLinks judges the links that stand for skills, by their place or by what they led to before.
func checkSkillLinks(p *engine.Pass, standsForSkill map[string]bool, moves map[string]string) {
	for _, file := range p.Lib.Files() {
		if !file.IsLink() {
			continue
		}
		old := formerLink(p.Change, file.Path)
		ledToSkill := old != nil && p.Change.Before.LeadsToSkill(old.Path)
		if !standsForSkill[file.Path] && (!ledToSkill || p.Lib.Owner(file.Path) != nil || p.Lib.Ignores(file.Path)) {
			continue
		}
		link := p.Lib.Symlink(file.Path)
		d := engine.Draft{Subject: link.Text, Help: linkHelp(link, moves), Message: lang.T("the link leads nowhere, so no host finds a skill through it", "链接已失效，宿主无法通过它找到技能")}
		switch link.State {
		case skill.LinkDangles, skill.LinkLoops:
		case skill.LinkLeaves:
			// Nothing is known of what lies outside, unless a change adds the link and it is seen not to work.
			if p.Change == nil || old != nil && old.State == skill.LinkLeaves || isOnDisk(p.Run, link.Path) {
				continue
			}
		case skill.LinkResolves:
			if !ledToSkill || p.Lib.File(link.Target) != nil || p.Lib.LeadsToSkill(link.Path) {
				continue
			}
		case skill.LinkUnreadable:
			continue
		}
		if old != nil && old.State == skill.LinkResolves && old.Text == link.Text {
			d.Message = lang.T("this change moves or deletes the link's target, so no host finds the skill through the link", "此改动移动或删除了链接的目标，宿主无法再通过该链接找到技能")
		}
		if link.State == skill.LinkDangles && !ledToSkill && p.IsGitIgnored(link.Target) {
			d.Severity = finding.Notice
			d.Message = lang.T("the link leads to a path that git ignores, so a fresh clone has no skill here", "链接指向被 git 忽略的路径，新克隆的仓库在这里没有技能")
			d.Help = lang.T("commit %s, or ignore the link too", "请提交 %s，或把链接也一并忽略", plain.Code(link.Target))
		}
		d.In, d.Plural = document.ParseText(link.Path, []byte(link.Text)), brokenLinks
		d.At, d.Origin = d.In.LineSpan(1), fmt.Sprint(linksFolder(link.Path), link.State)
		p.Report(nil, d)
	}
}

// linksFolder is the folder of skills that a link stands in. Such links are made together, often by a script.
func linksFolder(link string) string {
	if path.Base(link) == skill.EntryName {
		link = path.Dir(link)
	}
	return path.Dir(link)
}

func checkInnerLinks(p *engine.Pass, s *skill.Skill, standsForSkill map[string]bool, moves map[string]string) {
	if len(s.Unfollowed) == 0 {
		return
	}
	wasBroken := map[string]bool{}
	if former := p.Change.Former(s); former != nil {
		for _, old := range former.Unfollowed {
			wasBroken[old.Name] = true
		}
	}
	for _, link := range s.Unfollowed {
		if standsForSkill[link.Path] {
			continue
		}
		if link.State == skill.LinkUnreadable {
			p.Skip(link.Path, lang.Errorf("the link cannot be read, or leads into a submodule or `node_modules`; check what it leads to by itself",
				"无法读取该链接，或它指向子模块或 `node_modules`；请单独检查它指向的内容"))
			continue
		}
		doc := document.ParseText(link.Path, []byte(link.Text))
		d := engine.Draft{
			In: doc, At: doc.LineSpan(1), Subject: link.Name, Origin: fmt.Sprint(s.Path, link.State, path.Dir(link.Text)), Plural: brokenLinks, Help: linkHelp(&link.Symlink, moves),
			Message: lang.T("the link leads to no file of the library, so the skill cannot be installed whole", "链接没有指向技能库中的文件，技能无法完整安装"),
		}
		if p.Change == nil || wasBroken[link.Name] {
			d.Severity = finding.Warning
		}
		p.Report(s, d)
	}
}

// skipChangedSubmodules keeps a review from passing a skill's files that lie in another repository.
func skipChangedSubmodules(p *engine.Pass, s *skill.Skill) {
	if p.Change == nil {
		return
	}
	for _, file := range s.Files {
		if !file.Mode.IsRegular() && !file.IsLink() && !file.Same(p.Change.Before.File(file.Path)) {
			p.Skip(file.Path, lang.Errorf("it is a submodule, whose files were not read; check what it holds by itself", "它是子模块，其中的文件未被读取；请单独检查它的内容"))
		}
	}
}

func linkHelp(link *skill.Symlink, moves map[string]string) lang.Text {
	text := plain.Code(link.Text)
	switch {
	case link.State == skill.LinkLoops:
		return lang.T("%s leads in a circle; point the link elsewhere, or delete it", "%s 形成了循环；请修改链接的目标，或删除它", text)
	case link.State == skill.LinkLeaves:
		return lang.T("%s is outside the library; bring it in, or delete the link", "%s 位于技能库之外；请把它移入库中，或删除链接", text)
	case moves[link.Target] != "":
		return lang.T("%s has moved; point the link to %s", "%s 已移动；请把链接改为指向 %s", plain.Code(link.Target), plain.Code(relativePath(path.Dir(link.Path), moves[link.Target])))
	case link.State == skill.LinkResolves:
		return lang.T("%s holds no skill now; point the link elsewhere, or delete it", "%s 中已没有技能；请修改链接的目标，或删除它", text)
	}
	return lang.T("%s does not exist; point the link elsewhere, or delete it", "%s 不存在；请修改链接的目标，或删除它", text)
}

func isOnDisk(r *engine.Run, name string) bool {
	_, err := fs.Stat(r.Files, name)
	return err == nil
}

// formerLink returns the link that was at a path before the change, or nil.
func formerLink(c *engine.Change, name string) *skill.Symlink {
	if c == nil {
		return nil
	}
	return c.Before.Symlink(name)
}

// renamedPaths maps the old paths of renamed skills' folders and entry files to the new ones.
func renamedPaths(c *engine.Change) map[string]string {
	moves := map[string]string{}
	for _, changed := range c.All() {
		if changed.Kind != skill.Renamed {
			continue
		}
		moves[changed.Before.Path] = changed.After.Path
		if changed.Before.Layout != skill.Flat && changed.After.Layout != skill.Flat {
			moves[changed.Before.Dir] = changed.After.Dir
		}
	}
	return moves
}
