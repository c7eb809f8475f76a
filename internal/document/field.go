package document

import (
	"slices"
	"strings"
)

// Kind is the type that YAML gives a value.
type Kind int

// The kinds of value.
const (
	Null Kind = iota
	String
	Number
	Bool
	Date
	List
	Map
)

// Style is the way a value is written.
type Style int

// The styles of value.
const (
	Bare     Style = iota // unquoted text, or an indented list or map
	Quoted                // in single or double quotes
	Block                 // after | or >
	Flow                  // in [ ] or { }
	Indirect              // with an anchor, alias or tag
)

// Field is a frontmatter value, with its key if it is in a map. Its methods accept nil.
type Field struct {
	Key   string
	Kind  Kind
	Style Style
	// Text is a scalar's value.
	Text     string
	Children []*Field
	// KeyAt is the key, and At the value as far as its first line goes.
	KeyAt, At Span
	// Line and LastLine bound the lines that the field occupies.
	Line, LastLine int
}

// Get returns a map's entry. Of two with one key it returns the later.
func (f *Field) Get(key string) *Field {
	if f == nil || f.Kind != Map {
		return nil
	}
	for _, child := range slices.Backward(f.Children) {
		if child.Key == key {
			return child
		}
	}
	return nil
}

// Entries are a map's entries.
func (f *Field) Entries() []*Field {
	if f == nil || f.Kind != Map {
		return nil
	}
	return f.Children
}

// String is a scalar's text without surrounding space, and empty for anything else.
func (f *Field) String() string {
	if f == nil || f.Kind == Null {
		return ""
	}
	return strings.TrimSpace(f.Text)
}

// IsTrue accepts the spellings of true that Claude Code does.
func (f *Field) IsTrue() bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(f.String()))
}

// Strings are the items of a list or of a comma-separated string.
func (f *Field) Strings() []string {
	var items []string
	if f != nil && f.Kind == List {
		for _, child := range f.Children {
			items = append(items, child.String())
		}
		return items
	}
	for item := range strings.FieldsFuncSeq(f.String(), isComma) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func isComma(r rune) bool { return r == ',' || r == '，' || r == '、' || r == '\n' }

// Canonical writes the value on one line, such that equal values are equal
// strings however they were quoted, wrapped or ordered.
func (f *Field) Canonical() string {
	if f == nil {
		return ""
	}
	items := make([]string, len(f.Children))
	for i, child := range f.Children {
		items[i] = child.Canonical()
		if f.Kind == Map {
			items[i] = `"` + quoteEscapes.Replace(child.Key) + `": ` + items[i]
		}
	}
	switch f.Kind {
	case Null:
		return "null"
	case String:
		return `"` + quoteEscapes.Replace(f.Text) + `"`
	case List:
		return "[" + strings.Join(items, ", ") + "]"
	case Map:
		slices.Sort(items)
		return "{" + strings.Join(items, ", ") + "}"
	default:
		return f.Text
	}
}

var quoteEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// Field finds one of our own keys: at the top level or under metadata, spelled with "_" or "-".
func (d *Document) Field(key string) *Field {
	for _, parent := range []*Field{d.Front, d.Front.Get("metadata")} {
		for _, field := range slices.Backward(parent.Entries()) {
			if SameKey(field.Key, key) {
				return field
			}
		}
	}
	return nil
}

// SameKey reports whether two keys differ at most in "_" and "-".
func SameKey(a, b string) bool {
	return len(a) == len(b) && strings.ReplaceAll(a, "-", "_") == strings.ReplaceAll(b, "-", "_")
}

// DependencyField is the skill's depends_on, or nil.
func (d *Document) DependencyField() *Field { return d.Field("depends_on") }
