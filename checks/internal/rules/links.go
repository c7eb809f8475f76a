package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var (
	// A file has an extension or a folder. "url" and "link" are blanks in a template.
	fileLike = lazy.Regexp(`\.[A-Za-z]\w{0,7}$|/`)
	// notAFile is an address without its scheme, or a name that stands for any.
	notAFile = lazy.Regexp(`(?i)^(?:www\.|[\w.-]+\.(?:com|org|net|io|dev|cn)(?:/|$))|@|(?:^|/)(?:path/to|url|link|your[-_]\w+|x{3,}|n{3,}|yyyy)(?:[/._-]|$)`)
)

// fileLink is a link from the body to a file of the repository.
type fileLink struct {
	document.Link
	// written is the path in the link, and file where it leads from the top of the tree.
	written, file string
}

func (l fileLink) leavesTree() bool { return l.file == ".." || strings.HasPrefix(l.file, "../") }

// fileLinks leaves out links to skills, which the reference rules judge.
func fileLinks(s *skill.Skill) []fileLink {
	var links []fileLink
	seen := map[string]bool{}
	for _, link := range s.Links {
		if strings.HasPrefix(link.Target, "http") && strings.Contains(link.Target, "://") {
			continue
		}
		written := skill.LinkPath(link.Target)
		toSkill := strings.EqualFold(path.Base(written), skill.EntryName) && path.Dir(written) != "."
		if written == "" || strings.ContainsAny(written, ":$") || strings.ContainsAny(written[:1], "/~%") || toSkill || seen[written] ||
			!fileLike.MatchString(written) && !strings.HasPrefix(written, "LICENSE") {
			continue
		}
		seen[written] = true
		links = append(links, fileLink{link, written, path.Join(s.Dir, written)})
	}
	return links
}

var linkMissingRule = engine.Rule{
	ID: "link-missing", Group: "files", Severity: finding.Warning, Reads: engine.Library,
	Summary: lang.T("A link points to a file that is not there", "链接指向的文件不存在"),
	Explanation: lang.T("A link resolves from the skill's folder, with the exact letter case and forward slashes. Anchors, escapes and `${CLAUDE_SKILL_DIR}` are understood. Placeholders, links inside code and paths in prose are left alone, since they may name files of the user's project. A mirror that lacks files of its main copy is reported once.",
		"链接从技能所在目录开始解析，区分大小写，且必须使用正斜杠。锚点、转义和 `${CLAUDE_SKILL_DIR}` 都能识别。占位符、代码中的链接和正文里的路径不作检查，因为它们可能指的是用户项目中的文件。副本缺少主副本中的文件时只报告一次。"),
	CheckSkill: checkMissingLinks,
}

