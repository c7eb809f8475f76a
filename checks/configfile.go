package checks

import (
	"encoding"
	"errors"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// ConfigName is the configuration file at a repository's root.
const ConfigName = ".skillsteward.yml"

const maxConfigBytes = 1 << 20

// ErrConfig matches the errors that come from a bad configuration or option.
var ErrConfig = errors.New("bad configuration")

type configError struct{ error }

func (e configError) Unwrap() []error { return []error{e.error, ErrConfig} }

// IsConfigFile reports whether a path is the configuration, under any spelling that is read.
func IsConfigFile(name string) bool {
	return strings.EqualFold(name, ConfigName) || strings.EqualFold(name, ".skillsteward.yaml")
}

// ReadConfig reads the configuration at the root of a tree. Without one it gives the default.
func ReadConfig(fsys fs.FS) (*Config, error) {
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !IsConfigFile(entry.Name()) })
	if len(entries) == 0 {
		return &Config{}, nil
	}
	name := entries[0].Name()
	if len(entries) > 1 {
		return nil, configError{lang.Errorf("both %s and %s exist; keep one", "%s 和 %s 同时存在；请只保留一个", name, entries[1].Name())}
	}
	info, err := entries[0].Info()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxConfigBytes {
		return nil, configError{lang.Errorf("%s must be a plain file of at most 1 MiB, not a link or folder", "%s 必须是不超过 1 MiB 的普通文件，不能是链接或目录", name)}
	}
	content, err := fs.ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	return ParseConfig(name, content)
}

// ParseConfig reads a configuration. name is for its error messages.
func ParseConfig(name string, content []byte) (*Config, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(content, &document); err != nil {
		return nil, configError{lang.Errorf("%s is not valid YAML (%s); check its indentation, and quote patterns that start with *",
			"%s 不是有效的 YAML（%s）；请检查缩进，并给以 * 开头的模式加上引号", name, strings.TrimPrefix(err.Error(), "yaml: "))}
	}
	var file configFile
	if len(document.Content) > 0 {
		if line, err := conform(document.Content[0], reflect.TypeFor[configFile]()); err != nil {
			return nil, configError{lang.Errorf("%s:%d: %v", "%s:%d：%v", name, line, err)}
		}
		if err := document.Decode(&file); err != nil {
			return nil, configError{lang.Errorf("%s: %s", "%s：%s", name, strings.Join(strings.Fields(err.Error()), " "))}
		}
	}
	return &Config{Locale: string(file.Locale), FailOn: Severity(file.FailOn), file: file}, nil
}

// words is a list that may also be written as one comma-separated value.
type words[T any] []T

// conform checks YAML against the type that it will be decoded into, because
// the decoder's own errors name Go types and offer no help. It also rewrites
// the spellings that we accept into the one that the decoder does.
func conform(node *yaml.Node, want reflect.Type) (line int, err error) {
	if want.Kind() == reflect.Pointer {
		want = want.Elem()
	}
	parser, parsesItself := reflect.TypeAssert[encoding.TextUnmarshaler](reflect.New(want))
	switch kind := want.Kind(); {
	case node.Kind == yaml.AliasNode || node.ShortTag() == "!!null":
		return 0, nil
	case kind == reflect.Slice:
		return conformList(node, want.Elem())
	case kind == reflect.Struct || kind == reflect.Map:
		return conformMap(node, want)
	case node.Kind != yaml.ScalarNode:
		return node.Line, lang.Errorf("expected a single value here", "这里应该是单个值")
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
		return node.Line, lang.Errorf("expected true or false, not %s", "应该是 true 或 false，而不是 %s", code(node.Value))
	}
	return node.Line, lang.Errorf("expected a number, not %s", "应该是数字，而不是 %s", code(node.Value))
}

func conformList(node *yaml.Node, item reflect.Type) (int, error) {
	if node.Kind == yaml.ScalarNode {
		values := []string{node.Value}
		// A comma inside braces is part of a pattern.
		if !strings.Contains(node.Value, "{") {
			values = strings.Split(node.Value, ",")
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
		if line, err := conform(child, item); err != nil {
			return line, err
		}
	}
	return 0, nil
}

func conformMap(node *yaml.Node, want reflect.Type) (int, error) {
	if node.Kind != yaml.MappingNode {
		return node.Line, lang.Errorf("expected `key: value` lines here, with an ASCII colon and a space", "这里应该是 `键: 值` 形式的行（半角冒号加空格）")
	}
	for pair := range slices.Chunk(node.Content, 2) {
		value, err := typeOfValue(pair[0], want)
		if err != nil {
			return pair[0].Line, err
		}
		if line, err := conform(pair[1], value); err != nil {
			return line, err
		}
	}
	return 0, nil
}

func typeOfValue(key *yaml.Node, parent reflect.Type) (reflect.Type, error) {
	if parent.Kind() == reflect.Map {
		_, err := conform(key, parent.Key())
		return parent.Elem(), err
	}
	var known []string
	for field := range parent.Fields() {
		name := field.Tag.Get("yaml")
		if name == foldName(key.Value) {
			key.Value = name
			return field.Type, nil
		}
		known = append(known, name)
	}
	if guess := closest(key.Value, known); guess != "" {
		return nil, lang.Errorf("unknown key %s; did you mean %s?", "未知的键 %s；是不是 %s？", code(key.Value), code(guess))
	}
	return nil, lang.Errorf("unknown key %s; the keys here are %s", "未知的键 %s；这里可用的键有 %s", code(key.Value), lang.Names(known, len(known)))
}
