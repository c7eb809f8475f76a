package rules

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var catalogueUnlistedRule = engine.Rule{
	ID: "catalogue-unlisted", Group: "catalogue", Severity: finding.Warning, Reads: engine.Library | engine.Changes, Reason: finding.Unloadable,
	Summary: lang.T("A skill or plugin is left out where its siblings are listed", "同级的技能或插件都已列出，唯独漏了这一个"),
	Explanation: lang.T("Where a catalogue or manifest lists the skills of a folder one by one, or the plugins of a folder, one that is left out cannot be installed. A list that leaves out many is taken to be selective. Templates, drafts, deprecated plugins and skills, and skills with `metadata.internal: true` are left alone. A review also reports a new skill outside every plugin, where nearly all the others are in one, and notes skills and plugins that a change takes out of a list and leaves in the tree.",
		"插件目录或清单逐个列出某个目录中的技能或插件时，漏掉的那个就无法安装。漏掉很多的列表视为有意挑选。模板、草稿、已弃用的插件和技能，以及带 `metadata.internal: true` 的技能不报告。若其他技能几乎都在插件中，而新增的技能不属于任何插件，评审会报告；若改动把技能或插件移出列表却仍留在仓库里，评审也会提示。"),
	CheckLibrary: checkCatalogues(func(p *manifestPass) {
		// A folder is reported once for each host.
		moved, reported := p.movedFolders(), map[folderFor]bool{}
		for _, f := range p.files {
			if f.IsCatalogue && f.Format != catalogue.Other {
				p.checkUnlistedPlugins(f, moved, reported)
			}
		}
		listings := p.listings()
		p.checkSkillsOutsidePlugins(listings, moved)
		for _, key := range slices.SortedFunc(maps.Keys(listings), func(a, b folderFor) int { return cmp.Or(int(a.format-b.format), strings.Compare(a.dir, b.dir)) }) {
			if !p.unparsed[key.format] {
				p.checkUnlistedSkills(key, listings[key], func(s *skill.Skill) bool { return moved[s.Dir] || reported[folderFor{key.format, s.Dir}] })
			}
		}
	}),
}

// folderFor is a folder as one host sees it.
type folderFor struct {
	format catalogue.Format
	dir    string
}

// listing is a place that names one skill's folder: an item of a list, or else a plugin's own entry.
type listing struct {
	plugin *catalogue.Plugin
	list   catalogue.List
	item   *jsondoc.Value
}

// listings are those of the skills that are named one by one, by the folder above the skills.
func (c *catalogues) listings() map[folderFor][]listing {
	listings := map[folderFor][]listing{}
	for _, plugin := range c.plugins {
		if key := (folderFor{plugin.Format, path.Dir(plugin.Dir)}); plugin.Entry != nil && plugin.Dir != plugin.File().Dir && c.skillAt(plugin.Dir) != nil {
			listings[key] = append(listings[key], listing{plugin: plugin})
		}
		for _, list := range plugin.Lists {
			for _, item := range list.Value.Items() {
				if dir := path.Join(plugin.Dir, item.String()); dir != plugin.Dir && c.skillAt(dir) != nil {
					key := folderFor{plugin.Format, path.Dir(dir)}
					listings[key] = append(listings[key], listing{plugin, list, item})
				}
			}
		}
	}
	return listings
}

// areFewLeftOut reports whether so few are left out that listing them all is the habit.
func areFewLeftOut(left, listed int) bool { return left == 1 && listed >= 2 || 4*left <= listed }

func (p *manifestPass) checkUnlistedSkills(key folderFor, listings []listing, explained func(*skill.Skill) bool) {
	var left, added, dropped []*skill.Skill
	listed := 0
	for _, s := range p.siblings[key.dir] {
		switch {
		case p.ships(key.format, s) || p.sources[folderFor{key.format, s.Dir}]:
			listed++
		case isSetAside(s, key.dir) || explained(s) || listings[0].plugin.File().Names(s.Slug):
		case p.isNew(s):
			added = append(added, s)
		default:
			if left = append(left, s); p.before != nil && p.before.shipsDir(key.format, s.Dir) {
				dropped = append(dropped, s)
			}
		}
	}
	// New skills are judged by the habit before them, however many they are.
	if !areFewLeftOut(len(left), listed) {
		p.noteDropped(key, listings[0], dropped)
		return
	}
	if listed < 2 {
		return
	}
	for _, s := range append(left, added...) {
		d, f := p.describeUnlistedSkill(s, listings)
		if len(left)+len(added) > maxUnfolded {
			d.Origin = f.Path + " " + key.dir
		}
		p.report(s, f, d)
	}
}

