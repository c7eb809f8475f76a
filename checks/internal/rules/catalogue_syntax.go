package rules

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var catalogueSyntaxRule = engine.Rule{
	ID: "catalogue-syntax", Group: "catalogue", Severity: finding.Error, Reads: engine.Library, Reason: finding.Unloadable,
	Summary: lang.T("A catalogue or plugin manifest is not valid JSON", "插件目录或插件清单不是有效的 JSON"),
	Explanation: lang.T("A host refuses the whole file, and with it every plugin in it. So it is with a symbolic link that leads nowhere. Codex refuses a manifest with a byte-order mark too. A key that appears twice with different values is a warning, since the first is lost. A file past 2 MiB, 50 levels, 200,000 values or 10,000 entries is not read, and the check is incomplete.",
		"宿主会拒绝整个文件，其中的插件全都无法安装。失效的符号链接也是如此。Codex 还会拒绝带字节顺序标记的清单。同一个键出现两次且值不同是警告，因为前一个会丢失。超过 2 MiB、50 层、200,000 个值或 10,000 个条目的文件不会被读取，检查结果为未完成。"),
	CheckLibrary: checkCatalogues(func(p *manifestPass) {
		for _, f := range p.files {
			if p.reader(f) != catalogue.Other || !f.IsBare() {
				p.checkSyntax(f)
			}
		}
	}),
}

func (p *manifestPass) checkSyntax(f *catalogue.File) {
	help := lang.T("make it valid JSON in UTF-8", "请把它改成 UTF-8 编码的有效 JSON")
	switch link := p.lib.Symlink(f.Path); {
	case link != nil && link.State != skill.LinkResolves && link.State != skill.LinkUnreadable:
		doc := document.ParseText(f.Path, []byte(link.Text))
		p.Report(nil, engine.Draft{
			In: doc, At: doc.LineSpan(1), Subject: "link", Disables: p.disabledBy(f),
			Message: lang.T("this is a link that leads to no file of the repository, so no host can read it", "这是一个链接，但没有指向仓库中的任何文件，宿主无法读取它"),
			Help:    linkHelp(link, nil),
		})
	case f.Err != nil:
		p.Skip(f.Path, f.Err)
	case f.Fault != nil && f.Fault.PastLimit:
		p.Skip(f.Path, lang.Errorf("%s; make it smaller, or list it under `exclude`", "%s；请缩小它，或把它列入 `exclude`", f.Fault.Reason))
	case f.Fault != nil && p.reader(f) == catalogue.Other:
		// What its host does then is not known.
		p.report(nil, f, engine.Draft{
			At: f.Fault.At, Severity: finding.Warning, StillLoads: true, Help: help,
			Message: lang.T("this file is not valid JSON: %s", "此文件不是有效的 JSON：%s", f.Fault.Reason),
		})
	case f.Fault != nil:
		d := engine.Draft{
			At: f.Fault.At, Disables: p.disabledBy(f), Help: help,
			Message: lang.T("%s cannot read this file: %s", "%s 无法读取此文件：%s", hostOf(p.reader(f)), f.Fault.Reason),
		}
		if p.reader(f) == catalogue.Copilot && !f.IsCatalogue {
			// It installs the plugin without its manifest.
			d.Severity, d.StillLoads = finding.Warning, true
		}
		p.report(nil, f, d)
	default:
		forCodex := slices.DeleteFunc(slices.Clone(p.byFile[f]), func(plugin *catalogue.Plugin) bool { return plugin.Format != catalogue.Codex })
		if f.Doc.Has(document.ByteOrderMark) && (f.Format == catalogue.Codex || len(forCodex) > 0) {
			p.report(nil, f, engine.Draft{
				At: opening(f.Root), Subject: "mark", Origin: p.originOfMarks(), Disables: p.skillsOf(forCodex...),
				Message: lang.T("Codex refuses this file, because it starts with a byte-order mark", "此文件以字节顺序标记开头，Codex 会拒绝它"),
				Help:    lang.T("save it as UTF-8 without the mark", "请保存为不带 BOM 的 UTF-8"),
				Fix:     jsondoc.Replace(f.Doc, document.Span{}, ""), FixTitle: lang.T("Remove the byte-order mark", "删除字节顺序标记"),
			})
		}
		p.checkRepeatedKeys(f, f.Root)
		for _, e := range f.Entries {
			p.checkRepeatedKeys(f, e.Value)
		}
	}
}

// disabledBy lists the skills that a refused file takes with it.
func (p *manifestPass) disabledBy(f *catalogue.File) []*skill.Skill {
	if f.IsCatalogue && f.Root == nil {
		// Its entries are unknown, but the plugins' own manifests are not.
		return p.skillsOf(slices.DeleteFunc(slices.Clone(p.plugins), func(plugin *catalogue.Plugin) bool { return plugin.Format != f.Format })...)
	}
	return p.skillsOf(p.byFile[f]...)
}

// checkRepeatedKeys reports only an object's first, since a merge that runs two entries together repeats them all.
func (p *manifestPass) checkRepeatedKeys(f *catalogue.File, object *jsondoc.Value) {
	first := map[string]*jsondoc.Value{}
	for _, member := range object.Members() {
		if earlier := first[member.Key]; earlier != nil && member.Key != "//" && f.Doc.Slice(earlier.At) != f.Doc.Slice(member.At) {
			p.report(nil, f, engine.Draft{
				At: member.KeyAt, Subject: object.Get("name").String() + " " + member.Key, Severity: finding.Warning, StillLoads: true,
				Message: lang.T("%s appears twice, so one of its values is lost", "%s 出现了两次，其中一个值会丢失", plain.Code(member.Key)),
				Help:    lang.T("keep one; if a merge ran two entries together, separate them with `}, {`", "请只保留一个；若是合并把两个条目连在了一起，请用 `}, {` 分开"),
				Related: []engine.Relation{{In: p.realDoc(f), At: earlier.KeyAt, Note: lang.T("the first", "第一处")}},
			})
			return
		}
		first[member.Key] = member
	}
}

// originOfMarks folds the byte-order marks if so many files have one that a single program wrote them.
func (p *manifestPass) originOfMarks() string {
	marked := 0
	for _, f := range p.files {
		if f.Doc != nil && f.Doc.Has(document.ByteOrderMark) {
			if marked++; marked > maxUnfolded {
				return "mark"
			}
		}
	}
	return ""
}
