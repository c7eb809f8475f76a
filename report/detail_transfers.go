package report

import (
	"maps"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skilldiff"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// noteTransfers finds the files that went from one skill to another, as when skills are merged or split.
func noteTransfers(changes []Change) {
	var holders []skilldiff.Holder
	for _, c := range changes {
		if !c.isCopy() {
			holders = append(holders, skilldiff.Holder{Skill: c.Slug, Files: c.Files})
		}
	}
	skilldiff.NoteTransfers(holders)
}

// transferDetails gives a line to each skill that this one took files from or gave files to. Of those taken, only the edits need reading.
func (c Change) transferDetails() (details []detail) {
	taken, given := map[string][]skilldiff.File{}, map[string][]skilldiff.File{}
	for _, file := range c.Files {
		switch {
		case file.Transfer == nil:
		case file.Kind == skilldiff.Added:
			file.Lines = file.Transfer.Lines
			taken[file.Transfer.Skill] = append(taken[file.Transfer.Skill], file)
		default:
			given[file.Transfer.Skill] = append(given[file.Transfer.Skill], file)
		}
	}
	for _, other := range slices.Sorted(maps.Keys(taken)) {
		var d detail
		d.text = lang.T("takes %s from %s", "从 %[2]s 移入 %[1]s", d.fewFiles(taken[other]), plain.Code(other))
		if edited := slices.DeleteFunc(slices.Clone(taken[other]), func(f skilldiff.File) bool { return sizeOf(f.Lines) == 0 }); len(edited) == 0 {
			d.text = lang.T("%s, unchanged", "%s，内容未变", d.text)
		} else {
			d.text = lang.T("%s, and of those edits %s", "%s，并修改其中的 %s", d.text, d.files(edited))
		}
		details = append(details, d)
	}
	for _, other := range slices.Sorted(maps.Keys(given)) {
		var d detail
		d.text = lang.T("gives %s to %s", "向 %[2]s 移出 %[1]s", d.fewFiles(given[other]), plain.Code(other))
		details = append(details, d)
	}
	return details
}

// fewFiles names a few files, and counts more.
func (d *detail) fewFiles(files []skilldiff.File) lang.Text {
	const maxNamed = 3
	if len(files) > maxNamed {
		return lang.T("%d files", "%d 个文件", len(files))
	}
	var names []lang.Text
	for _, file := range files {
		names = append(names, lang.Raw(d.code(file.Name, longestName, place{path: file.Path, inBase: file.Kind == skilldiff.Removed})))
	}
	return lang.List(names...)
}
