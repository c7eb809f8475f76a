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

var (
	// A file has an extension or a folder. "url" and "link" are placeholders.
	fileLike = lazy.Regexp(`\.[A-Za-z]\w{0,7}$|/`)
	// notAFile is an address without its scheme, or a placeholder.
	notAFile = lazy.Regexp(`(?i)^(?:www\.|[\w.-]+\.(?:com|org|net|io|dev|cn)(?:/|$))|@|(?:^|/)(?:path/to|url|link|your[-_]\w+|x{3,}|n{3,}|yyyy)(?:[/._-]|$)|x{3,}[/._-]`)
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
		links = append(links, fileLink{link, written, path.Join(s.RealDir(), written)})
	}
	return links
}

var linkMissingRule = engine.Rule{
	ID: "link-missing", Group: "files", Severity: finding.Warning, Reads: engine.Library,
	Summary: lang.T("A link points to a file that is not there", "链接指向的文件不存在"),
	Explanation: lang.T("A link resolves from the folder where the file really lives, with the exact letter case and forward slashes. Anchors, escapes and `${CLAUDE_SKILL_DIR}` are understood. Placeholders, links inside code and paths in prose are left alone, since they may name files of the user's project. So are links in a sample, to a web site's page, into a project's folder such as `.github`, and to a path that git ignores. Links into one missing folder are one finding, and so are mirrors that lack the files of their main copies.",
		"链接从文件真正所在的目录开始解析，区分大小写，且必须使用正斜杠。锚点、转义和 `${CLAUDE_SKILL_DIR}` 都能识别。占位符、代码中的链接和正文里的路径不作检查，因为它们可能指的是用户项目中的文件。示例中的链接、指向网站页面、`.github` 等项目目录或被 git 忽略的路径的链接也是如此。指向同一个缺失目录的链接只算一个问题，缺少主副本文件的镜像也是如此。"),
	CheckSkill: checkMissingLinks,
}

