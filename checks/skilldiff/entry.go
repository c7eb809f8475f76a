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
	// Path leads to it by keys, and by the names of a list's items.
	Path []string
	// Items are those with no name that came to or left the list at Path. They, Old and New are masked.
	Items    []string
	Old, New string
}

// Name is the path as one text.
func (e Entry) Name() string { return strings.Join(e.Path, ".") }

func isNested(field *document.Field) bool {
	return field != nil && (field.Kind == document.Map || field.Kind == document.List)
}

// compareEntries goes down both values for as long as they have one shape.
func compareEntries(path []string, old, current *document.Field) (entries []Entry) {
	switch {
	case old.Canonical() == current.Canonical():
		return nil
	case !isNested(old) || old.Kind != current.Kind:
		return []Entry{{Kind: Edited, Path: path, Old: textOf(old), New: textOf(current)}}
	}
	oldKeys, had := childrenOf(old)
	keys, has := childrenOf(current)
	under := func(key childKey) []string { return append(slices.Clip(path), key.name) }
	onlyIn := func(kind Status, keys []childKey, others map[childKey]*document.Field) {
		var items []string
		for _, key := range keys {
			switch old, current := textOf(had[key]), textOf(has[key]); {
			case others[key] != nil:
			case key.name == "":
				items = append(items, old+current)
			default:
				entries = append(entries, Entry{Kind: kind, Path: under(key), Old: old, New: current})
			}
		}
		if len(items) > 0 {
			entries = append(entries, Entry{Kind: kind, Path: path, Items: items})
		}
	}
	onlyIn(Added, keys, had)
	onlyIn(Removed, oldKeys, has)
	for _, key := range keys {
		if had[key] != nil {
			entries = append(entries, compareEntries(under(key), had[key], has[key])...)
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
		switch e.Kind {
		case Added:
			come = append(come, e.Items...)
		case Removed:
			gone = append(gone, e.Items...)
		default:
			come, gone = AddedAndRemoved(Phrases(e.Old, e.New))
		}
		added, removed = append(added, at(e.Name(), come)...), append(removed, at(e.Name(), gone)...)
	}
	return without(added, nil), without(removed, nil)
}