func checkMissingLinks(p *engine.Pass, s *skill.Skill) {
	var uncopied []fileLink
	for _, link := range fileLinks(s) {
		d := engine.Draft{At: link.At, Subject: link.written}
		// Nothing is known of files beyond the tree, so link-outside reports those.
		if link.leavesTree() {
			continue
		}
		presence, actual := p.Lib.Lookup(link.file)
		switch {
		case presence == skill.OtherCase:
			d.Message = lang.T("%s differs from the file's name in letter case, so the link breaks on Linux", "%s 与实际文件名的大小写不同，在 Linux 上链接会失效", plain.Code(link.written))
			d.Help = lang.T("write %s", "请改写为 %s", plain.Code(relativePath(s.Dir, actual)))
		case presence == skill.Present && strings.Contains(link.Target, `\`):
			d.Message = lang.T("the link's path is written with backslashes, so it breaks on Linux and macOS", "链接的路径用了反斜杠，在 Linux 和 macOS 上会失效")
			d.Help = lang.T("write %s", "请改写为 %s", plain.Code(link.written))
		case presence != skill.Absent || notAFile.MatchString(link.written) || isOtherCheckout(s, link):
			continue
		case s.IsMirror() && !strings.HasPrefix(link.written, "..") && p.Lib.File(path.Join(s.Main.Dir, link.written)) != nil:
			uncopied = append(uncopied, link)
			continue
		default:
			d.Message = lang.T("the link points to %s, which does not exist", "链接指向的 %s 不存在", plain.Code(link.written))
			d.Help = whereElse(p, s, link)
		}
		p.Report(s, d)
	}
	reportUncopied(p, s, uncopied)
}

// isOtherCheckout takes a folder above the library for a repository that the reader clones beside it.
func isOtherCheckout(s *skill.Skill, link fileLink) bool {
	return path.Ext(link.file) == "" && (link.leavesTree() || s.Root != "." && !strings.HasPrefix(link.file, s.Root+"/") && s.Dir != ".")
}

// reportUncopied makes one finding of a mirror that was copied without its files, since one step mends them all.
func reportUncopied(p *engine.Pass, s *skill.Skill, links []fileLink) {
	if len(links) == 0 {
		return
	}
	d := engine.Draft{At: links[0].At, Subject: "mirror", Help: lang.T("copy what is missing from %s, or link to it there", "请从 %s 复制缺少的文件，或直接链接到那里", plain.Code(s.Main.Dir))}
	names := []string{links[0].written}
	for _, link := range links[1:] {
		names = append(names, link.written)
		d.Related = append(d.Related, engine.Relation{Skill: s, At: link.At, Note: lang.T("links to %s", "链接到 %s", plain.Code(link.written))})
	}
	d.Message = lang.T("this copy of the skill links to %s, which only the main copy has", "技能的这份副本链接到 %s，但只有主副本中才有", lang.Names(names, 2))
	p.Report(s, d)
}

func whereElse(p *engine.Pass, s *skill.Skill, link fileLink) lang.Text {
	for _, file := range s.Files[1:min(len(s.Files), 1000)] {
		if path.Base(file.Path) == path.Base(link.file) {
			return lang.T("did you mean %s?", "是不是 %s？", plain.Code(s.Relative(file.Path)))
		}
	}
	fromTop := path.Clean("/" + link.written)[1:]
	if presence, _ := p.Lib.Lookup(fromTop); presence == skill.Present {
		return lang.T("links start from the skill's folder, and %s is at the top of the repository; copy it into the skill", "链接从技能目录开始解析，而 %s 位于仓库根目录；请把它复制到技能里", plain.Code(fromTop))
	}
	return lang.T("add the file, or correct the link", "请添加该文件，或改正链接")
}

var linkOutsideRule = engine.Rule{
	ID: "link-outside", Group: "files", Severity: finding.Notice, Reads: engine.Library,
	Summary: lang.T("A link leaves the skill for a file that is not installed with it", "链接指向技能之外、不会随技能安装的文件"),
	Explanation: lang.T("Installers copy a skill's folder, so the link works only in the repository. Files of a dependency, of the skill's main copy, of a nested skill or of the skill around this one are fine, and so is anything in a plugin, which is installed whole. It is reported once per skill.",
		"安装程序只复制技能目录，所以这样的链接只在仓库里有效。依赖的技能、主副本、嵌套的技能或外层技能中的文件没有问题；插件会整体安装，插件内的文件也没有问题。每个技能只报告一次。"),
	CheckSkill: checkOutsideLinks,
}

func checkOutsideLinks(p *engine.Pass, s *skill.Skill) {
	// A project's own skills are used where they are.
	staysInPlace := s.Layout == skill.Flat || strings.HasPrefix(s.Root, ".") && s.Root != "."
	var outside []fileLink
	for _, link := range fileLinks(s) {
		if link.leavesTree() && !isOtherCheckout(s, link) && !notAFile.MatchString(link.written) {
			outside = append(outside, link)
		}
		if link.leavesTree() || staysInPlace {
			continue
		}
		presence, file := p.Lib.Lookup(link.file)
		if presence == skill.Present && !installedWith(p.Lib, s, link.file) && !installedWith(p.Lib, s, file) {
			outside = append(outside, link)
		}
	}
	if len(outside) == 0 {
		return
	}
	d := engine.Draft{
		At:      outside[0].At,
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
	if owner != nil && (owner.Main == s.Main || owner.Dir == file || s.Contains(owner) || owner.Contains(s) || slices.Contains(s.Dependencies, owner)) {
		return true
	}
	plugin := path.Dir(s.Root)
	return lib.File(path.Join(plugin, ".claude-plugin/plugin.json")) != nil && (plugin == "." || strings.HasPrefix(file, plugin+"/"))
}
