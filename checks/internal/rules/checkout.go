package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var filePortabilityRule = engine.Rule{
	ID: "file-portability", Group: "files", Severity: finding.Warning, Reads: engine.Library,
	Summary: lang.T("A file's name cannot be checked out on Windows, or differs from another only in case", "文件名无法在 Windows 上检出，或与另一个文件只有大小写之差"),
	Explanation: lang.T("Hosts install by cloning. On Windows one such name, anywhere in the repository, fails the whole checkout. On Windows and macOS, only one of two names that differ in case survives.",
		"宿主通过克隆来安装。在 Windows 上，仓库中任何位置有一个这样的文件名，整个检出都会失败。在 Windows 和 macOS 上，只有大小写不同的两个文件只会留下一个。"),
	CheckLibrary: checkPortability,
}

func checkPortability(p *engine.Pass) {
	if len(p.Lib.Skills) == 0 {
		return
	}
	folded := make(map[string]string, len(p.Lib.Files()))
	for _, file := range p.Lib.Files() {
		if p.Config.Exclude.Match(file.Path) {
			continue
		}
		lower := strings.ToLower(file.Path)
		d := engine.Draft{Help: lang.T("rename it with `git mv`", "请用 `git mv` 改名")}
		if part := refusedByWindows(file.Path); part != "" {
			d.Message = lang.T("Windows cannot check out a path with the name %s, so installing fails there", "Windows 无法检出含有 %s 这一名称的路径，在那里安装会失败", plain.Code(part))
			d.Origin, d.Plural = "Windows", lang.T("paths that Windows refuses", "Windows 不接受的路径")
		} else if other := folded[lower]; other != "" {
			d.Message = lang.T("%s and %s are one file on Windows and macOS", "在 Windows 和 macOS 上，%s 与 %s 是同一个文件", plain.Code(file.Path), plain.Code(other))
		} else {
			folded[lower] = file.Path
			continue
		}
		d.In, d.Subject = document.ParseText(file.Path, nil), path.Base(file.Path)
		p.ReportFile(d)
	}
}

// refusedByWindows returns the part of a path that git for Windows rejects, if any.
func refusedByWindows(name string) string {
	for part := range strings.SplitSeq(name, "/") {
		stem, _, _ := strings.Cut(part, ".")
		isDevice := len(stem) == 3 && slices.Contains([]string{"con", "prn", "aux", "nul"}, strings.ToLower(stem)) ||
			len(stem) == 4 && slices.Contains([]string{"com", "lpt"}, strings.ToLower(stem[:3])) && '1' <= stem[3] && stem[3] <= '9'
		if isDevice || strings.HasSuffix(part, ".") || strings.HasSuffix(part, " ") ||
			strings.ContainsFunc(part, func(r rune) bool { return r < ' ' || strings.ContainsRune(`<>:"|?*\`, r) }) {
			return part
		}
	}
	return ""
}

var fileSubmoduleRule = engine.Rule{
	ID: "file-submodule", Group: "files", Severity: finding.Warning, Reads: engine.Library, Reason: finding.Unloadable, ExplainsUnread: true,
	Summary: lang.T("A folder was committed as a submodule with no address", "目录被提交成了没有地址的子模块"),
	Explanation: lang.T("Adding a folder that has its own `.git` commits only a pointer. Without an entry in `.gitmodules` everyone else gets an empty folder, and a recursive clone fails.",
		"添加自带 `.git` 的目录时，提交的只是一个指针。如果 `.gitmodules` 中没有对应条目，其他人得到的就是空目录，递归克隆也会失败。"),
	CheckLibrary: checkSubmodules,
}

var submodulePath = lazy.Regexp(`(?m)^\s*path\s*=\s*"?([^"\n]*?)/?"?\s*$`)

type submodulePaths []string

func findSubmodules(r *engine.Run) submodulePaths { return r.Lib.Submodules() }

func checkSubmodules(p *engine.Pass) {
	submodules := engine.Shared(p.Run, findSubmodules)
	if len(submodules) == 0 {
		return
	}
	declared := map[string]bool{}
	if p.Lib.File(".gitmodules") != nil {
		doc, err := p.Lib.Document(".gitmodules")
		if err != nil {
			p.Skip(".gitmodules", err)
			return
		}
		for _, match := range submodulePath.FindAllStringSubmatch(doc.Text, -1) {
			declared[path.Clean(match[1])] = true
		}
	}
	for _, name := range submodules {
		if !declared[name] && !p.Config.Exclude.Match(name) {
			p.ReportFile(engine.Draft{
				In: document.ParseText(name, nil), Subject: path.Base(name),
				Message: lang.T("%s is a submodule with no entry in `.gitmodules`, so a clone gets an empty folder", "%s 是子模块，却不在 `.gitmodules` 中，克隆后只会得到空目录", plain.Code(name)),
				Help:    lang.T("run `git rm --cached` on it, delete its `.git`, and add its files", "请对它运行 `git rm --cached`，删除其中的 `.git`，再添加它的文件"),
			})
		}
	}
}
