package checks

import (
	"io/fs"
	"path"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// BrokenLinkRule is the id of the rule whose findings reports fold by their cause.
const BrokenLinkRule = "file-broken-link"

var _ = register(Rule{
	ID: BrokenLinkRule, Group: "files", Severity: Error,
	summary: lang.T("A symbolic link leads nowhere", "符号链接已失效"),
	why: lang.T("No host finds a skill through a broken link to its folder or entry file. A broken link among a skill's other files stops `skillsteward install`: that is a warning, and an error for the change that breaks or adds it.",
		"指向技能目录或入口文件的链接失效后，任何宿主都无法通过它找到技能。技能的其他文件中有失效的链接时，`skillsteward install` 会拒绝安装：这是警告；对于造成或新增该失效链接的改动则是错误。"),
	library: func(p *pass) {
		moves := p.change.moves()
		standsForSkill := map[string]bool{}
		for _, name := range p.lib.SkillLinks {
			standsForSkill[name] = true
		}
		checkSkillLinks(p, standsForSkill, moves)
		for _, s := range p.lib.Skills {
			checkHeldLinks(p, s, standsForSkill, moves)
		}
	},
})

// checkSkillLinks judges the links that stand for skills, by their place or by what they led to before.
func checkSkillLinks(p *pass, standsForSkill map[string]bool, moves map[string]string) {
	for _, file := range p.lib.Files() {
		if !file.IsLink() {
			continue
		}
		old := p.change.formerLink(file.Path)
		ledToSkill := old != nil && p.change.before.Library.LeadsToSkill(old.Path)
		if !standsForSkill[file.Path] && (!ledToSkill || p.lib.Owner(file.Path) != nil || p.lib.Ignores(file.Path)) {
			continue
		}
		link := p.lib.Symlink(file.Path)
		d := draft{subject: link.Text, help: linkHelp(link, moves), message: lang.T("the link leads nowhere, so no host finds a skill through it", "链接已失效，宿主无法通过它找到技能")}
		switch link.State {
		case skill.LinkDangles, skill.LinkLoops:
		case skill.LinkLeaves:
			// Nothing is known of what lies outside, unless a change adds the link and it is seen not to work.
			if p.change == nil || old != nil && old.State == skill.LinkLeaves || p.exists(link.Path) {
				continue
			}
		case skill.LinkResolves:
			if !ledToSkill || p.lib.File(link.Target) != nil || p.lib.LeadsToSkill(link.Path) {
				continue
			}
		case skill.LinkUnreadable:
			continue
		}
		if old != nil && old.State == skill.LinkResolves && old.Text == link.Text {
			d.message = lang.T("this change moves or deletes the link's target, so no host finds the skill through the link", "此改动移动或删除了链接的目标，宿主无法再通过该链接找到技能")
		}
		owner := linkOwner(file, link)
		d.at = owner.LineSpan(1)
		p.report(owner, d)
	}
}

// linkOwner stands in for the skill that a link no longer leads to.
func linkOwner(file *skill.File, link *skill.Symlink) *skill.Skill {
	name := path.Base(link.Path)
	if name == skill.EntryName {
		name = path.Base(path.Dir(link.Path))
	}
	owner := &skill.Skill{Document: document.ParseText(link.Path, []byte(link.Text)), Slug: name, Label: name, Dir: path.Dir(link.Path)}
	owner.Main, owner.Files = owner, []*skill.File{file}
	return owner
}

func checkHeldLinks(p *pass, s *skill.Skill, standsForSkill map[string]bool, moves map[string]string) {
	if len(s.Unfollowed) == 0 {
		return
	}
	wasBroken := map[string]bool{}
	if former := p.change.former(s); former != nil {
		for _, old := range former.Unfollowed {
			wasBroken[old.Name] = true
		}
	}
	for _, link := range s.Unfollowed {
		if standsForSkill[link.Path] {
			continue
		}
		if link.State == skill.LinkUnreadable {
			p.skipped = append(p.skipped, skill.Skipped{Path: link.Path, Cause: lang.Errorf("the link cannot be read, or leads into a submodule or `node_modules`; check what it leads to by itself",
				"无法读取该链接，或它指向子模块或 `node_modules`；请单独检查它指向的内容")})
			continue
		}
		doc := document.ParseText(link.Path, []byte(link.Text))
		d := draft{
			in: doc, at: doc.LineSpan(1), subject: link.Name, help: linkHelp(&link.Symlink, moves),
			message: lang.T("the link leads to no file of the library, so the skill cannot be installed whole", "链接没有指向技能库中的文件，技能无法完整安装"),
		}
		if p.change == nil || wasBroken[link.Name] {
			d.severity = Warning
		}
		p.report(s, d)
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

func (r *run) exists(name string) bool {
	_, err := fs.Stat(r.files, name)
	return err == nil
}

// formerLink returns the link that was at a path before the change, or nil.
func (c *change) formerLink(name string) *skill.Symlink {
	if c == nil {
		return nil
	}
	return c.before.Library.Symlink(name)
}

// moves maps the old paths of renamed skills' folders and entry files to the new ones.
func (c *change) moves() map[string]string {
	if c == nil {
		return nil
	}
	moves := map[string]string{}
	for _, changed := range c.bySkill {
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

// settleLinks puts the findings about linked files in the real files, where they are
// mended. A link that is reported as broken no longer counts as not checked.
func (r *Result) settleLinks() {
	broken := map[string]bool{}
	for i, f := range r.Findings {
		if f.Rule == BrokenLinkRule {
			broken[f.Path] = true
		} else if f.Owner != nil && f.Path != f.Owner.Path {
			if target := r.Library.Target(f.Path); target != nil {
				r.Findings[i].Path = target.Path
			}
		}
	}
	r.Skipped = slices.DeleteFunc(r.Skipped, func(s Skipped) bool { return broken[s.Path] })
}
