package report

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skilldiff"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// sharedNote says what many rows have in common, which a reader would otherwise learn only by reading them all.
func sharedNote(rows []row) lang.Text {
	const fewestRows, maxNamed = 5, 4
	type shared struct {
		text         lang.Text
		rows, skills int
	}
	var all []*shared
	index := map[string]*shared{}
	for _, r := range rows {
		counted := map[*shared]bool{}
		for _, text := range r.outlineOfEdit() {
			key := text.In(lang.English)
			if index[key] == nil {
				index[key] = &shared{text: text}
				all = append(all, index[key])
			}
			if s := index[key]; !counted[s] {
				counted[s], s.rows, s.skills = true, s.rows+1, s.skills+max(1, len(r.swept))
			}
		}
	}
	all = slices.DeleteFunc(all, func(s *shared) bool { return s.rows < fewestRows })
	slices.SortStableFunc(all, func(a, b *shared) int { return b.skills - a.skills })
	var texts []lang.Text
	for _, s := range all[:min(len(all), maxNamed)] {
		texts = append(texts, lang.T("%s in %s", "在 %[2]s中%[1]s", s.text, countOf(s.skills, false)))
	}
	return ifAny(texts, lang.T("In all, it %s.", "合计：%s。", lang.Predicates(texts...)))
}

// outlineOfEdit lists the fields that an edit changes, the sections that it adds or removes, and the files that it touches.
func (r row) outlineOfEdit() (texts []lang.Text) {
	if r.Kind == skill.Added || r.Kind == skill.Removed || r.isCopy() {
		return nil
	}
	note := func(kind skilldiff.Status, name string) {
		if text, found := map[skilldiff.Status]lang.Text{
			skilldiff.Added:   lang.T("adds %s", "新增 %s", name),
			skilldiff.Removed: lang.T("removes %s", "删除 %s", name),
			skilldiff.Edited:  lang.T("edits %s", "修改 %s", name),
		}[kind]; found {
			texts = append(texts, text)
		}
	}
	for _, field := range r.Fields {
		texts = append(texts, lang.T("changes %s", "修改 %s", plain.CodeUpTo(field.Key, longestName)))
	}
	for _, s := range mergeSections(r.Sections) {
		if s.Heading != "" && s.Kind != skilldiff.Edited {
			note(s.Kind, "§"+plain.CodeUpTo(bare(s.Heading), longestName))
		}
	}
	for _, file := range r.Files {
		note(file.Kind, plain.CodeUpTo(file.Name, longestName))
	}
	return texts
}
