package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// addPath puts a path among its siblings in their list: in order if they are, and else after the last.
func (p *manifestPass) addPath(d *engine.Draft, listings []listing, text string) {
	list := listings[len(listings)-1].list
	var siblings []*jsondoc.Value
	var texts []string
	for _, l := range listings {
		if l.list.Value == list.Value {
			siblings, texts = append(siblings, l.item), append(texts, l.item.Text)
		}
	}
	index := slices.Index(list.Value.Children, siblings[len(siblings)-1]) + 1
	if i := jsondoc.SortedIndex(texts, text); i < len(siblings) {
		index = slices.Index(list.Value.Children, siblings[i])
	}
	d.At = list.Value.Children[min(index, len(list.Value.Children)-1)].At
	d.Help = lang.T("add %s to `skills` in %s", "请把 %s 加入 %s 的 `skills`", plain.Code(jsondoc.Quote(text)), plain.Code(list.File.Path))
	d.Fix, d.FixTitle = jsondoc.Insert(list.File.Doc, list.Value, index, jsondoc.Quote(text)), lang.T("List the skill", "列出该技能")
}

// addEntry writes an entry like a sibling's. It has the values that are known of the
// plugin and those that all entries share, and leaves out those that would be a guess.
func (p *manifestPass) addEntry(d *engine.Draft, model *catalogue.Entry, dir string, known map[string]string) {
	f, doc := model.Catalogue, model.Catalogue.Doc
	source := writeLike(model.Source.Text, "./"+path.Join(path.Dir(path.Clean(model.Source.Text)), path.Base(dir)))
	var members []string
	complete := true
	for _, member := range model.Value.Members() {
		key := doc.Text[member.KeyAt.Start:member.At.Start]
		differs := func(e *catalogue.Entry) bool {
			return e.Source != nil && (e.Get(member.Key) == nil || doc.Slice(e.Get(member.Key).At) != doc.Slice(member.At))
		}
		value, isOwn := known[member.Key]
		switch {
		case member == model.Get("source"):
			members = append(members, key+doc.Text[member.At.Start:model.Source.At.Start]+jsondoc.Quote(source)+doc.Text[model.Source.At.End:member.At.End])
		case value != "":
			members = append(members, key+jsondoc.Quote(value))
		case slices.Contains(catalogue.ComponentKeys, member.Key) && (member.Key != "skills" || slices.ContainsFunc(member.Strings(), func(v *jsondoc.Value) bool { return !isPresent(p.lib, path.Join(dir, v.Text)) })):
			complete = false
		case !isOwn && (len(f.Entries) > 1 || member.Key == "policy") && !slices.ContainsFunc(f.Entries, differs):
			members = append(members, doc.Slice(member.Whole()))
		}
	}
	var names []string
	for _, e := range f.Entries {
		names = append(names, e.Name)
	}
	list, index := f.Get("plugins"), jsondoc.SortedIndex(names, known["name"])
	d.At = opening(list.Children[min(index, len(list.Children)-1)])
	short := `{"name": ` + jsondoc.Quote(known["name"]) + `, "source": ` + jsondoc.Quote(pathFrom(f.Dir, dir)) + `}`
	d.Help = lang.T("add %s to `plugins` in %s", "请把 %s 加入 %s 的 `plugins`", plain.Code(short), plain.Code(f.Path))
	if children := model.Value.Children; complete && model.Name != "" {
		text := doc.Text[model.Value.At.Start:children[0].KeyAt.Start] + strings.Join(members, jsondoc.Separator(doc, model.Value)) + doc.Text[children[len(children)-1].At.End:model.Value.At.End]
		d.Fix, d.FixTitle = jsondoc.Insert(doc, list, index, text), lang.T("Add the entry", "添加条目")
	}
}

func removeItem(d *engine.Draft, f *catalogue.File, list, item *jsondoc.Value) {
	d.Fix, d.Replaces = jsondoc.Remove(f.Doc, list, item)
	d.FixTitle = lang.T("Remove it from the list", "从列表中删除")
}

// writeLike gives a path that starts with "./" the start and end of another.
func writeLike(model, name string) string {
	if name == "./" {
		return name
	}
	if !strings.HasPrefix(model, "./") {
		name = name[len("./"):]
	}
	if strings.HasSuffix(model, "/") {
		name += "/"
	}
	return name
}
