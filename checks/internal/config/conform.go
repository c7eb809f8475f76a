package config

import (
	"encoding"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/internal/words"
)

// list is a list that may also be written as one comma-separated value.
type list[T any] []T

type conformer struct{ checkRule func(string) error }

// conform checks YAML against the type that it will be decoded into, because
// the decoder's own errors name Go types and offer no help. It also rewrites
// the spellings that we accept into the one that the decoder does.
func (c conformer) conform(node *yaml.Node, want reflect.Type) (line int, err error) {
	if want.Kind() == reflect.Pointer {
		want = want.Elem()
	}
	parser, parsesItself := reflect.TypeAssert[encoding.TextUnmarshaler](reflect.New(want))
	switch kind := want.Kind(); {
	case node.Kind == yaml.AliasNode:
		return 0, nil
	case isEmpty(node):
		return node.Line, lang.Errorf("this item is empty; delete it, or quote it if it starts with `#` or `!`", "这一项是空的；请删除它，若它以 `#` 或 `!` 开头则请加上引号")
	case want == reflect.TypeFor[Schema]():
		return 0, nil
	case want == reflect.TypeFor[Titles]() && node.Kind == yaml.ScalarNode:
		*node = yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle, Line: node.Line, Content: []*yaml.Node{new(*node)}}
		return 0, nil
	case kind == reflect.Slice:
		return c.conformList(node, want.Elem())
	case kind == reflect.Struct || kind == reflect.Map:
		return c.conformMap(node, want)
	case node.Kind != yaml.ScalarNode:
		return node.Line, lang.Errorf("expected a single value here", "这里应该是单个值")
	case want == reflect.TypeFor[ruleOrGroup]():
		node.Tag = "!!str"
		return node.Line, c.checkRule(words.FoldName(node.Value))
	case parsesItself:
		node.Tag = "!!str"
		return node.Line, parser.UnmarshalText([]byte(node.Value))
	case kind == reflect.String:
		return 0, nil
	}
	node.Value, node.Tag, node.Style = strings.ToLower(node.Value), "", 0
	switch {
	case node.Decode(reflect.New(want).Interface()) == nil:
		return 0, nil
	case want.Kind() == reflect.Bool:
		return node.Line, lang.Errorf("expected true or false, not %s", "应该是 true 或 false，而不是 %s", plain.Code(node.Value))
	}
	return node.Line, lang.Errorf("expected a number, not %s", "应该是数字，而不是 %s", plain.Code(node.Value))
}

func (c conformer) conformList(node *yaml.Node, item reflect.Type) (int, error) {
	if node.Kind == yaml.ScalarNode {
		values := []string{node.Value}
		// A comma inside braces is part of a pattern.
		if !strings.Contains(node.Value, "{") {
			values = strings.FieldsFunc(node.Value, func(r rune) bool { return strings.ContainsRune(",，、", r) })
		}
		*node = yaml.Node{Kind: yaml.SequenceNode, Line: node.Line}
		for _, value := range values {
			node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Line: node.Line, Value: strings.TrimSpace(value)})
		}
	}
	if node.Kind != yaml.SequenceNode {
		return node.Line, lang.Errorf("expected a list here; start each item with `- `", "这里应该是列表；每一项以 `- ` 开头")
	}
	for _, child := range node.Content {
		if line, err := c.conform(child, item); err != nil {
			return line, err
		}
	}
	return 0, nil
}

func (c conformer) conformMap(node *yaml.Node, want reflect.Type) (int, error) {
	if node.Kind != yaml.MappingNode {
		return node.Line, lang.Errorf("expected `key: value` lines here, with an ASCII colon and a space", "这里应该是 `键: 值` 形式的行（半角冒号加空格）")
	}
	seen := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0]
		field, err := c.fieldFor(key, want)
		if err != nil {
			return key.Line, err
		}
		if first, twice := seen[words.FoldName(key.Value)]; twice {
			return key.Line, lang.Errorf("%s is already set on line %d; keep one", "%s 已在第 %d 行设置过；请只保留一个", plain.Code(key.Value), first)
		}
		seen[words.FoldName(key.Value)] = key.Line
		switch {
		case !isEmpty(pair[1]):
			if line, err := c.conform(pair[1], field.Type); err != nil {
				return line, err
			}
		case pair[1].ShortTag() == "!!null" && !isRequired(field) && slices.Contains([]reflect.Kind{reflect.Slice, reflect.Map, reflect.Struct}, field.Type.Kind()):
			// Its entries may all be commented out.
		default:
			return key.Line, lang.Errorf("%s has no value; give it one, or delete the line", "%s 没有值；请填写，或删除这一行", plain.Code(key.Value))
		}
	}
	if want.Kind() == reflect.Struct {
		for field := range want.Fields() {
			if _, set := seen[field.Tag.Get("yaml")]; !set && isRequired(field) {
				return node.Line, lang.Errorf("this entry has no %s; add it", "这一项缺少 %s；请补上", plain.Code(field.Tag.Get("yaml")))
			}
		}
	}
	return 0, nil
}

func isRequired(field reflect.StructField) bool { return field.Tag.Get("required") == "true" }

func (c conformer) fieldFor(key *yaml.Node, parent reflect.Type) (reflect.StructField, error) {
	if parent.Kind() == reflect.Map {
		_, err := c.conform(key, parent.Key())
		return reflect.StructField{Type: parent.Elem()}, err
	}
	var known []string
	for field := range parent.Fields() {
		name := field.Tag.Get("yaml")
		if name == "-" {
			continue
		}
		if name == words.FoldName(key.Value) {
			key.Value = name
			return field, nil
		}
		known = append(known, name)
	}
	if guess := words.Closest(key.Value, known); guess != "" {
		return reflect.StructField{}, lang.Errorf("unknown key %s; did you mean %s?", "未知的键 %s；是不是 %s？", plain.Code(key.Value), plain.Code(guess))
	}
	return reflect.StructField{}, lang.Errorf("unknown key %s; the keys here are %s", "未知的键 %s；这里可用的键有 %s", plain.Code(key.Value), lang.Names(known, len(known)))
}
