package skilldiff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// Entry is a part of a nested value that differs. One that Moved is a list whose items are in another order.
type Entry struct {
	Kind Status
	// Path leads to it by keys, and by the names of a list's items. That of an item with no name is its list's.
	Path   string
	IsItem bool
	// Old and New are masked.
	Old, New string
}

func isNested(field *document.Field) bool {
	return field != nil && (field.Kind == document.Map || field.Kind == document.List)
}

// compareEntries goes down both values for as long as they have one shape.
func compareEntries(path string, old, current *document.Field) (entries []Entry) {
	switch {
	case old.Canonical() == current.Canonical():
		return nil
	case !isNested(old) || old.Kind != current.Kind:
		return []Entry{{Kind: Edited, Path: path, Old: textOf(old), New: textOf(current)}}
	}
	oldKeys, had := childrenOf(old)
	keys, has := childrenOf(current)
	whole := func(kind Status, key childKey) Entry {
		return Entry{Kind: kind, Path: key.under(path), IsItem: key.name == "", Old: textOf(had[key]), New: textOf(has[key])}
	}
	for _, key := range keys {
		if had[key] == nil {
			entries = append(entries, whole(Added, key))
		} else {
			entries = append(entries, compareEntries(key.under(path), had[key], has[key])...)
		}
	}
	for _, key := range oldKeys {
		if has[key] == nil {
			entries = append(entries, whole(Removed, key))
		}
	}
	kept := func(keys []childKey) []childKey {
		return slices.DeleteFunc(keys, func(key childKey) bool { return had[key] == nil || has[key] == nil })
	}
	if old.Kind == document.List && !slices.Equal(kept(oldKeys), kept(keys)) {
		entries = append(entries, Entry{Kind: Moved, Path: path})
	}
	return entries
}

// childKey knows a child by its key or name, or else by its whole value. repeat counts those before it that are known alike.
type childKey struct {
	name, value string
	repeat      int
}

func (k childKey) under(path string) string {
	if path == "" || k.name == "" {
		return path + k.name
	}
	return path + "." + k.name
}

func childrenOf(parent *document.Field) (keys []childKey, children map[childKey]*document.Field) {
	children = map[childKey]*document.Field{}
	seen := map[childKey]int{}
	for _, child := range parent.Children {
		key := childKey{name: cmp.Or(child.Get("id").String(), child.Get("name").String())}
		if parent.Kind == document.Map {
			key.name = cmp.Or(child.Key, `""`)
		} else if key.name == "" {
			key.value = child.Canonical()
		}
		seen[key]++
		key.repeat = seen[key]
		keys, children[key] = append(keys, key), child
	}
	return keys, children
}

// textOf quotes a string only where it could pass for a value of another type.
func textOf(field *document.Field) string {
	if field == nil {
		return ""
	}
	text := field.Canonical()
	if _, err := strconv.ParseFloat(field.Text, 64); field.Kind == document.String && err != nil && !slices.Contains([]string{"", "true", "false", "null"}, strings.TrimSpace(field.Text)) {
		text = field.Text
	}
	return plain.MaskValue(field.Key, text)
}

// addedAndRemovedEntries gives each side's values or phrases, after their paths.
func addedAndRemovedEntries(entries []Entry) (added, removed []string) {
	at := func(path string, texts []string) (placed []string) {
		for _, text := range without(texts, nil) {
			placed = append(placed, strings.TrimPrefix(path+": "+text, ": "))
		}
		return placed
	}
	for _, e := range entries {
		come, gone := []string{e.New}, []string{e.Old}
		if e.Kind == Edited {
			come, gone = AddedAndRemoved(Phrases(e.Old, e.New))
		}
		added, removed = append(added, at(e.Path, come)...), append(removed, at(e.Path, gone)...)
	}
	return without(added, nil), without(removed, nil)
}
