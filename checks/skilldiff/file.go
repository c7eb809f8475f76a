package skilldiff

import (
	"path"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
)

// Status says what happened to a file or a section.
type Status string

// The statuses.
const (
	Added   Status = "added"
	Removed Status = "removed"
	Edited  Status = "edited"
	Moved   Status = "moved"
	// Reassigned is a file that stays where it is, and joins or leaves the skill because an entry file moved.
	Reassigned Status = "reassigned"
)

// Role is the kind of a supporting file.
type Role string

// The roles.
const (
	Script   Role = "script"
	Binary   Role = "binary"
	Document Role = "document"
	Data     Role = "data"
	Media    Role = "media"
)

// File is a supporting file that changed.
type File struct {
	// Name is its path within the skill, and From the one that a moved file had.
	Name string `json:"name"`
	From string `json:"from,omitempty"`
	Kind Status `json:"kind"`
	Role Role   `json:"role"`
	// Unread is set if the file is too large or could not be read, so that its gains are not known.
	Unread bool `json:"unread,omitempty"`
	// Left is set for a reassigned file that the skill no longer has.
	Left bool `json:"left,omitempty"`
	// Transfer is set for an added file that came from another skill, and a removed one that went to another.
	Transfer *Transfer `json:"transfer,omitempty"`
	TextChange
	// Path is in the repository, and Sections are those of an edited document.
	Path     string    `json:"-"`
	Sections []Section `json:"-"`
}

func compareFiles(change skill.Change, before, after *state) []File {
	names := change.Files
	if change.Before == nil || change.After == nil {
		names = append(before.names(), after.names()...)
	}
	sources, taken := findMoves(names, before, after)
	files := []File{}
	for _, name := range names {
		if taken[name] {
			continue
		}
		file, oldName := File{Name: name, Kind: Edited}, name
		if stayed := stayedInPlace(name, before, after); stayed != nil {
			files = append(files, *stayed)
			continue
		}
		switch {
		case sources[name] != "":
			file.Kind, file.From, oldName = Moved, sources[name], sources[name]
		case !before.has(name):
			file.Kind = Added
		case !after.has(name):
			file.Kind = Removed
		}
		old, current := before.content(oldName), after.content(name)
		file.Role, file.Unread = current.role, current.unread || old.unread
		if file.Kind == Removed {
			file.Role, file.Path = old.role, before.pathOf(name)
		} else {
			file.Path = after.pathOf(name)
		}
		if !file.Unread {
			file.TextChange = CompareText(old.Text, current.Text)
		}
		files = append(files, file)
	}
	return files
}

// stayedInPlace describes a file that only changed its owner, and is nil for any other.
func stayedInPlace(name string, before, after *state) *File {
	old, current := before.files[name], after.files[name]
	switch {
	case before.skill == nil || after.skill == nil:
	case old == nil && current != nil && current.Same(before.library.File(current.Path)):
		// It lay in the skill's folder already, so nothing in it is a gain.
		before.files[name] = current
		return &File{Name: name, Kind: Reassigned, Role: after.content(name).role, Path: current.Path}
	case current == nil && old != nil && after.library.File(old.Path) != nil:
		return &File{Name: name, Kind: Reassigned, Role: before.content(name).role, Path: old.Path, Left: true}
	}
	return nil
}

// has includes the entry file, which is listed as changed when its mode is.
func (st *state) has(name string) bool {
	return st.files[name] != nil || st.skill != nil && st.skill.Relative(st.skill.Path) == name
}

func (st *state) pathOf(name string) string {
	if file := st.files[name]; file != nil {
		return file.Source().Path
	}
	return st.skill.Path
}

// findMoves pairs each new file with one that went and had its text, its base name, or else most of its lines.
func findMoves(names []string, before, after *state) (sources map[string]string, taken map[string]bool) {
	sources, taken = map[string]string{}, map[string]bool{}
	gone := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return before.files[name] == nil || after.has(name) })
	come := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return after.files[name] == nil || before.has(name) })
	if len(gone) == 0 || len(come) == 0 {
		return sources, taken
	}
	for _, key := range []func(*state, string) string{
		func(st *state, name string) string { return string(st.content(name).role) + st.content(name).Text },
		func(st *state, name string) string { return string(st.content(name).role) + path.Base(name) },
	} {
		candidates := map[string]string{}
		for _, name := range gone {
			if !taken[name] {
				candidates[key(before, name)] = name
			}
		}
		for _, name := range come {
			old := candidates[key(after, name)]
			if old != "" && !taken[old] && sources[name] == "" && (after.content(name).Text != "" || after.files[name].Same(before.files[old])) {
				sources[name], taken[old] = old, true
			}
		}
	}
	arrivals := map[string]string{}
	for _, name := range come {
		if sources[name] == "" {
			noteLines(arrivals, after.content(name).Text, name)
		}
	}
	for _, old := range gone {
		if name, share := receiver(before.content(old).Text, arrivals); !taken[old] && share > 50 && sources[name] == "" && before.content(old).role == after.content(name).role {
			sources[name], taken[old] = old, true
		}
	}
	return sources, taken
}
