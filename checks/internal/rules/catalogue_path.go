package rules

import (
	"fmt"
	"io/fs"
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

var cataloguePathRule = engine.Rule{
	ID: "catalogue-path", Group: "catalogue", Severity: finding.Error, Reads: engine.Library | engine.Changes, Reason: finding.Unloadable,
	Summary: lang.T("A catalogue or manifest names a path that is absent or holds no skill", "插件目录或清单中的路径不存在，或其中没有技能"),
	Explanation: lang.T("An entry whose `source` is absent cannot be installed. For an absent path in `skills`, `commands`, `agents` or `hooks`, Claude Code shows an error, and other hosts go on in silence. A path that is listed twice is a warning. Submodules, build output such as `dist/`, and plugins for Copilot or Cursor that are filled only when they are published are left alone.",
		"`source` 不存在的条目无法安装。`skills`、`commands`、`agents` 或 `hooks` 中的路径不存在时，Claude Code 会报错，其他宿主则悄悄略过。同一路径列出两次是警告。子模块、`dist/` 等构建产物，以及发布时才填入内容的 Copilot 或 Cursor 插件不报告。"),
	CheckLibrary: checkCatalogues(func(p *manifestPass) {
		groups := p.brokenPaths()
		for _, group := range groups {
			p.reportBrokenPaths(group, len(groups))
		}
		for _, plugin := range p.plugins {
			for _, list := range plugin.Lists {
				p.checkRepeatedPaths(plugin, list)
			}
		}
	}),
}

// listedPath is a path in a catalogue or manifest.
type listedPath struct {
	file   *catalogue.File
	format catalogue.Format
	// plugin is the plugin's name, and key that of the member which holds the path.
	plugin, key string
	// value is the string. item is what to take out of list to be rid of it.
	value, item, list *jsondoc.Value
	// target is the path from the top of the tree.
	target string
	// What is wrong with it: movedTo is where it should lead, if that is evident.
	reason  lang.Text
	movedTo string
}

// isDefault reports whether the path is the folder that the host reads when the key is left out.
func (l listedPath) isDefault() bool { return l.key != "source" && path.Clean(l.value.Text) == l.key }

// findBrokenPaths lists those that lead nowhere, grouped by their array or key.
func (c *catalogues) findBrokenPaths() (groups [][]listedPath) {
	add := func(paths []listedPath) {
		var broken []listedPath
		for _, listed := range paths {
			if c.checkPath(&listed); !listed.reason.IsZero() {
				broken = append(broken, listed)
			}
		}
		if len(broken) > 0 {
			groups = append(groups, broken)
		}
	}
	for _, f := range c.files {
		var sources []listedPath
		for _, e := range f.Entries {
			// Other forms of source are refused for their form.
			if e.Source != nil && e.Dir == "" && f.Format != catalogue.Other && !strings.Contains(e.Source.Text, "..") &&
				(strings.HasPrefix(e.Source.Text, "./") || e.Path != path.Clean(e.Source.Text) || f.Format == catalogue.Copilot || f.Format == catalogue.Cursor) {
				sources = append(sources, listedPath{file: f, format: f.Format, plugin: e.Name, key: "source", value: e.Source, item: e.Value, list: f.Get("plugins"), target: e.Path})
			}
		}
		add(sources)
	}
	seen, lists := map[*jsondoc.Value]bool{}, map[catalogue.Format]int{}
	for _, plugin := range c.plugins {
		for _, list := range pathListsOf(plugin) {
			if seen[list.Value] {
				continue
			}
			seen[list.Value] = true
			var paths []listedPath
			for _, v := range list.Value.Strings() {
				if strings.HasPrefix(v.Text, "./") || plugin.Format != catalogue.Claude && plugin.Format != catalogue.Codex && !strings.ContainsAny(v.Text, "*:$") {
					paths = append(paths, listedPath{file: list.File, format: plugin.Format, plugin: plugin.Name(), key: list.Value.Key, value: v, item: v, list: list.Value, target: path.Join(plugin.Dir, v.Text)})
				}
			}
			add(paths)
			lists[plugin.Format]++
		}
	}
	return withoutPublished(groups, lists)
}

// withoutPublished leaves out the lists of a catalogue for Copilot or Cursor in which most are broken.
// Those hosts do not complain, and such a catalogue fills its plugins' folders when it is published.
func withoutPublished(groups [][]listedPath, lists map[catalogue.Format]int) [][]listedPath {
	broken := map[catalogue.Format]int{}
	for _, group := range groups {
		broken[group[0].format]++
	}
	return slices.DeleteFunc(groups, func(group []listedPath) bool {
		format := group[0].format
		return group[0].key != "source" && (format == catalogue.Copilot || format == catalogue.Cursor) && broken[format] > maxUnfolded && 2*broken[format] > lists[format]
	})
}

// pathListsOf adds to a plugin's skills the other components, for the host that is known to fail on them.
func pathListsOf(plugin *catalogue.Plugin) []catalogue.List {
	lists := slices.Clone(plugin.Lists)
	for _, key := range catalogue.ComponentKeys {
		if key == "skills" || plugin.Format != catalogue.Claude {
			continue
		}
		if v := plugin.Manifest.Get(key); v != nil {
			lists = append(lists, catalogue.List{File: plugin.Manifest, Value: v})
		}
		if v := plugin.Entry.Get(key); v != nil {
			lists = append(lists, catalogue.List{File: plugin.Entry.Catalogue, Value: v})
		}
	}
	return lists
}

func (c *catalogues) checkPath(listed *listedPath) {
	if !fs.ValidPath(listed.target) || listed.key != "source" && listed.format == catalogue.Claude && strings.HasPrefix(path.Clean(listed.value.Text), "..") {
		listed.reason = lang.T("leaves the plugin's folder", "超出了插件的目录")
		return
	}
	switch presence, actual := c.lib.Lookup(listed.target); {
	case presence == skill.OtherCase:
		listed.reason, listed.movedTo = lang.T("exists only with other capitals", "只存在大小写不同的路径"), actual
	case presence == skill.Absent && listed.isDefault() && listed.format != catalogue.Claude:
		// Generators write it for every plugin, and without it the host would look in the same place.
	case presence == skill.Absent && !isBuildOutput(listed.target):
		listed.reason = lang.T("does not exist", "不存在")
	case presence != skill.Present || listed.key != "skills" && listed.key != "source":
	case path.Base(actual) == skill.EntryName && (listed.key == "source" || listed.format == catalogue.Claude || listed.format == catalogue.Codex):
		listed.reason, listed.movedTo = lang.T("is a file, not a folder", "是文件，不是目录"), path.Dir(listed.target)
	case listed.key == "skills" && listed.list.Kind() == jsondoc.Array && c.HoldsNoSkill(actual) && path.Base(actual) != "skills" && !c.lib.LeadsToSkill(actual):
		listed.reason = lang.T("holds no `SKILL.md`", "中没有 `SKILL.md`")
	}
}

// isBuildOutput reports whether a path may be made by a build, and published elsewhere.
func isBuildOutput(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return slices.Contains([]string{"dist", "build", "out", "target", "generated"}, strings.TrimLeft(part, "._"))
	})
}

