package house

import (
	"cmp"
	"io"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/internal/words"
)

// The keywords of JSON Schema, by what their values hold.
var (
	schemaKeywords = strings.Fields(`allOf anyOf oneOf not if then else items prefixItems additionalItems unevaluatedItems contains
		additionalProperties unevaluatedProperties propertyNames contentSchema`)
	schemaMapKeywords = strings.Fields(`properties patternProperties dependentSchemas dependencies $defs definitions`)
	valueKeywords     = strings.Fields(`type enum const required dependentRequired pattern format minLength maxLength minimum maximum exclusiveMinimum
		exclusiveMaximum multipleOf minItems maxItems uniqueItems minContains maxContains minProperties maxProperties contentEncoding contentMediaType
		title description default examples deprecated readOnly writeOnly $schema $id $ref $anchor $comment $vocabulary $dynamicRef $dynamicAnchor $recursiveRef $recursiveAnchor`)
	typeWords = strings.Fields("string number integer boolean array object null")
)

func parseSchemaFile(name string, content []byte) (*yaml.Node, error) {
	if strings.EqualFold(path.Ext(name), ".json") {
		doc := document.ParseText(name, content)
		value, fault := jsondoc.Parse(doc)
		if fault != nil {
			return nil, config.InvalidAt(name, doc.LineAt(fault.At.Start), lang.Errorf("this is not valid JSON; correct it", "这不是有效的 JSON；请修正"))
		}
		return nodeOf(doc, value), nil
	}
	var root yaml.Node
	if err := yaml.Unmarshal(content, &root); err != nil || len(root.Content) == 0 {
		return nil, config.InvalidAt(name, 1, lang.Errorf("this holds no valid YAML (%v); correct it", "这里没有有效的 YAML（%v）；请修正", cmp.Or(err, io.EOF)))
	}
	return root.Content[0], nil
}

// nodeOf spares JSON the YAML parser, which refuses some of its escapes.
func nodeOf(doc *document.Document, value *jsondoc.Value) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: value.Text, Line: doc.LineAt(value.At.Start)}
	if kind := value.Kind(); kind == jsondoc.String {
		node.Tag = "!!str"
	} else if kind == jsondoc.Array {
		node.Kind = yaml.SequenceNode
	} else if kind == jsondoc.Object {
		node.Kind = yaml.MappingNode
	}
	for _, child := range value.Children {
		if node.Kind == yaml.MappingNode {
			node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: child.Key, Line: doc.LineAt(child.KeyAt.Start)})
		}
		node.Content = append(node.Content, nodeOf(doc, child))
	}
	return node
}

// decodeSchema gives the untyped value that the compiler needs. If it is strict, it allows no keyword that JSON Schema lacks.
func decodeSchema(name string, node *yaml.Node, strict bool) (any, error) {
	if node.Kind != yaml.MappingNode {
		return nil, config.InvalidAt(name, node.Line, lang.Errorf("expected a JSON Schema here, such as `{required: [owner]}`", "这里应该是 JSON Schema，如 `{required: [owner]}`"))
	}
	if !asJSON(node, 0) {
		return nil, config.InvalidAt(name, node.Line, errTooComplex)
	}
	if line, err := checkKeywords(node, strict); err != nil {
		return nil, config.InvalidAt(name, line, err)
	}
	var value any
	if err := node.Decode(&value); err != nil {
		return nil, config.InvalidAt(name, node.Line, lang.Errorf("the schema is not valid: %s", "schema 无效：%s", plain.Line(err.Error())))
	}
	return value, nil
}

// asJSON makes text of the keys and values that JSON has no type for. It reports whether the nesting is within the limit.
func asJSON(node *yaml.Node, depth int) bool {
	for i, child := range node.Content {
		tag := child.ShortTag()
		unbounded := tag == "!!float" && strings.ContainsAny(child.Value, "nN") // .inf and .nan
		if child.Kind == yaml.ScalarNode && (tag == "!!timestamp" || unbounded || node.Kind == yaml.MappingNode && i%2 == 0 && tag != "!!merge") {
			child.Tag = "!!str"
		}
		if depth == document.MaxNesting || !asJSON(child, depth+1) {
			return false
		}
	}
	return true
}

// checkKeywords finds misspellings. JSON Schema ignores a keyword that it does not know, and the rule would pass everything.
func checkKeywords(node *yaml.Node, strict bool) (int, error) {
	var inner []*yaml.Node
	switch node.Kind {
	case yaml.SequenceNode:
		inner = node.Content
	case yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			key, value := pair[0], pair[1]
			if err := checkKeyword(key.Value, value, strict); err != nil {
				return key.Line, err
			}
			if slices.Contains(schemaKeywords, key.Value) {
				inner = append(inner, value)
			} else if slices.Contains(schemaMapKeywords, key.Value) && value.Kind == yaml.MappingNode {
				for entry := range slices.Chunk(value.Content, 2) {
					inner = append(inner, entry[1])
				}
			}
		}
	}
	for _, child := range inner {
		if line, err := checkKeywords(child, strict); err != nil {
			return line, err
		}
	}
	return 0, nil
}

func checkKeyword(key string, value *yaml.Node, strict bool) error {
	known := slices.Concat(valueKeywords, schemaKeywords, schemaMapKeywords)
	switch {
	case key == "pattern" && value.Kind == yaml.ScalarNode:
		_, err := compileSchemaPattern(value.Value)
		return err
	case key == "type" && value.Kind == yaml.ScalarNode && !slices.Contains(typeWords, value.Value):
		if guess := words.Closest(value.Value, typeWords); guess != "" {
			return lang.Errorf("there is no type %s; did you mean %s?", "没有 %s 这种类型；是不是 %s？", plain.Code(value.Value), plain.Code(guess))
		}
		return lang.Errorf("there is no type %s; the types are %s", "没有 %s 这种类型；可用的类型有 %s", plain.Code(value.Value), names(typeWords))
	// Other tools add keywords of their own to schema files, and some are close to ours.
	case slices.Contains(known, key) || strings.HasPrefix(key, "x-") || key == "<<" || !strict && (key == "id" || key == "example"):
		return nil
	}
	if guess := words.Closest(key, known); guess != "" {
		return lang.Errorf("JSON Schema has no keyword %s; did you mean %s?", "JSON Schema 没有 %s 这个关键字；是不是 %s？", plain.Code(key), plain.Code(guess))
	} else if strict {
		return lang.Errorf("JSON Schema has no keyword %s; put the keys of the frontmatter under `properties` or `required`",
			"JSON Schema 没有 %s 这个关键字；frontmatter 的键请写在 `properties` 或 `required` 下", plain.Code(key))
	}
	return nil
}