// checkSkillsOutsidePlugins reports the skills that a change puts where no plugin looks, in a library that ships the others.
func (p *manifestPass) checkSkillsOutsidePlugins(listings map[folderFor][]listing, moved map[string]bool) {
	if p.before == nil || len(p.before.plugins) == 0 || slices.ContainsFunc(p.files, func(f *catalogue.File) bool { return f.Root == nil }) {
		return
	}
	// Another finding explains a skill that is directly in a covered folder, or anywhere in a searched one.
	covered := map[string]bool{}
	for key := range listings {
		covered[key.dir] = true
	}
	searched := map[string]bool{}
	for _, plugin := range p.plugins {
		searched[plugin.Dir] = searched[plugin.Dir] || len(plugin.Skills) == 0
		for _, root := range plugin.Roots {
			searched[root] = true
		}
	}
	for _, f := range p.files {
		// A bare manifest is no host's plugin until an entry lists it.
		if _, isPlugin := searched[f.Dir]; !isPlugin && !f.IsCatalogue && f.Dir != "." {
			searched[f.Dir] = true
		}
	}
	var added []*skill.Skill
	var example *skill.Skill
	shipped, left := 0, 0
	for _, s := range p.lib.Skills {
		switch {
		case p.skillAt(s.Dir) != s || s.IsMirror() || s.Dir == "." || isSetAside(s, ".") || p.isPartOfSkill(s, "."):
		case slices.ContainsFunc(s.Copies(), func(c *skill.Skill) bool { return len(p.Shipping(c.Dir)) > 0 }):
			if shipped++; len(p.Shipping(s.Dir)) > 0 {
				example = s
			}
		case p.isNew(s):
			added = append(added, s)
		default:
			// It shows that skills are kept here on purpose.
			left, covered[path.Dir(s.Dir)] = left+1, true
		}
	}
	const minShipped = 3
	if shipped < minShipped || example == nil || !areFewLeftOut(left, shipped) {
		return
	}
	for _, s := range added {
		isExplained := covered[path.Dir(s.Dir)] || moved[s.Dir] || searched["."]
		for dir := s.Dir; dir != "."; dir = path.Dir(dir) {
			isExplained = isExplained || searched[dir]
		}
		if !isExplained {
			p.Report(s, engine.Draft{
				At: s.LineSpan(1), Subject: "outside", Origin: "outside " + path.Dir(s.Dir),
				Message: lang.T("%s is in no plugin, though the other skills are, so those who install the plugins do not get it", "其他技能都在插件中，唯独 %s 不在，安装插件的用户无法获得它", plain.Code(s.Label)),
				Help:    lang.T("move it beside the others, as in %s, or list it in %s", "请把它移到其他技能旁边（如 %s），或在 %s 中列出它", plain.Code(path.Dir(example.Dir)), plain.Code(p.Shipping(example.Dir)[0].File().Path)),
			})
		}
	}
}

func (p *manifestPass) noteDropped(key folderFor, example listing, dropped []*skill.Skill) {
	if len(dropped) == 0 {
		return
	}
	f := cmp.Or(example.list.File, example.plugin.File())
	d := engine.Draft{
		At: opening(cmp.Or(example.list.Value, f.Get("plugins"))), Subject: "dropped " + key.dir, Severity: finding.Notice,
		Message: lang.T("after this change %s no longer gets %s, still in the repository", "此改动之后，%s 不再获得仍在仓库中的 %s", hostOf(key.format), labels(dropped)),
		Help:    lang.T("if that is not meant, restore what listed them", "若非有意为之，请恢复相应的条目"),
	}
	for _, s := range dropped {
		d.Related = append(d.Related, engine.Relation{Skill: s, Note: lang.T("no longer listed", "不再被列出")})
	}
	p.report(nil, f, d)
}