func checkMissingLinks(p *engine.Pass, s *skill.Skill) {
	var uncopied []fileLink
	for _, link := range fileLinks(s) {
		// Nothing is known of files beyond the tree, so link-outside reports those.
		if link.leavesTree() || isReportedOnPage(p, s, link) {
			continue
		}
		d := engine.Draft{At: link.At, Subject: link.written}
		presence, actual := p.Lib.Lookup(link.file)
		switch {
		case presence == skill.OtherCase:
			d.Message = lang.T("%s differs from the file's name in letter case, so the link breaks on Linux", "%s 与实际文件名的大小写不同，在 Linux 上链接会失效", plain.Code(link.written))
			d.Help = writeInstead(relativePath(s.RealDir(), actual))
		case presence == skill.Present && strings.Contains(link.Target, `\`):
			d.Message = lang.T("the link's path is written with backslashes, so it breaks on Linux and macOS", "链接的路径用了反斜杠，在 Linux 和 macOS 上会失效")
			d.Help = writeInstead(link.written)
		case presence != skill.Absent || notAFile.MatchString(link.written) || isOtherCheckout(s, link) || opensElsewhere(p.Lib, s, link):
			continue
		case !isRemovedByChange(p, link) && namesNoShippedFile(p, s, link):
			continue
		case s.IsMirror() && !strings.HasPrefix(link.written, "..") && p.Lib.File(path.Join(s.Main.Dir, link.written)) != nil:
			uncopied = append(uncopied, link)
			continue
		default:
			d.Message = lang.T("the link points to %s, which does not exist", "链接指向的 %s 不存在", plain.Code(link.written))
			d.Help, d.Origin = missingLinkHelp(p, s, link), firstMissing(p.Lib, link.file)
			if isProjectSkill(s) && isPresent(p.Lib, link.written) {
				// An agent works from the top of the project, and will likely find it.
				d.Severity, d.Help = finding.Notice, writeInstead(relativePath(s.RealDir(), link.written))
			}
		}
		p.Report(s, d)
	}
	reportUncopied(p, s, uncopied)
}

// isReportedOnPage reports whether the entry file is a link to an agent or a command, on which page-link-missing has the same finding.
func isReportedOnPage(p *engine.Pass, s *skill.Skill, link fileLink) bool {
	if !s.Files[0].IsLink() || !p.IsEnabled(pageLinkMissingRule.ID) {
		return false
	}
	target := p.Lib.Target(s.Path)
	return target != nil && slices.ContainsFunc(engine.Shared(p.Run, findCrossrefs).missingLinks[target.Path], func(at document.Span) bool {
		return at.Start < link.At.End && link.At.Start < at.End
	})
}

func isPresent(lib *skill.Library, name string) bool {
	presence, _ := lib.Lookup(path.Clean(name))
	return presence == skill.Present
}

// isProjectSkill reports whether a skill is in a host's folder, where it is used without being installed.
func isProjectSkill(s *skill.Skill) bool { return strings.HasPrefix(s.Root, ".") && s.Root != "." }

// opensElsewhere reports whether a link works from a link to the entry file, or once skills are installed side by side.
func opensElsewhere(lib *skill.Library, s *skill.Skill, link fileLink) bool {
	if isPresent(lib, path.Join(s.Dir, link.written)) {
		return true
	}
	beside, climbs := strings.CutPrefix(path.Clean(link.written), "../")
	slug, rest, _ := strings.Cut(beside, "/")
	return climbs && slices.ContainsFunc(lib.Find(slug), func(other *skill.Skill) bool {
		return other.Root == s.Root && other.Slug == slug && isPresent(lib, path.Join(other.Dir, rest))
	})
}

// isRemovedByChange reports whether the change takes a link's file away, which leaves no doubt that the link meant it.
func isRemovedByChange(p *engine.Pass, link fileLink) bool {
	return p.Change != nil && isPresent(p.Change.Before, link.file) && !p.IsGitIgnored(link.file)
}

// supportFolders are where skills keep their own files.
var supportFolders = []string{"references", "reference", "scripts", "assets", "templates", "examples", "resources", "rules"}

// namesNoShippedFile recognises a link to what is made later, to a web site's page, into the user's project, or in a sample of another document.
func namesNoShippedFile(p *engine.Pass, s *skill.Skill, link fileLink) bool {
	first, _, nested := strings.Cut(path.Clean(link.written), "/")
	if nested && (slices.Contains(supportFolders, first) || first != ".." && isPresent(p.Lib, path.Join(s.RealDir(), first))) {
		return p.IsGitIgnored(link.file)
	}
	isPage := nested && first != ".." && path.Ext(link.file) == "" && !strings.HasSuffix(link.written, "/") && !isPresent(p.Lib, link.written)
	isSample := !passage.IsOrder(s.Document, link.At) && passage.At(s.Document, link.At).Is(passage.Sample|passage.Output|passage.Quote|passage.Comment)
	// A folder such as .github belongs to the project that the skill is used in.
	isUsers := nested && first != ".." && first[0] == '.' && s.Dir != "." && !isProjectSkill(s) && !isPresent(p.Lib, link.written)
	return isPage || isUsers || isSample && fileWithSameName(s, link) == nil || p.IsGitIgnored(link.file)
}

// firstMissing is the topmost folder of a path that does not exist, or else the path.
func firstMissing(lib *skill.Library, name string) string {
	for dir := path.Dir(name); dir != "." && !isPresent(lib, dir); dir = path.Dir(dir) {
		name = dir
	}
	return name
}

// fileWithSameName is a file of the skill that has the name in a link, or nil.
func fileWithSameName(s *skill.Skill, link fileLink) *skill.File {
	for _, file := range s.Files[1:min(len(s.Files), 1000)] {
		if path.Base(file.Path) == path.Base(link.file) {
			return file
		}
	}
	return nil
}

// isOtherCheckout takes a folder above the library for a repository that the reader clones beside it.
func isOtherCheckout(s *skill.Skill, link fileLink) bool {
	return path.Ext(link.file) == "" && (link.leavesTree() || s.Root != "." && !strings.HasPrefix(link.file, s.Root+"/") && s.Dir != ".")
}

// reportUncopied makes one finding of a mirror that was copied without its files, since one step fixes them all.
func reportUncopied(p *engine.Pass, s *skill.Skill, links []fileLink) {
	if len(links) == 0 {
		return
	}
	d := engine.Draft{At: links[0].At, Subject: "mirror", Origin: "mirrors in " + s.Root, Help: lang.T("copy what is missing from %s, or link to it there", "请从 %s 复制缺少的文件，或直接链接到那里", plain.Code(s.Main.Dir))}
	names := []string{links[0].written}
	for _, link := range links[1:] {
		names = append(names, link.written)
		d.Related = append(d.Related, engine.Relation{Skill: s, At: link.At, Note: lang.T("links to %s", "链接到 %s", plain.Code(link.written))})
	}
	d.Message = lang.T("this copy of the skill links to %s, which only the main copy has", "技能的这份副本链接到 %s，但只有主副本中才有", lang.Names(names, 2))
	p.Report(s, d)
}

func missingLinkHelp(p *engine.Pass, s *skill.Skill, link fileLink) lang.Text {
	if file := fileWithSameName(s, link); file != nil {
		return didYouMean(s.Relative(file.Path))
	}
	fromTop := path.Clean("/" + link.written)[1:]
	if isPresent(p.Lib, fromTop) {
		return lang.T("links start from the skill's folder, and %s is at the top of the repository; copy it into the skill", "链接从技能目录开始解析，而 %s 位于仓库根目录；请把它复制到技能里", plain.Code(fromTop))
	}
	return lang.T("add the file, or correct the link", "请添加该文件，或改正链接")
}
