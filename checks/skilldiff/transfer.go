package skilldiff

import (
	"path"
	"strconv"
)

// Transfer is the other end of a file's move from one skill to another.
type Transfer struct {
	Skill string `json:"skill"`
	// Lines is how the file was edited on the way.
	Lines Lines `json:"lines"`
}

// Holder is a skill's name and its changed files.
type Holder struct {
	Skill string
	Files []File
}

// NoteTransfers marks each new file that has the base name, and most of the text, of one that another skill lost. It marks that one too.
func NoteTransfers(holders []Holder) {
	type lost struct {
		file  *File
		skill string
	}
	gone := map[string]lost{}
	// For each base name, this gives the file that each line was in.
	origins := map[string]map[string]string{}
	eachWhole(holders, Removed, func(skill string, file *File) {
		key, base := strconv.Itoa(len(gone)), path.Base(file.Name)
		if gone[key] = (lost{file, skill}); origins[base] == nil {
			origins[base] = map[string]string{}
		}
		noteLines(origins[base], file.Hunks[0].Old, key)
	})
	eachWhole(holders, Added, func(skill string, file *File) {
		lines := origins[path.Base(file.Name)]
		if lines == nil {
			return
		}
		if key, share := receiver(file.Hunks[0].New, lines); share >= most && gone[key].skill != skill {
			old := gone[key]
			edit := CompareText(old.file.Hunks[0].Old, file.Hunks[0].New).Lines
			file.Transfer, old.file.Transfer = &Transfer{old.skill, edit}, &Transfer{skill, edit}
		}
	})
}

// eachWhole visits the text files that came or went, whose one hunk is all of their text. Unrelated skills share a licence.
func eachWhole(holders []Holder, kind Status, visit func(skill string, file *File)) {
	for _, holder := range holders {
		for i := range holder.Files {
			if file := &holder.Files[i]; file.Kind == kind && len(file.Hunks) == 1 && !isLicence(file.Name) {
				visit(holder.Skill, file)
			}
		}
	}
}
