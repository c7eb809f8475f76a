package skilldiff

import (
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// Field is a frontmatter key whose value differs. Its Old and New are masked.
type Field struct {
	skill.FieldChange
	// Added and Removed are the items of a list, or the phrases of any other value.
	Added   []string `json:"added"`
	Removed []string `json:"removed"`
	IsList  bool     `json:"-"`
	// Masked is set if the whole difference lies in a secret.
	Masked  bool     `json:"-"`
	Phrases []Phrase `json:"-"`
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
		} else {
			f.Phrases = Phrases(f.Old, f.New)
			f.Added, f.Removed = AddedAndRemoved(f.Phrases)
		}
		fields = append(fields, f)
	}
	return fields
}

func itemsOf(s *skill.Skill, key string) (items []string, isList bool) {
	field := s.Front.Get(key)
	if name, nested := strings.CutPrefix(key, "metadata."); nested {
		field = s.Front.Get("metadata").Get(name)
	}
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
