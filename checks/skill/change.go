package skill

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
)

// ChangeKind says what happened to a skill.
type ChangeKind string

// The kinds of change.
const (
	Added           ChangeKind = "added"
	Removed         ChangeKind = "removed"
	Renamed         ChangeKind = "renamed"
	Content         ChangeKind = "content"
	MetadataOnly    ChangeKind = "metadata-only"
	TranslationOnly ChangeKind = "translation-only"
)

// Change is one skill's difference between two states of a library.
type Change struct {
	Kind ChangeKind
	// Before is nil for an added skill, and After for a removed one.
	Before, After *Skill
	Fields        []FieldChange
	// BodyChanged is about the entry file. Files names the other files that differ, relative to the skill.
	BodyChanged bool
	Files       []string
}

// Skill is the skill as it is now, or as it last was.
func (c Change) Skill() *Skill { return cmp.Or(c.After, c.Before) }

// Diff lists the skills that differ, in order of path. alsoInert marks further
// frontmatter keys, such as "metadata.team", as having no effect on behaviour.
func Diff(before, after *Library, alsoInert func(key string) bool) []Change {
	isInert := func(key string) bool {
		return isInertByDefault(key) && !after.declaresDependencies(key) || alsoInert != nil && alsoInert(key)
	}
	var changes []Change
	var added []*Skill
	for _, s := range after.Skills {
		if old := before.At(s.Path); old == nil {
			added = append(added, s)
		} else if change := compare(old, s, isInert); change.Kind != "" {
			changes = append(changes, change)
		}
	}
	removed := slices.DeleteFunc(slices.Clone(before.Skills), func(s *Skill) bool { return after.At(s.Path) != nil })
	renames := matchRenames(removed, added)
	for _, s := range added {
		change := Change{Kind: Added, After: s}
		if old := renames.former[s]; old != nil {
			change = compare(old, s, isInert)
			change.Kind = Renamed
		}
		changes = append(changes, change)
	}
	for _, s := range removed {
		if !renames.taken[s] {
			changes = append(changes, Change{Kind: Removed, Before: s})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Skill().Path, b.Skill().Path) })
	return changes
}

// compare leaves Kind empty when nothing differs.
func compare(before, after *Skill, isInert func(string) bool) Change {
	change := Change{Before: before, After: after, Files: changedFiles(before, after)}
	oldEntry, entry := before.Files[0], after.Files[0]
	if oldEntry.Mode != entry.Mode || oldEntry.executable() != entry.executable() {
		change.Files = append(change.Files, after.Relative(entry.Path))
	}
	var frontChanged bool
	if before.Document != after.Document {
		change.BodyChanged = !sameBody(before.Document, after.Document) || after.Unreadable() && !entry.target().Same(oldEntry.target())
		frontChanged = before.Text[:before.BodyStart] != after.Text[:after.BodyStart] || before.Has(document.ByteOrderMark) != after.Has(document.ByteOrderMark)
	}
	if frontChanged {
		change.Fields = changedFields(before.Document, after.Document, isInert)
	}
	if was, is := before.CodexManualOnly() != nil, after.CodexManualOnly() != nil; was != is {
		change.Fields = append(change.Fields, policyChange(is))
	}
	switch {
	case change.BodyChanged || len(change.Files) > 0:
		change.Kind = Content
	case len(change.Fields) > 0 && !slices.ContainsFunc(change.Fields, func(f FieldChange) bool { return !f.isTranslation() || f.Behaviour }):
		change.Kind = TranslationOnly
	case frontChanged:
		change.Kind = MetadataOnly
	}
	return change
}

func sameBody(a, b *document.Document) bool {
	return strings.Trim(a.Text[a.BodyStart:], "\n") == strings.Trim(b.Text[b.BodyStart:], "\n")
}

// Relative is a path inside the skill's folder, without that folder.
func (s *Skill) Relative(name string) string { return strings.TrimPrefix(name, s.Dir+"/") }

func changedFiles(before, after *Skill) []string {
	// The entry files are compared as documents, unless a contract gains or loses the SKILL.md beside it.
	first := 1
	if (before.Layout == ContractOnly) != (after.Layout == ContractOnly) {
		first = 0
	}
	old := make(map[string]*File, len(before.Files))
	for _, file := range before.Files[first:] {
		old[before.Relative(file.Path)] = file
	}
	var changed []string
	for _, file := range after.Files[first:] {
		name := after.Relative(file.Path)
		if !file.Same(old[name]) {
			changed = append(changed, name)
		}
		delete(old, name)
	}
	for name := range old {
		changed = append(changed, name)
	}
	slices.Sort(changed)
	return changed
}
