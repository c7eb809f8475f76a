package skilldiff

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// Field is a frontmatter key whose value differs. Its Old and New are masked.
type Field struct {
	skill.FieldChange
	// Added and Removed are the items of a list, the entries of a nested value, or the phrases of any other value.
	Added   []string `json:"added"`
	Removed []string `json:"removed"`
	IsList  bool     `json:"-"`
	// Masked is set if the whole difference lies in a secret.
	Masked  bool     `json:"-"`
	Phrases []Phrase `json:"-"`
	// Entries are the parts that differ, in a map or in a list that holds more than plain items.
	Entries []Entry `json:"-"`
	// Unknown is set if it counts as behaviour only because we do not know the key.
	Unknown bool `json:"-"`
	// Moved is set on both keys when a value went unchanged into metadata, or out of it.
	Moved bool `json:"-"`
}

// Fields says how each changed field differs.
func Fields(change skill.Change) []Field {
	fields := []Field{}
	for _, raw := range change.Fields {
		// Masking comes first, since a piece of a secret would no longer be recognised.
		f := Field{FieldChange: raw}
		f.Old, f.New = plain.MaskValue(f.Key, f.Old), plain.MaskValue(f.Key, f.New)
		f.Masked = f.Old == f.New && raw.Old != raw.New
		old, wasList := itemsOf(change.Before, f.Key)
		current, isList := itemsOf(change.After, f.Key)
		if f.IsList = (wasList || f.Old == "") && (isList || f.New == "") && (wasList || isList); f.IsList {
			f.Added, f.Removed = without(current, old), without(old, current)
		} else if f.Entries = entriesOf(change, raw); len(f.Entries) > 0 {
			f.Added, f.Removed = addedAndRemovedEntries(f.Entries)
		} else {
			f.Phrases = Phrases(f.Old, f.New)
			f.Added, f.Removed = AddedAndRemoved(f.Phrases)
		}
		f.Unknown = f.Behaviour && !isActedOn(f.Key) && len(change.Before.Faults)+len(change.After.Faults) == 0
		fields = append(fields, f)
	}
	markMoves(change, fields)
	return fields
}

// entriesOf leaves whole a value that holds a secret, since a part may be known for one only by the keys above it.
// It also leaves a key that occurs twice, whose text is more than one value.
func entriesOf(change skill.Change, raw skill.FieldChange) []Entry {
	old, current := valueOf(change.Before, raw.Key), valueOf(change.After, raw.Key)
	if !isNested(old) || !isNested(current) || plain.MaskValue(raw.Key, raw.Old) != old.Canonical() || plain.MaskValue(raw.Key, raw.New) != current.Canonical() {
		return nil
	}
	return compareEntries(nil, old, current)
}

const metadataPrefix = "metadata."

// isActedOn reports whether a key is known to change what a host or an agent does.
func isActedOn(key string) bool {
	same := func(known string) bool { return document.SameKey(known, key) }
	return slices.ContainsFunc([]string{"name", "description", "depends_on", "metadata.depends_on", "policy.allow_implicit_invocation"}, same) ||
		slices.ContainsFunc(host.All(), func(h *host.Host) bool { return slices.ContainsFunc(h.Keys, same) })
}

// markMoves leaves out the keys that are acted on, since a host does not look for them under metadata.
func markMoves(change skill.Change, fields []Field) {
	byKey := map[string]*Field{}
	for i := range fields {
		byKey[fields[i].Key] = &fields[i]
	}
	for i := range fields {
		name, nested := strings.CutPrefix(fields[i].Key, metadataPrefix)
		from, to := byKey[name], &fields[i]
		if !nested || from == nil || isActedOn(name) {
			continue
		}
		if from.Old == "" {
			from, to = to, from
		}
		if from.New == "" && to.Old == "" && sameValue(valueOf(change.Before, from.Key), valueOf(change.After, to.Key)) {
			from.Moved, to.Moved = true, true
		}
	}
}

// sameValue takes a list and its items joined by commas for the same, since metadata holds only strings.
func sameValue(a, b *document.Field) bool {
	if a == nil || b == nil {
		return false
	}
	text := func(field *document.Field) string {
		if field.Kind != document.List {
			return field.String()
		}
		var items []string
		for _, child := range field.Children {
			if child.String() == "" {
				return ""
			}
			items = append(items, child.String())
		}
		return strings.Join(items, ", ")
	}
	return a.Canonical() == b.Canonical() || text(a) != "" && text(a) == text(b)
}

func valueOf(s *skill.Skill, key string) *document.Field {
	if name, nested := strings.CutPrefix(key, metadataPrefix); nested {
		return s.Front.Get("metadata").Get(name)
	}
	return s.Front.Get(key)
}

func itemsOf(s *skill.Skill, key string) (items []string, isList bool) {
	field := valueOf(s, key)
	switch {
	case field == nil:
		return nil, false
	case document.SameKey(key, toolsKey) && field.Kind != document.Map:
		items = toolsIn(field)
	case field.Kind == document.List:
		for _, child := range field.Children {
			if child.String() == "" {
				return nil, false
			}
			items = append(items, child.String())
		}
	default:
		return nil, false
	}
	for i, item := range items {
		items[i] = plain.MaskValue(key, item)
	}
	return items, true
}
