package document

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/adrg/frontmatter"
	"go.yaml.in/yaml/v3"
)

// The fences were found already. The library would stop at an indented "---"
// inside a value, so it is given an end that no text can hold.
const headerEnd = "\x00"

var (
	yamlFormat = frontmatter.NewFormat(fence, headerEnd, unmarshalWhole)
	errNotKeys = errors.New("expected lines of the form key: value")
	// readers spare the library a new buffer for each file.
	readers = sync.Pool{New: func() any { return bufio.NewReader(nil) }}
)

// unmarshalWhole refuses text after the first document, as hosts do. yaml.Unmarshal would leave it unread.
func unmarshalWhole(text []byte, into any) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	err := decoder.Decode(into)
	if err == nil {
		var second yaml.Node
		if err = decoder.Decode(&second); err == nil {
			return fmt.Errorf("yaml: line %d: found a second document", second.Line)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// decodeMapping parses YAML that should be a map. Lines count from the first of text.
func decodeMapping(text string) (*yaml.Node, error) {
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	text = hideQuirks.Replace("\n" + text)
	var document yaml.Node
	reader := readers.Get().(*bufio.Reader)
	defer readers.Put(reader)
	reader.Reset(strings.NewReader(fence + text + headerEnd))
	if _, err := frontmatter.MustParse(reader, &document, yamlFormat); err != nil {
		return nil, err
	}
	if err := refuseEscapedApostrophe(text[1:]); err != nil {
		return nil, err
	}
	if len(document.Content) == 0 {
		return &yaml.Node{Kind: yaml.MappingNode, Line: 1, Column: 1}, nil
	}
	root := document.Content[0]
	if root.Kind != yaml.MappingNode {
		return nil, errNotKeys
	}
	for i := 0; i < len(root.Content); i += 2 {
		// "description：Use when: x" is valid YAML, with a key that nobody meant.
		if key := root.Content[i]; key.Style == 0 && strings.ContainsAny(key.Value, ":：") && gluedKey.MatchString(key.Value) {
			return nil, errNotKeys
		}
	}
	return root, nil
}

func (d *Document) parseHeader() {
	first := d.LineAt(d.Header.Start)
	root, err := decodeMapping(d.Slice(d.Header))
	if err != nil && strings.Contains(err.Error(), "exceeded max depth") {
		d.fault(YAMLTooComplex, d.LineSpan(first))
		return
	}
	if err != nil {
		root = d.recoverHeader(first)
	}
	c := converter{doc: d, firstLine: first, budget: MaxYAMLValues}
	d.Front = c.convert(root, d.LineAt(max(d.Header.End-1, 0)), 0)
	if c.budget < 0 {
		d.Front = nil
		d.fault(YAMLTooComplex, d.LineSpan(first))
	}
}

// converter turns YAML nodes into Fields, expanding aliases within a budget.
type converter struct {
	doc       *Document
	firstLine int
	budget    int
}

// convert reads a node that ends no later than lastLine.
func (c *converter) convert(node *yaml.Node, lastLine, depth int) *Field {
	if c.budget--; c.budget < 0 || depth > MaxNesting {
		c.budget = -1
		return &Field{}
	}
	restoreQuirks(node)
	if node.Kind == yaml.AliasNode {
		field := c.convert(node.Alias, lastLine, depth+1)
		field.Style, field.At, field.Line = Indirect, c.span(node), c.line(node)
		return field
	}
	field := &Field{Kind: kindOf(node), Style: styleOf(node), Text: node.Value, At: c.span(node), Line: c.line(node)}
	field.LastLine = c.lastLineWithValue(field, lastLine)
	step := 1
	if field.Kind == Map {
		step = 2
	}
	for i := 0; i+step <= len(node.Content) && c.budget >= 0; i += step {
		end := field.LastLine
		if i+step < len(node.Content) {
			end = c.line(node.Content[i+step]) - 1
		}
		child := c.convert(node.Content[i+step-1], end, depth+1)
		if field.Kind == Map {
			key := node.Content[i]
			restoreQuirks(key)
			child.Key, child.KeyAt, child.Line = key.Value, c.span(key), c.line(key)
			if child.At.Start == child.At.End {
				child.At = child.KeyAt
			}
		}
		field.Children = append(field.Children, child)
	}
	return field
}

func (c *converter) line(node *yaml.Node) int { return node.Line + c.firstLine - 1 }

// lastLineWithValue leaves out the blank lines and comments before the next field.
func (c *converter) lastLineWithValue(field *Field, last int) int {
	for ; last > field.Line; last-- {
		line := c.doc.Line(last)
		text := strings.TrimSpace(line)
		isComment := strings.HasPrefix(line, "#") || strings.HasPrefix(text, "#") && field.Style == Bare && field.Kind != Map
		if text != "" && !isComment {
			break
		}
	}
	return max(last, field.Line)
}

func (c *converter) span(node *yaml.Node) Span {
	start := c.doc.offsetAt(c.line(node), node.Column)
	rest := c.doc.Text[start:c.doc.LineSpan(c.line(node)).End]
	if node.Kind == yaml.ScalarNode {
		if strings.HasPrefix(rest, node.Value) {
			return Span{start, start + len(node.Value)}
		}
		if quoted := len(node.Value) + 2; len(rest) >= quoted && rest[1:quoted-1] == node.Value && rest[0] == rest[quoted-1] {
			return Span{start, start + quoted}
		}
	}
	return Span{start, start + len(rest)}
}

func kindOf(node *yaml.Node) Kind {
	switch node.Kind {
	case yaml.MappingNode:
		return Map
	case yaml.SequenceNode:
		return List
	}
	switch node.ShortTag() {
	case "!!null":
		return Null
	case "!!int", "!!float":
		return Number
	case "!!bool":
		return Bool
	case "!!timestamp":
		return Date
	}
	return String
}

func styleOf(node *yaml.Node) Style {
	switch {
	case node.Anchor != "" || node.Style&yaml.TaggedStyle != 0:
		return Indirect
	case node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return Quoted
	case node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return Block
	case node.Style&yaml.FlowStyle != 0:
		return Flow
	}
	return Bare
}
