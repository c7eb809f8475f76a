package rules

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var indexUnknownRule = engine.Rule{
	ID: "index-unknown", Group: "catalogue", Severity: finding.Warning, Reads: engine.Library | engine.Changes,
	Summary: lang.T("A table of the repository's skills has a row for one that does not exist", "技能表中有一行对应的技能并不存在"),
	Explanation: lang.T("In a README's table where at least four in five rows open with the name of a skill here, a name that matches no skill, plugin, file or folder is left over from a removal or a renaming. A row that says the skill is elsewhere, planned or removed is left alone. A row with a link is for `page-link-missing`, and a name that the change under review removes is for `reference-removed`.",
		"README 的表格中，若至少八成的行以本仓库的技能名开头，那么与任何技能、插件、文件或目录都对不上的名称，多半是删除或改名后留下的。写明技能在别处、尚在计划或已移除的行不报告。带链接的行由 `page-link-missing` 检查，本次改动删除的名称由 `reference-removed` 报告。"),
	CheckLibrary: checkUnknownRows,
}

func (c *catalogues) hasPlugin(name string) bool {
	return slices.ContainsFunc(c.Files, func(f *catalogue.File) bool { return f.Names(name) || f.Get("name").String() == name })
}

func checkUnknownRows(p *engine.Pass) {
	guesses := newGuesser(p.Lib)
	for _, list := range indexListsOf(p) {
		if len(list.Unknown) == 0 {
			continue
		}
		doc, err := p.Lib.Document(list.Path)
		if err != nil {
			p.Skip(list.Path, err)
			continue
		}
		for _, row := range list.Unknown {
			if c := cataloguesOf(p); c.hasPlugin(row.Name) || c.before != nil && (c.before.hasPlugin(row.Name) || len(c.before.lib.Find(row.Name)) > 0) {
				continue
			}
			start := doc.LineSpan(row.Line).Start + strings.Index(doc.Line(row.Line), row.Name)
			p.Report(nil, engine.Draft{
				In: doc, At: document.Span{Start: start, End: start + len(row.Name)}, Subject: row.Name, Origin: row.Name,
				Message: lang.T("the table lists %s, but this repository has no such skill", "表中列出了 %s，但本仓库中没有这个技能", plain.Code(row.Name)),
				Help:    guesses.help(row.Name, lang.T("remove the row, or correct the name", "请删除这一行，或改正名称")),
			})
		}
	}
}
