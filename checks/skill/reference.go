package skill

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Strength says how firmly a skill refers to another.
type Strength int

// Declarations and calls are dependencies. A mention never is, because links often point back at a caller.
const (
	Mention Strength = iota
	Call
	Declaration
)

// Form is the way a reference is written.
type Form int

// The forms of reference.
const (
	Entry     Form = iota // an item of depends_on
	Malformed             // an item of depends_on that has none of the accepted forms
	Linked                // a Markdown link to a SKILL.md
	Pathname              // a path to a SKILL.md, in code or prose
	Command               // /slug or plugin:slug
	MetaName              // a name on a line that speaks of a meta-skill
	MetaCall              // the same, where the wording leaves no doubt that it names one
)

// Reference is a place where a skill names another.
type Reference struct {
	Strength Strength
	Form     Form
	// Text is the reference as written.
	Text string
	At   document.Span
	// Slug may have a category before it. Owner and Version are empty unless written.
	Slug, Owner, Version string
	// Target is nil when no such skill is in the library.
	Target *Skill
	// ReadFirst is set for a path that the reader is told to read first, always or in some cases. Only the former is a call.
	ReadFirst bool
	// Foreign is set when Owner is not the library's.
	Foreign bool
}

// IsPath reports whether the reference says where to read the skill.
func (r Reference) IsPath() bool { return r.Form == Linked || r.Form == Pathname }

var absolutePath = lazy.Regexp(`^(?:[/~]|\$\{?HOME\b|%USERPROFILE%|[A-Za-z]:[/\\]|file:)`)

// IsAbsolute reports whether the reference is an absolute or home path.
func (r Reference) IsAbsolute() bool { return r.IsPath() && absolutePath.MatchString(r.Text) }

const segment = `[\pL\pN_][\pL\pN_.-]*`

var entryForm = lazy.Regexp(`^(?:@(` + segment + `)/)?((?:` + segment + `/)*` + segment + `)(?:@([vV]?\d[\w.+-]*))?$`)

// declarations reads depends_on and its equivalents, and any keys that the configuration adds.
func (s *Skill) declarations(extraKeys []string) []Reference {
	metadata := s.Front.Get("metadata")
	fields := []*document.Field{metadata.Get("openclaw").Get("requires").Get("skills")}
	for _, parent := range []*document.Field{s.Front, metadata} {
		fields = append(fields, parent.Get("depends_on"), parent.Get("depends-on"))
		for _, key := range extraKeys {
			if !document.SameKey(key, "depends_on") {
				fields = append(fields, parent.Get(key))
			}
		}
	}
	var references []Reference
	for _, field := range fields {
		// As a map it also lists programs and files, under other keys.
		if field != nil && field.Kind == document.Map && !mapsVersions(field) {
			field = field.Get("skills")
		}
		switch {
		case field == nil:
		case field.Kind == document.List:
			for _, item := range field.Children {
				references = append(references, s.entries(item)...)
			}
		default:
			references = append(references, s.entries(field)...)
		}
	}
	return references
}

var versionRange = lazy.Regexp(`^(?:[~^<>= ]*[vV]?\d|\*$|latest$)`)

// mapsVersions reports whether depends_on is written as package.json would be, which must not pass for no dependencies.
func mapsVersions(field *document.Field) bool {
	return document.SameKey(field.Key, "depends_on") &&
		len(field.Children) > 0 && !slices.ContainsFunc(field.Children, func(child *document.Field) bool { return !versionRange.MatchString(child.String()) })
}

// entryNote matches an entry with a remark in words, as in "login (for the token)". One with a digit may be a version.
var entryNote = lazy.Regexp(`^(\S+?) ?[(（][^\d()（）]+[)）]$`)

func (s *Skill) entries(field *document.Field) []Reference {
	if field.Kind == document.Map || field.Kind == document.List {
		return []Reference{{Strength: Declaration, Form: Malformed, Text: s.Slice(field.At), At: field.At}}
	}
	var references []Reference
	from, end := field.At.Start, max(field.At.End, s.LineSpan(field.LastLine).End)
	for _, text := range field.Strings() {
		text = entryNote.ReplaceAllString(text, "$1")
		reference := Reference{Strength: Declaration, Form: Malformed, Text: text, Slug: text, At: field.At}
		if i := strings.Index(s.Text[from:end], text); i >= 0 {
			reference.At = document.Span{Start: from + i, End: from + i + len(text)}
			from = reference.At.End
		}
		if match := entryForm.FindStringSubmatch(text); match != nil {
			reference.Form, reference.Owner, reference.Slug, reference.Version = Entry, match[1], match[2], match[3]
		}
		references = append(references, reference)
	}
	return references
}
