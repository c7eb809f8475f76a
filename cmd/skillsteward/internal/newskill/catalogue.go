package newskill

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/fix"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/staged"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// listing is a plugin's array of skills, and those of its items that name the new skill's siblings.
type listing struct {
	plugin *catalogue.Plugin
	catalogue.List
	items []*jsondoc.Value
}

// listings are the arrays that name skills of a folder one by one, and lack the skill in dir.
func listings(library *skill.Library, dir string) (found []listing, err error) {
	set, err := library.Catalogues()
	if err != nil {
		return nil, err
	}
	for _, plugin := range set.Plugins {
		if plugin.File().Unused || slices.ContainsFunc(set.Shipping(dir), func(p *catalogue.Plugin) bool { return p.Format == plugin.Format }) {
			continue
		}
		for _, list := range plugin.Lists {
			l := listing{plugin: plugin, List: list}
			for _, item := range list.Value.Items() {
				if named := path.Join(plugin.Dir, item.String()); named != plugin.Dir && path.Dir(named) == path.Dir(dir) && library.At(path.Join(named, skill.EntryName)) != nil {
					l.items = append(l.items, item)
				}
			}
			if len(l.items) > 0 && !slices.ContainsFunc(found, func(other listing) bool { return other.Value == l.Value }) {
				found = append(found, l)
			}
		}
	}
	return found, nil
}

// pathFor writes a skill's path as its siblings' are written.
func (l listing) pathFor(slug string) string {
	model := l.items[0].Text
	bare := strings.TrimRight(model, "/")
	return jsondoc.Quote(strings.TrimSuffix(bare, path.Base(bare)) + slug + model[len(bare):])
}

// addPath keeps the siblings in order if they are.
func (l listing) addPath(slug string) *document.Edit {
	var slugs []string
	for _, item := range l.items {
		slugs = append(slugs, path.Base(item.Text))
	}
	index := slices.Index(l.Value.Children, l.items[len(l.items)-1]) + 1
	if i := jsondoc.SortedIndex(slugs, slug); i < len(slugs) {
		index = slices.Index(l.Value.Children, l.items[i])
	}
	return jsondoc.Insert(l.File.Doc, l.Value, index, l.pathFor(slug))
}

// addEntry is for a catalogue with an entry for each skill. It copies only the members that all those entries share.
func addEntry(peers []listing, s *skill.Skill) *document.Edit {
	last := peers[len(peers)-1]
	doc, model := last.File.Doc, last.plugin.Entry.Value
	var members, names []string
	for _, member := range model.Members() {
		key := doc.Text[member.KeyAt.Start:member.At.Start]
		differs := func(l listing) bool {
			other := l.plugin.Entry.Get(member.Key)
			return other == nil || doc.Slice(other.At) != doc.Slice(member.At)
		}
		switch {
		case member.Key == "name":
			members = append(members, key+jsondoc.Quote(s.Slug))
		case member.Key == "description":
			members = append(members, key+jsondoc.Quote(s.Description()))
		case member == last.Value:
			members = append(members, key+doc.Text[member.At.Start:last.items[0].At.Start]+last.pathFor(s.Slug)+doc.Text[last.items[0].At.End:member.At.End])
		case member.Key == "source" || !slices.ContainsFunc(peers, differs):
			members = append(members, doc.Slice(member.Whole()))
		}
	}
	entries := last.File.Get("plugins")
	for _, entry := range entries.Items() {
		names = append(names, entry.Get("name").String())
	}
	first, end := model.Children[0], model.Children[len(model.Children)-1]
	text := doc.Text[model.At.Start:first.KeyAt.Start] + strings.Join(members, jsondoc.Separator(doc, model)) + doc.Text[end.At.End:model.At.End]
	return jsondoc.Insert(doc, entries, jsondoc.SortedIndex(names, s.Slug), text)
}

// addToCatalogues adds the skill to the catalogues that list its siblings one by one, and gives the result of checking it all.
func (p *Plan) addToCatalogues(ctx context.Context, checker *staged.Checker, plugin string) (*checks.Result, error) {
	after, err := checker.After(ctx, p.Tree)
	if err != nil {
		return nil, err
	}
	s := after.Library.At(p.Entry)
	if s == nil {
		return nil, exit.BadUsage(lang.Errorf("%s would not be seen as a skill, being excluded, test data or behind a link; choose another slug, or another folder with --in",
			"%s 不会被视为技能（被排除、属于测试数据或位于链接之下）；请换一个名称，或用 --in 指定其他目录", p.Entry))
	}
	found, err := listings(after.Library, s.Dir)
	if err != nil {
		return nil, err
	}
	edits := map[string]*document.Edit{}
	if plugin != "" {
		if !slices.ContainsFunc(found, func(l listing) bool { return l.plugin.Name() == plugin }) {
			return nil, exit.BadUsage(lang.Errorf("no plugin %s lists the skills of %s one by one; correct --plugin, or leave it out", "没有名为 %s 的插件逐个列出 %s 中的技能；请改正或去掉 --plugin", plain.Code(plugin), path.Dir(s.Dir)))
		}
		found = slices.DeleteFunc(found, func(l listing) bool { return l.plugin.Name() != plugin })
	}
	byFile := map[*catalogue.File][]listing{}
	for _, l := range found {
		byFile[l.File] = append(byFile[l.File], l)
	}
	for file, peers := range byFile {
		isGroup := func(l listing) bool { return len(l.Value.Items()) > 1 || l.plugin.Name() != path.Base(l.items[0].Text) }
		switch {
		case plugin == "" && file.IsCatalogue && !slices.ContainsFunc(peers, isGroup) && !file.Names(s.Slug):
			edits[file.Path] = addEntry(peers, s)
		case len(peers) == 1 && (plugin != "" || listsMost(peers[0], after.Library, s)):
			edits[file.Path] = peers[0].addPath(s.Slug)
		default:
			for _, l := range peers {
				p.Plugins = append(p.Plugins, l.plugin.Name())
			}
		}
	}
	slices.Sort(p.Plugins)
	p.Plugins = slices.Compact(p.Plugins)
	// Where each skill's folder is itself a plugin, the rule that misses its entry has the edit.
	introduced, _, _ := after.SinceBefore()
	for _, f := range checks.Unfold(introduced) {
		if f.Rule == "catalogue-unlisted" && len(f.Fix) == 1 && plugin == "" {
			edits[f.Path] = cmp.Or(edits[f.Path], &f.Fix[0])
		}
	}
	for name, edit := range edits {
		if doc, err := after.Library.Document(name); err != nil || edit == nil || after.IsGeneratedAt(doc, edit.Line) || !after.Library.File(name).Mode.IsRegular() {
			continue // The findings say that the entry is missing.
		}
		if err := p.Edit(name, func(content string) (string, error) { return fix.Apply(content, []skill.Edit{*edit}), nil }); err != nil {
			return nil, err
		}
	}
	if len(edits) == 0 {
		return after, nil
	}
	return checker.After(ctx, p.Tree)
}

// listsMost tells a list of a folder's skills from a selection of them.
func listsMost(l listing, library *skill.Library, s *skill.Skill) bool {
	return 2*len(l.items) >= len(filter(library.Skills, func(other *skill.Skill) bool { return other != s && parentOf(other) == parentOf(s) }))
}
