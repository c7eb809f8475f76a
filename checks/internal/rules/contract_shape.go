package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// shape is what some schemas together say about one value, with `$ref` and the combining keywords followed.
type shape struct {
	properties map[string][]*jsonschema.Schema
	required   map[string]bool
	items      []*jsonschema.Schema
}

func shapeOf(schemas []*jsonschema.Schema) shape {
	s := shape{properties: map[string][]*jsonschema.Schema{}, required: map[string]bool{}}
	seen, needs := map[*jsonschema.Schema]bool{}, map[*jsonschema.Schema]map[string]bool{}
	var add func(*jsonschema.Schema)
	add = func(schema *jsonschema.Schema) {
		if schema == nil || seen[schema] {
			return
		}
		seen[schema] = true
		for name, property := range schema.Properties {
			s.properties[name] = append(s.properties[name], property)
		}
		if items, _ := schema.Items.(*jsonschema.Schema); items != nil || schema.Items2020 != nil {
			s.items = append(s.items, items, schema.Items2020)
		}
		for _, part := range slices.Concat([]*jsonschema.Schema{schema.Ref, schema.Then, schema.Else}, schema.AllOf, schema.AnyOf, schema.OneOf) {
			add(part)
		}
	}
	for _, schema := range schemas {
		add(schema)
		maps.Copy(s.required, requiredBy(schema, needs))
	}
	return s
}

// requiredBy is the properties that no valid object lacks. Of alternatives, each must require it.
func requiredBy(schema *jsonschema.Schema, known map[*jsonschema.Schema]map[string]bool) map[string]bool {
	if schema == nil || known[schema] != nil {
		return known[schema]
	}
	names := map[string]bool{}
	known[schema] = names
	for _, name := range schema.Required {
		names[name] = true
	}
	for _, part := range append([]*jsonschema.Schema{schema.Ref}, schema.AllOf...) {
		maps.Copy(names, requiredBy(part, known))
	}
	for _, choices := range [][]*jsonschema.Schema{schema.AnyOf, schema.OneOf} {
		if len(choices) == 0 {
			continue
		}
		for name := range maps.Clone(requiredBy(choices[0], known)) {
			if !slices.ContainsFunc(choices, func(choice *jsonschema.Schema) bool { return !requiredBy(choice, known)[name] }) {
				names[name] = true
			}
		}
	}
	return names
}

// schemaDifferences walks the values that two schemas both describe, and lists by path, as in
// "hosts[].port", the names that pick finds there. A shared definition counts once.
// whole is false if the schemas describe too many values to walk.
func schemaDifferences(before, after *jsonschema.Schema, pick func(before, after shape) []string) (paths []string, whole bool) {
	// References can describe endlessly many values in a few lines.
	const maxValues = 10_000
	type value struct {
		path          string
		before, after []*jsonschema.Schema
	}
	if before == nil || after == nil {
		return nil, true
	}
	whole = true
	queue, seen := []value{{"", []*jsonschema.Schema{before}, []*jsonschema.Schema{after}}}, map[string]bool{}
	for i := 0; i < len(queue) && i < maxValues; i++ {
		v := queue[i]
		key := locations(v.before) + "\x00" + locations(v.after)
		if len(v.before) == 0 || len(v.after) == 0 || seen[key] {
			continue
		}
		seen[key] = true
		was, is := shapeOf(v.before), shapeOf(v.after)
		below := func(name string) string { return strings.TrimPrefix(v.path+"."+name, ".") }
		for _, name := range pick(was, is) {
			paths = append(paths, below(name))
		}
		for _, name := range slices.Sorted(maps.Keys(was.properties)) {
			if len(queue) >= maxValues {
				whole = false
				break
			}
			queue = append(queue, value{below(name), was.properties[name], is.properties[name]})
		}
		if len(was.items) > 0 {
			queue = append(queue, value{v.path + "[]", was.items, is.items})
		}
	}
	slices.Sort(paths)
	return paths, whole && len(queue) <= maxValues
}

// locations is the same for schemas that are one definition.
func locations(schemas []*jsonschema.Schema) string {
	var key strings.Builder
	for _, schema := range schemas {
		if schema != nil && schema.Ref != nil && len(schema.Properties)+len(schema.Required) == 0 {
			schema = schema.Ref
		}
		if schema != nil {
			fmt.Fprintln(&key, schema.Location)
		}
	}
	return key.String()
}

func newlyRequired(before, after shape) []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(after.required)), func(name string) bool { return before.required[name] })
}

func lostProperties(before, after shape) []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(before.properties)), func(name string) bool { return after.properties[name] != nil })
}
