package rules

import (
	"path"
	"runtime"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// checkFlattenedLinks finds the links to skills that were committed as plain files with the target in them.
func checkFlattenedLinks(p *engine.Pass) {
	// There git checks out sound links in this way too.
	if runtime.GOOS == "windows" {
		return
	}
	var names []string
	for _, file := range p.Lib.Files() {
		dir, base := path.Split(file.Path)
		if (base == "skills" || strings.HasSuffix(dir, "skills/") && len(p.Lib.Find(base)) > 0) && file.Mode.IsRegular() && !p.Config.Exclude.Match(file.Path) {
			names = append(names, file.Path)
		}
	}
	_ = p.Lib.Prefetch(p.Context, names) // A file that cannot be read is not known to be a link.
	for _, name := range names {
		doc, err := p.Lib.Document(name)
		if err != nil {
			continue
		}
		text := strings.TrimSpace(doc.Text)
		if target := path.Join(path.Dir(name), text); strings.Contains(text, "/") && p.Lib.LeadsToSkill(target) {
			p.Report(nil, engine.Draft{
				In: doc, At: doc.LineSpan(1), Subject: text, Severity: finding.Warning, Origin: "plain " + path.Dir(name), Plural: brokenLinks,
				Message: lang.T("this is a plain file that holds the path %s, not a link, so no host finds a skill through it", "这是写着路径 %s 的普通文件，不是链接，宿主无法通过它找到技能", plain.Code(text)),
				Help:    lang.T("make it a symbolic link; on Windows, set `core.symlinks` in git first", "请改成符号链接；在 Windows 上需先设置 git 的 `core.symlinks`"),
			})
		}
	}
}