// meantFolder is the folder that an absent path evidently means: where the change moved it, or else
// the one folder of that name that the host does not get.
func (p *manifestPass) meantFolder(listed listedPath, unshipped map[string][]string) string {
	if listed.movedTo != "" || listed.key != "skills" && listed.key != "source" {
		return listed.movedTo
	}
	if p.before != nil {
		if changed := p.Change.Edit(p.before.skillAt(listed.target)); changed != nil && changed.Kind == skill.Renamed {
			return changed.After.Dir
		}
	}
	if dirs := unshipped[path.Base(listed.target)]; len(dirs) == 1 && dirs[0] != listed.target {
		return dirs[0]
	}
	return ""
}

// unshipped lists by name the folders of skills and plugins that a format's host does not get.
func (c *catalogues) unshipped(format catalogue.Format) map[string][]string {
	dirs := map[string][]string{}
	add := func(dir string) {
		if name := path.Base(dir); !slices.Contains(dirs[name], dir) && len(dirs[name]) < 2 {
			dirs[name] = append(dirs[name], dir)
		}
	}
	for _, plugin := range c.plugins {
		if plugin.Format == format && plugin.Entry == nil {
			add(plugin.Dir)
		}
	}
	for _, s := range c.lib.Skills {
		if s.Layout == skill.Folder && !s.IsMirror() && !c.ships(format, s) {
			add(s.Dir)
		}
	}
	return dirs
}

// movedFolders are those that a broken path should lead to. That they are in no list has the same cause.
func (p *manifestPass) movedFolders() map[string]bool {
	moved := map[string]bool{}
	for _, group := range p.brokenPaths() {
		for _, listed := range group {
			moved[p.meantFolder(listed, p.unshippedFor(listed.format))] = true
		}
	}
	return moved
}

func (p *manifestPass) unshippedFor(format catalogue.Format) map[string][]string {
	if p.unshippedDirs[format] == nil {
		p.unshippedDirs[format] = p.unshipped(format)
	}
	return p.unshippedDirs[format]
}

