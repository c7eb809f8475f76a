package rules

import (
	"encoding/json"
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

const maxSchemaBytes = 64 << 10

var errSchemaTooLarge = lang.Errorf("it is over 64 KiB or 50 levels deep", "超过了 64 KiB 或 50 层嵌套")

func firstBlockIn(doc *document.Document, section *document.Section) (document.CodeBlock, bool) {
	for _, block := range doc.CodeBlocks {
		if section.Content.Contains(block.At.Start) {
			return block, true
		}
	}
	return document.CodeBlock{}, false
}

// compileSchema compiles a part of a contract. With an error it gives the place to show.
func compileSchema(contract *document.Document, part string) (*jsonschema.Schema, document.Span, error) {
	section := contract.ContractPart(part)
	if section == nil {
		return nil, document.Span{}, lang.Errorf("the section is missing", "缺少这一节")
	}
	block, found := firstBlockIn(contract, section)
	if !found {
		return nil, section.At, lang.Errorf("the section has no code block", "这一节没有代码块")
	}
	return compileBlock(contract, block)
}

func compileBlock(contract *document.Document, block document.CodeBlock) (*jsonschema.Schema, document.Span, error) {
	at, text := contract.LineSpan(contract.LineAt(block.At.Start)), contract.Slice(block.Content)
	if len(text) > maxSchemaBytes || nestingDepth(text) > document.MaxNesting {
		return nil, at, errSchemaTooLarge
	}
	var value any // the compiler takes no other form
	var err error
	if block.Language == "yaml" || block.Language == "yml" {
		err = yaml.Unmarshal([]byte(text), &value)
	} else {
		err = json.Unmarshal([]byte(text), &value)
	}
	if syntaxError, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset := block.Content.Start + max(int(syntaxError.Offset)-1, 0)
		at = contract.LineSpan(contract.LineAt(offset))
	}
	if err != nil {
		return nil, at, err
	}
	const address = "contract:///schema"
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	compiler.UseRegexpEngine(compilePattern)
	if err := compiler.AddResource(address, value); err != nil {
		return nil, at, err
	}
	schema, err := compiler.Compile(address)
	if err != nil {
		return nil, at, errors.New(strings.ReplaceAll(deepestCause(err.Error()), address, ""))
	}
	return schema, at, nil
}

func nestingDepth(text string) (deepest int) {
	depth := 0
	for _, c := range []byte(text) {
		switch c {
		case '{', '[':
			depth++
			deepest = max(deepest, depth)
		case '}', ']':
			depth--
		}
	}
	return deepest
}

// deepestCause picks the line of the library's tree of errors that says most, and the same one every time.
func deepestCause(message string) string {
	lines := strings.Split(message, "\n")
	causes := slices.DeleteFunc(slices.Clone(lines[1:]), func(line string) bool { return strings.HasSuffix(line, " failed") })
	if len(causes) == 0 {
		return lines[0]
	}
	for i, cause := range causes {
		causes[i] = strings.TrimLeft(cause, " -")
	}
	return slices.Max(causes)
}

// compilePattern lets pass what JavaScript's patterns have and Go's lack, such as look-ahead. Nothing is ever matched.
func compilePattern(pattern string) (jsonschema.Regexp, error) {
	compiled, err := regexp.Compile(pattern)
	if fault, ok := errors.AsType[*syntax.Error](err); ok &&
		slices.Contains([]syntax.ErrorCode{syntax.ErrInvalidPerlOp, syntax.ErrInvalidEscape, syntax.ErrInvalidNamedCapture, syntax.ErrInvalidRepeatSize}, fault.Code) {
		return regexp.Compile(regexp.QuoteMeta(pattern))
	}
	return compiled, err
}
