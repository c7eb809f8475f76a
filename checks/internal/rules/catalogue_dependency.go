package rules

import (
	"cmp"
	"strings"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var catalogueDependencyRule = engine.Rule{
	ID: "catalogue-dependency", Group: "catalogue", Severity: finding.Error, Reads: engine.Library, Reason: finding.Unloadable,
	Summary: lang.T("A plugin depends on one that its catalogue cannot supply", "插件依赖了所在插件目录无法提供的插件"),
	Explanation: lang.T("Claude Code looks for each of a plugin's `dependencies` in the same catalogue, and does not load the plugin without them. A range is reported only if it starts above the current version, since a tag may hold an older one. Dependencies in other catalogues are left alone.",
		"Claude Code 在同一个插件目录中查找 `dependencies` 的每一项，缺少任何一项都不会加载该插件。版本范围只有在下限高于当前版本时才报告，因为旧版本可能保存在标签里。其他插件目录中的依赖不检查。"),
	CheckLibrary: checkCatalogues(func(p *manifestPass) {
		for _, f := range p.files {
			if !f.IsCatalogue || f.Format != catalogue.Claude {
				continue
			}
			entries := map[string]*catalogue.Entry{}
			for _, e := range f.Entries {
				entries[e.Name] = cmp.Or(entries[e.Name], e)
			}
			for _, plugin := range p.byFile[f] {
				for _, item := range plugin.Entry.Get("dependencies").Items() {
					p.checkPluginDependency(plugin, f, item, entries)
				}
				for _, item := range plugin.Manifest.Get("dependencies").Items() {
					p.checkPluginDependency(plugin, plugin.Manifest, item, entries)
				}
			}
		}
	}),
}

func (p *manifestPass) checkPluginDependency(plugin *catalogue.Plugin, f *catalogue.File, item *jsondoc.Value, entries map[string]*catalogue.Entry) {
	written := cmp.Or(item.Get("name"), item)
	name, from, _ := strings.Cut(written.String(), "@")
	if strings.HasPrefix(from, "^") {
		// It is a range, which Claude Code does not heed in this form.
		from = ""
	}
	if from = cmp.Or(item.Get("marketplace").String(), from); name == "" || from != "" && from != plugin.File().Get("name").String() {
		return
	}
	d := engine.Draft{At: written.At, Subject: plugin.Name() + " " + name}
	if entries[name] == nil {
		d.Message = lang.T("%s depends on %s, which is not in the catalogue, so Claude Code does not load it", "%s 依赖的 %s 不在插件目录中，Claude Code 不会加载它", plain.Code(plugin.Name()), plain.Code(name))
		d.Help = lang.T("add an entry for it to %s, name its catalogue after `@`, or drop the dependency", "请在 %s 中添加它的条目，或在 `@` 后写明它所在的插件目录，或去掉这项依赖", plain.Code(plugin.File().Path))
	} else if needed, wanted := p.byEntry[entries[name]], item.Get("version"); needed == nil {
		return
	} else if version, _ := needed.Version(); startsAbove(wanted.String(), version.String()) {
		d.At = wanted.At
		d.Message = lang.T("%s needs %s at %s, but that is at %s, so Claude Code cannot install it", "%s 需要 %s 的版本为 %s，但当前是 %s，Claude Code 无法安装它",
			plain.Code(plugin.Name()), plain.Code(name), plain.Code(wanted.Text), plain.Code(version.Text))
		d.Help = lang.T("lower the range, or release that version", "请降低版本范围，或发布该版本")
	} else {
		return
	}
	d.Disables = p.skillsOf(plugin)
	p.report(nil, f, d)
}

// startsAbove reports whether the lower bound of a simple range is above a version.
func startsAbove(versions, version string) bool {
	bound, _, _ := strings.Cut(strings.TrimLeft(versions, "^~>= "), " ")
	return !strings.Contains(versions, "||") && comparePluginVersions(strings.TrimRight(bound, ".x*"), version) > 0
}