// reportBrokenPaths folds paths if so many, or so many lists, broke together that one cause is likely.
func (p *manifestPass) reportBrokenPaths(group []listedPath, lists int) {
	for _, listed := range group {
		d := p.describeBrokenPath(listed)
		if lists > maxUnfolded && listed.key != "source" {
			d.Origin = listed.key
		} else if len(group) > maxUnfolded || listed.movedTo != "" {
			d.Origin = fmt.Sprint(listed.file.Path, listed.list.At)
		}
		d.StillLoads = listed.key != "skills" && listed.key != "source"
		if listed.key == "skills" && listed.movedTo != "" && p.shipsDir(listed.format, listed.movedTo) {
			// The host finds the skill in its default folder.
			d.Severity, d.StillLoads = finding.Warning, true
		}
		if listed.isDefault() && d.Disables == nil && listed.movedTo == "" {
			d.Severity, d.Origin = finding.Warning, "default"
			d.Message = lang.T("%s in %s does not exist, so Claude Code shows an error for %s", "%[2]s 中的 %[1]s 不存在，Claude Code 会为 %[3]s 显示错误",
				plain.Code(listed.value.Text), plain.Code(listed.key), plain.Code(listed.plugin))
		}
		p.report(nil, listed.file, d)
	}
}

func (p *manifestPass) describeBrokenPath(listed listedPath) engine.Draft {
	written, reader := listed.value.Text, hostOf(listed.format)
	d := engine.Draft{At: listed.value.At, Subject: listed.plugin + " " + listed.target, Help: lang.T("correct the path, or remove it", "请改正这个路径，或把它删除")}
	if listed.key == "source" {
		d.Message = lang.T("%s %s, so %s cannot install %s", "%s %s，%s 无法安装 %s", plain.Code(written), listed.reason, reader, plain.Code(listed.plugin))
		d.Help = lang.T("correct the path, or remove the entry", "请改正这个路径，或删除该条目")
	} else {
		d.Message = lang.T("%s in %s %s, so %s loads nothing from it", "%[2]s 中的 %[1]s %[3]s，%[4]s 无法从中加载任何内容", plain.Code(written), plain.Code(listed.key), listed.reason, reader)
	}
	start := path.Clean(strings.TrimSuffix(listed.target, path.Clean(written)))
	presence, _ := p.lib.Lookup(listed.target)
	switch now := p.meantFolder(listed, p.unshippedFor(listed.format)); {
	case now != "" && skill.IsWithin(now, start):
		text := writeLike(written, pathFrom(start, now))
		d.Help = lang.T("write %s", "请写成 %s", plain.Code(text))
		d.Fix, d.FixTitle, d.Replaces = jsondoc.Replace(listed.file.Doc, listed.value.At, jsondoc.Quote(text)), lang.T("Correct the path", "改正路径"), listed.value.At
		if s := p.skillAt(now); s != nil {
			d.Disables = []*skill.Skill{s}
		}
	case now != "":
		d.Help = lang.T("it is at %s, outside the plugin's folder; move it in, or remove this", "它在 %s，位于插件目录之外；请把它移入，或删除这一项", plain.Code(now))
	case presence == skill.Absent && p.isGone(listed):
		removeItem(&d, listed.file, listed.list, listed.item)
	}
	return d
}

// isGone reports whether removing an absent path is the one right answer.
func (p *manifestPass) isGone(listed listedPath) bool {
	if len(listed.list.Items()) < 2 {
		// With no list left, a host loads its default folder.
		return false
	}
	if p.before != nil {
		if presence, _ := p.before.lib.Lookup(listed.target); presence == skill.Present {
			return true
		}
	}
	// An entry holds words that someone wrote, and a path may be a slip for a neighbour's.
	parent, _ := p.lib.Lookup(path.Dir(listed.target))
	return listed.key == "skills" && parent == skill.Present && len(p.siblings[path.Dir(listed.target)]) > 0 &&
		!slices.ContainsFunc(p.siblings[path.Dir(listed.target)], func(s *skill.Skill) bool { return !p.ships(listed.format, s) })
}

func (p *manifestPass) checkRepeatedPaths(plugin *catalogue.Plugin, list catalogue.List) {
	seen := map[string]bool{}
	for _, item := range list.Value.Strings() {
		name := path.Clean(item.Text)
		if seen[name] {
			d := engine.Draft{
				At: item.At, Subject: plugin.Name() + " twice " + name, Severity: finding.Warning, StillLoads: true,
				Message: lang.T("%s is listed twice", "%s 列出了两次", plain.Code(item.Text)), Help: lang.T("remove one of them", "请删除其中一个"),
			}
			removeItem(&d, list.File, list.Value, item)
			p.report(nil, list.File, d)
		}
		seen[name] = true
	}
}
