package house

import (
	"math"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
)

// dataOf gives a file's frontmatter, or all of a YAML or JSON file. If that cannot be read it gives the place.
func dataOf(doc *document.Document) (data *document.Field, fault *document.Span) {
	if strings.EqualFold(path.Ext(doc.Path), ".json") {
		value, fault := jsondoc.Parse(doc)
		if fault != nil {
			return nil, &fault.At
		}
		return fieldOf(value), nil
	}
	if doc.FrontIsWhole() {
		return doc.Front, nil
	}
	for _, f := range doc.Faults {
		if f.Cause != document.NoFrontmatter && f.Cause != document.ByteOrderMark && f.Cause != document.MarkdownTooDeep && f.Cause != document.TooManyLinks {
			return doc.Front, &f.At
		}
	}
	return doc.Front, nil
}

func hasData(name string) bool {
	return document.IsMarkdown(name) || slices.Contains([]string{".json", ".yml", ".yaml"}, strings.ToLower(path.Ext(name)))
}

var jsonKinds = map[jsondoc.Kind]document.Kind{
	jsondoc.Bool: document.Bool, jsondoc.Number: document.Number, jsondoc.String: document.String, jsondoc.Array: document.List, jsondoc.Object: document.Map,
}

func fieldOf(value *jsondoc.Value) *document.Field {
	field := &document.Field{Key: value.Key, Kind: jsonKinds[value.Kind()], Text: value.Text, KeyAt: value.KeyAt, At: value.At}
	for _, child := range value.Children {
		field.Children = append(field.Children, fieldOf(child))
	}
	return field
}

// instance converts a field to the untyped value that the validator needs.
func instance(field *document.Field) any {
	switch field.Kind {
	case document.Null:
		return nil
	case document.Bool:
		return field.IsTrue()
	case document.Number:
		var number float64
		if yaml.Unmarshal([]byte(field.Text), &number) == nil && !math.IsInf(number, 0) && !math.IsNaN(number) {
			return number
		}
	case document.List:
		items := make([]any, len(field.Children))
		for i, child := range field.Children {
			items[i] = instance(child)
		}
		return items
	case document.Map:
		entries := make(map[string]any, len(field.Children))
		for _, child := range field.Children {
			entries[child.Key] = instance(child)
		}
		return entries
	case document.String, document.Date:
	}
	// The line end that closes a block of text is not the author's.
	if field.Style == document.Block {
		return strings.TrimRight(field.Text, "\n")
	}
	return field.Text
}
