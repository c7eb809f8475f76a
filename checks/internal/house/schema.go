package house

import (
	"errors"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

const (
	// schemaRoot stands for the repository in a schema's addresses. Nothing outside it is loaded.
	schemaRoot     = "repository:///root/"
	maxSchemaBytes = 256 << 10
	maxSchemaFiles = 50
	// maxSchemaParts bounds a schema with its references written out, and so the work on each value.
	maxSchemaParts = 10_000
)

// schemaLoader compiles schemas, and reads the files that they name from the repository alone.
type schemaLoader struct {
	fsys       fs.FS
	configName string
	files      map[string]any
}

func newSchemaLoader(fsys fs.FS, configName string) *schemaLoader {
	return &schemaLoader{fsys, configName, map[string]any{}}
}

// compile takes a schema, or the path of one. Its errors have a file and a line.
func (l *schemaLoader) compile(node *yaml.Node) (*jsonschema.Schema, error) {
	if node == nil {
		return nil, nil
	}
	if node.Kind == yaml.ScalarNode {
		name := strings.TrimPrefix(path.Clean(strings.ReplaceAll(node.Value, `\`, "/")), "/")
		if strings.Contains(node.Value, "://") || !fs.ValidPath(name) {
			return nil, config.InvalidAt(l.configName, node.Line, outside(node.Value))
		}
		name, fragment, _ := strings.Cut(name, "#")
		return l.compileValue(map[string]any{"$ref": (&url.URL{Path: name, Fragment: fragment}).String()}, node)
	}
	value, err := decodeSchema(l.configName, node, true)
	if err != nil {
		return nil, err
	}
	return l.compileValue(value, node)
}

func (l *schemaLoader) compileValue(value any, node *yaml.Node) (*jsonschema.Schema, error) {
	const address = schemaRoot + config.FileName
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(l)
	compiler.AssertFormat()
	compiler.UseRegexpEngine(compileSchemaPattern)
	if err := compiler.AddResource(address, value); err != nil {
		return nil, config.InvalidAt(l.configName, node.Line, err)
	}
	schema, err := compiler.Compile(address)
	if err == nil {
		if _, err = countParts(schema, map[*jsonschema.Schema]int{}); err == nil {
			return schema, nil
		}
	}
	if loading, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		if err = loading.Err; errors.Is(err, config.ErrInvalid) || errors.Is(err, errUnread) {
			return nil, err
		}
	} else if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		return nil, l.explain(invalid, node)
	} else if !errors.Is(err, errTooComplex) {
		err = lang.Errorf("the schema is not valid: %s", "schema 无效：%s", plain.Line(strings.NewReplacer(address, "", schemaRoot, "").Replace(err.Error())))
	}
	return nil, config.InvalidAt(l.configName, node.Line, err)
}

// explain says how a schema fails the metaschema, in the words that data gets.
func (l *schemaLoader) explain(invalid *jsonschema.SchemaValidationError, node *yaml.Node) error {
	name, _, _ := strings.Cut(strings.TrimPrefix(invalid.URL, schemaRoot), "#")
	if _, isFile := l.files[name]; isFile {
		node, _ = l.parse(name) // It was parsed before.
	} else {
		name = l.configName
	}
	failure, ok := errors.AsType[*jsonschema.ValidationError](invalid.Err)
	if !ok || node == nil {
		return config.InvalidAt(name, 1, invalid)
	}
	first := violations(fieldOfNode(node), failure)[0]
	if !first.help.IsZero() {
		first.message = lang.T("%s; %s", "%s；%s", first.message, first.help)
	}
	return config.InvalidAt(name, max(first.at.Start, node.Line), lang.Errorf("the schema is not valid: %s", "schema 无效：%s", first.message))
}

// fieldOfNode makes a field of a node, with line numbers for positions.
func fieldOfNode(node *yaml.Node) *document.Field {
	field := &document.Field{Kind: document.String, Text: node.Value, At: document.Span{Start: node.Line}}
	switch node.Kind {
	case yaml.SequenceNode:
		field.Kind = document.List
		for _, item := range node.Content {
			field.Children = append(field.Children, fieldOfNode(item))
		}
	case yaml.MappingNode:
		field.Kind = document.Map
		for pair := range slices.Chunk(node.Content, 2) {
			child := fieldOfNode(pair[1])
			child.Key, child.KeyAt = pair[0].Value, document.Span{Start: pair[0].Line}
			field.Children = append(field.Children, child)
		}
	}
	return field
}

func outside(address string) error {
	return lang.Errorf("%s is outside the repository, and schemas are never fetched; commit a copy, and give its path",
		"%s 不在仓库内，而 schema 不会从外部获取；请提交一份副本，并写出它的路径", plain.Code(address))
}

// errUnread marks a failure of the disk or the network, which is not the configuration's fault.
var errUnread = lang.Errorf("cannot read a schema", "无法读取 schema")

// Load implements jsonschema.URLLoader.
func (l *schemaLoader) Load(address string) (any, error) {
	escaped, inside := strings.CutPrefix(address, schemaRoot)
	name, err := url.PathUnescape(escaped)
	if !inside || err != nil || !fs.ValidPath(name) {
		return nil, outside(strings.TrimPrefix(address, "repository://"))
	}
	if value, loaded := l.files[name]; loaded {
		return value, nil
	}
	if len(l.files) == maxSchemaFiles {
		return nil, lang.Errorf("the rules read more than %d schema files; merge some", "规则读取的 schema 文件超过 %d 个；请合并一些", maxSchemaFiles)
	}
	node, err := l.parse(name)
	if err != nil {
		return nil, err
	}
	l.files[name], err = decodeSchema(name, node, false)
	return l.files[name], err
}

func (l *schemaLoader) parse(name string) (*yaml.Node, error) {
	missing := lang.Errorf("there is no schema file %s; give its path from the repository's root", "schema 文件 %s 不存在；请从仓库根目录写出它的路径", plain.Code(name))
	if l.fsys == nil {
		return nil, missing
	}
	// A link could lead out of the repository, so each folder is looked at before what it holds.
	steps := strings.Split(name, "/")
	for i := range steps {
		info, err := fs.Lstat(l.fsys, path.Join(steps[:i+1]...))
		switch last := i == len(steps)-1; {
		case errors.Is(err, fs.ErrNotExist):
			return nil, missing
		case err != nil:
			return nil, lang.Errorf("%v: %v", "%v：%v", errUnread, err)
		case !last && !info.IsDir() || last && (!info.Mode().IsRegular() || info.Size() > maxSchemaBytes):
			return nil, lang.Errorf("%s must be a plain file of at most 256 KiB, with no link on the way to it", "%s 必须是不超过 256 KiB 的普通文件，且路径中不能有链接", plain.Code(name))
		}
	}
	content, err := fs.ReadFile(l.fsys, name)
	if err != nil {
		return nil, lang.Errorf("%v: %v", "%v：%v", errUnread, err)
	}
	return parseSchemaFile(name, content)
}

// JavaScript, which JSON Schema follows, writes a code point as \u4e00.
var codePoint = lazy.Regexp(`\\\\|\\u[[:xdigit:]]{4}`)

func compileSchemaPattern(expression string) (jsonschema.Regexp, error) {
	expression = codePoint.ReplaceAllStringFunc(expression, func(escape string) string {
		if digits, found := strings.CutPrefix(escape, `\u`); found {
			return `\x{` + digits + `}`
		}
		return escape
	})
	if err := new(config.Pattern).UnmarshalText([]byte(expression)); err != nil {
		return nil, err
	}
	return regexp.Compile(expression)
}

var errTooComplex = lang.Errorf("the schema refers to itself, or has over %d parts with its references written out; simplify it",
	"schema 引用了自身，或展开引用后超过 %d 个部分；请简化", maxSchemaParts)

// countParts refuses the schemas on which validation could take exponential time.
func countParts(s *jsonschema.Schema, known map[*jsonschema.Schema]int) (int, error) {
	if count, seen := known[s]; s == nil || count > 0 {
		return count, nil
	} else if seen || s.DynamicRef != nil || s.RecursiveRef != nil {
		return 0, errTooComplex
	}
	known[s] = 0
	parts := slices.Concat(s.AllOf, s.AnyOf, s.OneOf, s.PrefixItems, slices.Collect(maps.Values(s.Properties)), slices.Collect(maps.Values(s.PatternProperties)),
		slices.Collect(maps.Values(s.DependentSchemas)),
		[]*jsonschema.Schema{s.Ref, s.Not, s.If, s.Then, s.Else, s.PropertyNames, s.UnevaluatedProperties, s.Contains, s.Items2020, s.UnevaluatedItems, s.ContentSchema})
	for _, loose := range slices.AppendSeq([]any{s.AdditionalProperties, s.Items, s.AdditionalItems}, maps.Values(s.Dependencies)) {
		switch loose := loose.(type) {
		case *jsonschema.Schema:
			parts = append(parts, loose)
		case []*jsonschema.Schema:
			parts = append(parts, loose...)
		}
	}
	total := 1
	for _, part := range parts {
		count, err := countParts(part, known)
		if total += count; err != nil || total > maxSchemaParts {
			return 0, errTooComplex
		}
	}
	known[s] = total
	return total, nil
}