func (p *manifestPass) describeUnlistedSkill(s *skill.Skill, listings []listing) (engine.Draft, *catalogue.File) {
	last := listings[len(listings)-1]
	f := cmp.Or(last.list.File, last.plugin.File())
	// The message names the folder. With the label alone, the skills left out of one list would pass for copies of one finding.
	d := engine.Draft{
		Subject: f.Path + " " + s.Slug, Related: []engine.Relation{{Skill: s, Note: lang.T("the skill", "该技能")}},
		Message: lang.T("%s is not listed, though the skills beside it are, so %s does not get it", "同级的技能都已列出，唯独没有 %s，%s 无法获得它", plain.Code(s.Label), hostOf(last.plugin.Format)),
	}
	var names []string
	for i, l := range listings {
		if i == 0 || l.plugin != listings[i-1].plugin {
			names = append(names, l.plugin.Name())
		}
	}
	switch text := writeLike(last.item.String(), pathFrom(last.plugin.Dir, s.Dir)); {
	case last.item == nil:
		p.addEntry(&d, last.plugin.Entry, s.Dir, map[string]string{"name": s.Slug, "description": s.Description()})
	case len(names) == 1:
		p.addPath(&d, listings, text)
	case len(names) == len(listings) && len(names) > 2:
		d.At = opening(cmp.Or(f.Get("plugins"), last.list.Value))
		d.Help = lang.T("add an entry like that of %s to %s, with %s in its `skills`", "请仿照 %s 在 %s 中添加一个条目，并在其 `skills` 中写上 %s", plain.Code(last.plugin.Name()), plain.Code(f.Path), plain.Code(jsondoc.Quote(text)))
	default:
		d.At = opening(cmp.Or(f.Get("plugins"), last.list.Value))
		d.Help = lang.T("add %s to the `skills` of one of %s in %s", "请在 %[3]s 中，把 %[1]s 加入 %[2]s 之一的 `skills`", plain.Code(jsondoc.Quote(text)), lang.Names(names, 4), plain.Code(f.Path))
	}
	return d, f
}

func (p *manifestPass) checkUnlistedPlugins(f *catalogue.File, moved map[string]bool, reported map[folderFor]bool) {
	listed, models := map[string]bool{}, map[string]*catalogue.Entry{}
	for _, e := range f.Entries {
		if e.Dir != "" && e.Dir != f.Dir {
			listed[e.Dir], listed[e.Path], models[path.Dir(e.Path)] = true, true, e
		}
	}
	var left []*catalogue.File
	old := 0
	for _, m := range p.files {
		isOwn := m.Format == f.Format || f.Format == catalogue.Copilot && m.IsBare()
		if key := (folderFor{f.Format, m.Dir}); !m.IsCatalogue && isOwn && m.Root != nil && m.Dir != f.Dir && models[path.Dir(m.Dir)] != nil && !listed[m.Dir] && !reported[key] &&
			!moved[m.Dir] && !f.Names(m.Get("name").String()) && !isSetAsideDir(path.Base(m.Dir)) && !p.isRetired(m) {
			if left, reported[key] = append(left, m), true; p.before == nil || p.before.lib.File(m.Path) != nil {
				old++
			}
		}
	}
	isSelective := old > 1 && 2*old > len(listed)
	for _, m := range left {
		if isSelective && (p.before == nil || !p.before.sources[folderFor{f.Format, m.Dir}]) {
			continue
		}
		name := cmp.Or(m.Get("name").String(), path.Base(m.Dir))
		d := engine.Draft{
			Subject: m.Dir, Related: []engine.Relation{{In: m.Doc, At: opening(m.Root), Note: lang.T("its manifest", "它的清单")}},
			Message:  lang.T("the plugin %s is in no entry, so %s cannot install it", "插件 %s 不在任何条目中，%s 无法安装它", plain.Code(name), hostOf(f.Format)),
			Disables: slices.DeleteFunc(p.skillsOf(p.byFile[m]...), func(s *skill.Skill) bool { return len(p.Shipping(s.Dir)) > len(p.byFile[m]) }),
		}
		if isSelective {
			// The change takes it out, perhaps on purpose.
			d.Severity, d.Origin = finding.Notice, f.Path+" dropped"
		}
		p.addEntry(&d, models[path.Dir(m.Dir)], m.Dir, map[string]string{"name": name, "description": m.Get("description").String(), "version": m.Get("version").String()})
		p.report(nil, f, d)
	}
}
