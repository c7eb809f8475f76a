package house

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// Outline is what the rules would ask of a skill with its entry file at a path. Schema files are read from fsys.
func Outline(file *config.File, fsys fs.FS, entry string) (wanted skill.Outline, err error) {
	for i := range file.House {
		r := &file.House[i]
		applies := (r.Each == "" || r.Each == config.EachSkill) && (len(r.Paths) == 0 || r.Paths.Match(entry)) && !r.Exclude.Match(entry)
		if !applies || file.Severity(r.RuleID(), config.HouseGroup, entry, entry, r.Severity) == finding.Off {
			continue
		}
		schema, err := newSchemaLoader(fsys, file.Document.Path).compile(r.Frontmatter.Node)
		if err != nil {
			return wanted, err
		}
		wanted.Keys = append(wanted.Keys, requiredKeys(conjuncts(nil, schema), nil)...)
		for _, titles := range r.Sections {
			wanted.Sections = append(wanted.Sections, titles)
		}
		for _, titles := range r.SectionOrder {
			wanted.Order = append(wanted.Order, titles)
		}
		for _, pattern := range r.Files.Require {
			wanted.Files = append(wanted.Files, string(pattern))
		}
	}
	return wanted, nil
}

// conjuncts adds a schema, and those that always hold with it.
func conjuncts(all []*jsonschema.Schema, schema *jsonschema.Schema) []*jsonschema.Schema {
	if schema == nil || slices.Contains(all, schema) {
		return all
	}
	all = conjuncts(append(all, schema), schema.Ref)
	for _, part := range schema.AllOf {
		all = conjuncts(all, part)
	}
	return all
}

func requiredKeys(schemas []*jsonschema.Schema, parent []string) (keys []skill.OutlineKey) {
	const maxDepth = 4
	var names []string
	for _, schema := range schemas {
		names = append(names, schema.Required...)
	}
	for i, name := range names {
		if slices.Index(names, name) < i || len(parent) == maxDepth {
			continue
		}
		var property []*jsonschema.Schema
		for _, schema := range schemas {
			property = conjuncts(property, schema.Properties[name])
		}
		at := append(slices.Clone(parent), name)
		if nested := requiredKeys(property, at); len(nested) > 0 {
			keys = append(keys, nested...)
		} else {
			keys = append(keys, describeKey(property, at))
		}
	}
	return keys
}

func describeKey(schemas []*jsonschema.Schema, at []string) skill.OutlineKey {
	key := skill.OutlineKey{Path: at}
	for _, schema := range schemas {
		switch {
		case schema.Const != nil:
			key.Value = asYAML(*schema.Const)
		case schema.Default != nil:
			key.Value = asYAML(*schema.Default)
		case schema.Enum != nil && len(schema.Enum.Values) == 1:
			key.Value = asYAML(schema.Enum.Values[0])
		case schema.Enum != nil:
			for _, choice := range schema.Enum.Values {
				key.Choices = append(key.Choices, fmt.Sprint(choice))
			}
		case schema.Types != nil && slices.Equal(schema.Types.ToStrings(), []string{"array"}):
			key.IsList = true
		case schema.Types != nil && slices.Equal(schema.Types.ToStrings(), []string{"object"}):
			key.Value = "{}"
		}
	}
	return key
}

func asYAML(value any) string {
	if text, ok := value.(string); ok && text == document.OneLine(text) {
		return document.Scalar(text)
	}
	written, _ := json.Marshal(value) // It is a part of a JSON Schema.
	return string(written)
}
