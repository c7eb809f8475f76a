package house

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// selectFields follows a dotted key. `*` stands for every key of a map, and a list stands for its items.
func selectFields(field *document.Field, steps []string) (found []*document.Field) {
	switch {
	case field == nil:
	case field.Kind == document.List:
		for _, item := range field.Children {
			found = append(found, selectFields(item, steps)...)
		}
	case len(steps) == 0:
		found = append(found, field)
	default:
		for _, entry := range field.Entries() {
			if steps[0] == "*" || steps[0] == entry.Key {
				found = append(found, selectFields(entry, steps[1:])...)
			}
		}
	}
	return found
}

// written is a value, or a key, and its place.
type written struct {
	text string
	at   document.Span
}

// valuesAt lists the values under a dotted key. A map gives its keys.
func valuesAt(data *document.Field, key string) (values []written) {
	for _, field := range selectFields(data, strings.Split(key, ".")) {
		if text := field.String(); text != "" {
			values = append(values, written{text, field.At})
		}
		for _, entry := range field.Entries() {
			values = append(values, written{entry.Key, entry.KeyAt})
		}
	}
	return values
}

func (s *subject) checkRefers() {
	refers := s.rule.Refers
	if len(refers.Files)+len(refers.Skills) == 0 {
		return
	}
	data, _ := dataOf(s.doc)
	help := lang.T("correct it, or delete it", "请修正或删除")
	for _, key := range refers.Files {
		for _, v := range valuesAt(data, key) {
			if !s.exists(path.Clean(strings.TrimPrefix(v.text, "/"))) && !s.exists(path.Join(path.Dir(s.path), v.text)) {
				s.report(engine.Draft{
					At: v.at, Subject: "refers " + key + " " + v.text, Help: help,
					Message: lang.T("%s names %s, and there is no such file or folder", "%s 指向 %s，但没有这个文件或目录", plain.Code(key), plain.Code(v.text)),
				})
			}
		}
	}
	for _, key := range refers.Skills {
		for _, v := range valuesAt(data, key) {
			for _, name := range (&document.Field{Kind: document.String, Text: v.text}).Strings() {
				if len(s.Lib.Find(name)) == 0 && !s.Lib.Unseen(name) {
					s.report(engine.Draft{
						At: v.at, Subject: "refers " + key + " " + name, Help: help,
						Message: lang.T("%s names %s, and there is no such skill", "%s 指向 %s，但没有这个技能", plain.Code(key), plain.Code(name)),
					})
				}
			}
		}
	}
}

func (s *subject) exists(name string) bool {
	if !fs.ValidPath(name) {
		return false
	}
	presence, _ := s.Lib.Lookup(name)
	return name == "." || presence == skill.Present || presence == skill.Unknown || s.Lib.LeftOut(name)
}

// checkUnique compares the values of everything that a rule selects. A repeat is one finding wherever it stands,
// and the files that a change touches come last, so that the finding stands on what was added.
func (pl *plan) checkUnique(p *engine.Pass, r *rule) {
	if len(r.Unique) == 0 {
		return
	}
	var docs []*document.Document
	for _, s := range p.Lib.Skills {
		if slices.Contains(pl.skills[s], r) && !s.IsMirror() {
			docs = append(docs, s.Document)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(pl.files)) {
		if slices.Contains(pl.files[name], r) && hasData(name) {
			if doc, err := p.Lib.Document(name); err != nil {
				p.Skip(name, err)
			} else {
				docs = append(docs, doc)
			}
		}
	}
	var old, touched []*document.Document
	for _, doc := range docs {
		if p.Change != nil && !p.Lib.File(doc.Path).Same(p.Change.Before.File(doc.Path)) {
			touched = append(touched, doc)
		} else {
			old = append(old, doc)
		}
	}
	first, repeats := map[[2]string]engine.Relation{}, map[[2]string]int{}
	for _, doc := range append(old, touched...) {
		data, _ := dataOf(doc)
		for _, key := range r.Unique {
			for _, v := range valuesAt(data, key) {
				id := [2]string{key, v.text}
				other, seen := first[id]
				if !seen {
					first[id] = engine.Relation{In: doc, At: v.at, Note: lang.T("has it too", "也是这个值")}
					continue
				}
				repeats[id]++
				r.report(p, p.Lib.Owner(doc.Path), engine.Draft{
					In: doc, At: v.at, Subject: fmt.Sprint("unique ", id, repeats[id]), LibraryWide: true, Related: []engine.Relation{other},
					Message: lang.T("%s must be unique, and %s is used already", "%s 必须唯一，而 %s 已被使用", plain.Code(key), plain.Code(v.text)),
					Help:    lang.T("change or delete one", "请修改或删除其中一个"),
				})
			}
		}
	}
}
