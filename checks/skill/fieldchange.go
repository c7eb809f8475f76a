package skill

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
)

const metadataPrefix = "metadata."

// FieldChange is a frontmatter key whose value differs.
type FieldChange struct {
	// Key has "metadata." before it when it is under metadata.
	Key string `json:"key"`
	// Behaviour is false only for keys known not to affect what an agent does.
	Behaviour bool `json:"behaviour"`
	// Old and New are empty where the key is absent.
	Old string `json:"-"`
	New string `json:"-"`
}

// isTranslation reports whether the key only translates the description or title.
func (f FieldChange) isTranslation() bool {
	return IsTranslation(strings.TrimPrefix(f.Key, metadataPrefix))
}

var (
	inertKeys = strings.Fields(`version license licence author authors tags category categories homepage source
		date created updated modified date_added date_created date_updated date_modified created_at updated_at last_updated last_modified`)
	// inertMetadata says who keeps a skill and where it came from. Any other key may be one that some host acts on.
	inertMetadata = strings.Fields(`owner owners team maintainer maintainers contributors credit credits copyright
		author_url origin repo repository source_repo skill_author skill_version`)
	// contactKeys make up the one kind of map that an inert key may hold, as in author: {name: …}.
	contactKeys = strings.Fields("name email url")
)

func isInertByDefault(key string) bool {
	name, nested := strings.CutPrefix(strings.ToLower(strings.ReplaceAll(key, "-", "_")), metadataPrefix)
	return slices.Contains(inertKeys, name) || IsTranslation(name) || nested && slices.Contains(inertMetadata, name)
}

// holdsSettings reports whether a value has keys of its own that we do not know.
func holdsSettings(field *document.Field) bool {
	return slices.ContainsFunc(field.Children, func(child *document.Field) bool {
		return field.Kind == document.Map && !slices.Contains(contactKeys, child.Key) || holdsSettings(child)
	})
}

// declaresDependencies reports whether the configuration makes the rules read a key like depends_on.
func (l *Library) declaresDependencies(key string) bool {
	return slices.Contains(l.dependencyKeys, strings.TrimPrefix(key, metadataPrefix))
}

// flatten lists values by key. A key that occurs twice has two.
func flatten(front *document.Field) map[string][]*document.Field {
	values := map[string][]*document.Field{}
	var metadataSeen bool
	for _, field := range front.Entries() {
		if field.Key != "metadata" || metadataSeen || field.Kind != document.Map && field.Kind != document.Null {
			// Quotes keep a top-level "metadata.x" apart from x under metadata.
			key := field.Key
			if strings.HasPrefix(strings.ToLower(key), metadataPrefix) {
				key = strconv.Quote(key)
			}
			values[key] = append(values[key], field)
			continue
		}
		metadataSeen = true
		for _, child := range field.Entries() {
			values[metadataPrefix+child.Key] = append(values[metadataPrefix+child.Key], child)
		}
	}
	return values
}

func changedFields(before, after *document.Document, isInert func(string) bool) []FieldChange {
	old, current := flatten(before.Front), flatten(after.Front)
	unreliable := frontIsFaulty(before) || frontIsFaulty(after)
	keys := slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(current))
	slices.Sort(keys)
	var changes []FieldChange
	for _, key := range slices.Compact(keys) {
		if slices.EqualFunc(old[key], current[key], func(a, b *document.Field) bool { return a.Canonical() == b.Canonical() }) {
			continue
		}
		repeated := len(old[key]) > 1 || len(current[key]) > 1
		unknownValue := isInertByDefault(key) && slices.ContainsFunc(slices.Concat(old[key], current[key]), holdsSettings)
		was, is := display(old[key], current[key])
		changes = append(changes, FieldChange{Key: key, Behaviour: unreliable || repeated || unknownValue || !isInert(key), Old: was, New: is})
	}
	if unreliable && len(changes) == 0 {
		// Nothing differs as we recover it, yet a host now reads it, or no longer does.
		fault := slices.Concat(before.Faults, after.Faults)[0]
		changes = append(changes, FieldChange{Key: cmp.Or(fault.Key, "frontmatter"), Behaviour: true})
	}
	return changes
}

// display writes a key's values for people, with quotes only where they are the difference.
func display(old, current []*document.Field) (was, is string) {
	last := func(fields []*document.Field) *document.Field {
		if len(fields) == 0 {
			return nil
		}
		return fields[len(fields)-1]
	}
	a, b := last(old), last(current)
	if a != nil && b != nil && a.Kind != b.Kind && a.String() == b.String() {
		return a.Canonical(), b.Canonical()
	}
	return cmp.Or(a.String(), a.Canonical()), cmp.Or(b.String(), b.Canonical())
}

func policyChange(nowManual bool) FieldChange {
	return FieldChange{
		Key: "policy.allow_implicit_invocation", Behaviour: true,
		Old: strconv.FormatBool(nowManual), New: strconv.FormatBool(!nowManual),
	}
}

func frontIsFaulty(d *document.Document) bool {
	return slices.ContainsFunc(d.Faults, func(f document.Fault) bool {
		return f.Cause != document.MarkdownTooDeep && f.Cause != document.TooManyLinks
	})
}
