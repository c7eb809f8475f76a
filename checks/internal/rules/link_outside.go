package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// projectPage is written for people who browse the repository, and no agent needs it.
var projectPage = lazy.Regexp(`^(?:README|LICEN[CS]E|NOTICE|CHANGELOG|CONTRIBUTING|CODE_OF_CONDUCT|SECURITY)(?:[._-]|$)`)

var linkOutsideRule = engine.Rule{
	ID: "link-outside", Group: "files", Severity: finding.Notice, Reads: engine.Library,
	Summary: lang.T("A link leaves the skill for a file that is not installed with it", "链接指向技能之外、不会随技能安装的文件"),
	Explanation: lang.T("Installers copy a skill's folder, so the link works only in the repository. Files of a dependency, of a skill listed under a key such as `relatedSkills`, of a sibling whose name starts with the same word, of the skill's main copy, of a nested skill or of the skill around this one are fine, and so is anything in a plugin, which is installed whole. So are a README or licence, and the links of an example or a project's own skill. It is reported once per skill, and not at all where most siblings do it.",
		"安装程序只复制技能目录，所以这样的链接只在仓库里有效。依赖的技能、`relatedSkills` 等键下列出的技能、名称以同一个词开头的同级技能、主副本、嵌套的技能或外层技能中的文件没有问题；插件会整体安装，插件内的文件也没有问题。README、许可证，以及示例技能和项目自用技能中的链接也没有问题。每个技能只报告一次；大多数同级技能都如此时不作报告。"),
	CheckSkill: checkOutsideLinks,
}

func checkOutsideLinks(p *engine.Pass, s *skill.Skill) {
	if s.Files[0].IsLink() || isExample(s) {
		return
	}
	staysInPlace := s.Layout == skill.Flat || isProjectSkill(s) || s.IsMirror() && strings.HasPrefix(s.Path, "docs/")
	var outside []fileLink
	for _, link := range fileLinks(s) {
		if link.leavesTree() && !isOtherCheckout(s, link) && !notAFile.MatchString(link.written) {
			outside = append(outside, link)
		}
		if link.leavesTree() || staysInPlace || projectPage.MatchString(path.Base(link.file)) && p.Lib.Owner(link.file) == nil {
			continue
		}
		presence, file := p.Lib.Lookup(link.file)
		if presence == skill.Present && !installedWith(p.Lib, s, link.file) && !installedWith(p.Lib, s, file) && !opensInPlugin(p, s, link) {
			outside = append(outside, link)
		}
	}
	if len(outside) == 0 {
		return
	}
	d := engine.Draft{
		At: outside[0].At, Origin: path.Dir(outside[0].file),
		// Where most skills reach outside, the library is meant to be installed whole.
		Habit:   engine.Habit{Name: "outside", Severity: finding.Off},
		Message: lang.T("%s is outside the skill's folder, so it is not installed with it", "%s 在技能目录之外，不会随技能一起安装", plain.Code(outside[0].written)),
		Help:    lang.T("move it into the skill, or link to it by its web address", "请把它移到技能里，或改用它的网址"),
	}
	if owner := p.Lib.Owner(outside[0].file); owner != nil && !outside[0].leavesTree() {
		d.Help = lang.T("add %s to `depends_on`, or move the file into this skill", "请把 %s 加入 `depends_on`，或把文件移到本技能里", plain.Code(owner.Label))
	}
	for _, link := range outside[1:] {
		d.Related = append(d.Related, engine.Relation{Skill: s, At: link.At, Note: lang.T("so is %s", "%s 也是如此", plain.Code(link.written))})
	}
	p.Report(s, d)
}

func installedWith(lib *skill.Library, s *skill.Skill, file string) bool {
	owner := lib.Owner(file)
	return owner != nil && (owner.Main == s.Main || owner.Dir == file || s.Contains(owner) || owner.Contains(s) || slices.Contains(s.Dependencies, owner) ||
		listsCompanion(s, owner) || areOneSeries(s, owner))
}

// areOneSeries reports whether two siblings are named as parts of one set, such as crm-import and crm-export.
func areOneSeries(a, b *skill.Skill) bool {
	return folderOf(a) == folderOf(b) && seriesOf(a) == seriesOf(b)
}

// listsCompanion reports whether the frontmatter lists another skill under a key of the library's own, such as relatedSkills.
func listsCompanion(s, other *skill.Skill) bool {
	return slices.ContainsFunc(slices.Concat(s.Front.Entries(), s.Front.Get("metadata").Entries()), func(field *document.Field) bool {
		return strings.Contains(strings.ToLower(field.Key), "skills") && slices.Contains(field.Strings(), other.Slug)
	})
}

// opensInPlugin reports whether some copy of the skill is in a plugin that also holds the link's file.
func opensInPlugin(p *engine.Pass, s *skill.Skill, link fileLink) bool {
	const maxMirrors = 20
	plugins := engine.Shared(p.Run, findPluginDirs)
	for _, c := range append([]*skill.Skill{s}, s.Main.Mirrors[:min(len(s.Main.Mirrors), maxMirrors)]...) {
		file := path.Join(c.Dir, link.written)
		for dir := c.Dir; dir != "." && isPresent(p.Lib, file); {
			dir = path.Dir(dir)
			// OpenClaw's manifests are not among the catalogues that are read.
			isPlugin := plugins[dir] || p.Lib.File(path.Join(dir, "openclaw.plugin.json")) != nil
			if isPlugin && (dir == "." || strings.HasPrefix(file, dir+"/")) {
				return true
			}
		}
	}
	return false
}

// isExample reports whether a skill is kept among examples, to be read where it is.
func isExample(s *skill.Skill) bool {
	return passage.OfFile(path.Join(path.Dir(s.Dir), skill.EntryName)).Is(passage.Sample)
}
