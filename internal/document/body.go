package document

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Body is the Markdown after the frontmatter. Each list is in the order of the text.
type Body struct {
	// BodyStart is where it begins in the Document's Text.
	BodyStart  int
	Sections   []Section
	Links      []Link
	InlineCode []Span
	CodeBlocks []CodeBlock
	Comments   []Span
	// Procedures are the numbered and checkbox lists, each as the first paragraph of every item.
	Procedures [][]Span
}

// Section is a heading and what follows it, up to the next heading of its level or above.
type Section struct {
	Level   int
	Title   string
	At      Span
	Content Span
}

// Link is a link or an image.
type Link struct {
	Target string
	At     Span
}

// CodeBlock is a fenced or indented block of code.
type CodeBlock struct {
	Language string
	// At covers the fences too, and Content only what is between them.
	At, Content Span
	Unclosed    bool
}

// An agent reads the source, where a tag such as <example> hides nothing, so
// there is no HTML here. Emphasis would cost time and tell us nothing.
var markdown = parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	),
	parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 100),
		util.Prioritized(parser.NewLinkParser(), 200),
	),
	parser.WithParagraphTransformers(util.Prioritized(linkDefinitions{}, 100)),
)

// linkDefinitions spares the parser its search in a paragraph without brackets.
type linkDefinitions struct{}

func (linkDefinitions) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	if lines := node.Lines(); lines.Len() == 0 || bytes.IndexByte(reader.Source()[lines.At(0).Start:lines.At(lines.Len()-1).Stop], '[') >= 0 {
		parser.LinkReferenceParagraphTransformer.Transform(node, reader, pc)
	}
}

func (d *Document) parseBody(start int) {
	d.BodyStart = start
	if at, cause := tooCostly(d.Text[start:]); cause != 0 {
		d.fault(cause, d.LineSpan(d.LineAt(start+at)))
		return
	}
	// The parser only reads its source, so it can be spared a copy.
	source := util.StringToReadOnlyBytes(d.Text[start:])
	d.collect(markdown.Parse(text.NewReader(source)), source)
	d.closeSections()
	d.findComments()
	d.Links = slices.DeleteFunc(d.Links, func(link Link) bool { return covers(d.Comments, link.At.Start) })
}

func (d *Document) collect(parent ast.Node, source []byte) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			if at := d.spanOf(node.Lines()); node.Lines().Len() > 0 {
				d.Sections = append(d.Sections, Section{Level: node.Level, Title: d.Slice(at), At: at})
			}
		case *ast.Link:
			d.addLink(node, node.Destination)
		case *ast.Image:
			d.addLink(node, node.Destination)
		case *ast.CodeSpan:
			first, isText := node.FirstChild().(*ast.Text)
			last, _ := node.LastChild().(*ast.Text)
			if isText && last != nil {
				d.InlineCode = append(d.InlineCode, Span{d.BodyStart + first.Segment.Start, d.BodyStart + last.Segment.Stop})
			}
		case *ast.CodeBlock:
			at := d.spanOf(node.Lines())
			d.CodeBlocks = append(d.CodeBlocks, CodeBlock{At: at, Content: at})
		case *ast.FencedCodeBlock:
			d.addFencedCode(node, string(node.Language(source)))
		case *ast.List:
			d.addProcedure(node)
		}
		d.collect(node, source)
	}
}

func (d *Document) spanOf(lines *text.Segments) Span {
	if lines.Len() == 0 {
		return Span{}
	}
	return Span{d.BodyStart + lines.At(0).Start, d.BodyStart + lines.At(lines.Len()-1).Stop}
}

// addLink places a link at its target, or for a reference link at its label.
func (d *Document) addLink(node ast.Node, destination []byte) {
	const labelWithin = 1000
	start := min(d.BodyStart+max(node.Pos(), 0), len(d.Text))
	at := Span{start, min(start+1, len(d.Text))}
	ahead := d.Text[start:min(start+labelWithin+len(destination), len(d.Text))]
	if i := strings.Index(ahead, "]("+string(destination)); i >= 0 {
		at = Span{start + i + 2, start + i + 2 + len(destination)}
	}
	d.Links = append(d.Links, Link{Target: string(util.UnescapePunctuations(util.ResolveEntityNames(destination))), At: at})
}

func (d *Document) addFencedCode(node *ast.FencedCodeBlock, language string) {
	opening := d.LineAt(min(d.BodyStart+max(node.Pos(), 0), len(d.Text)))
	closing := d.LineSpan(opening + node.Lines().Len() + 1)
	block := CodeBlock{
		Language: strings.ToLower(language),
		At:       Span{d.LineSpan(opening).Start, closing.End},
		Content:  Span{d.LineSpan(opening + 1).Start, closing.Start},
	}
	if mark := strings.Trim(d.Slice(closing), " \t>"); len(mark) < 3 || strings.Trim(mark, "`~") != "" {
		block.At.End = closing.Start
		// A list or quote that ends also ends the code in it; only the end of the file swallows text.
		block.Unclosed = closing.Start == len(d.Text)
	}
	d.CodeBlocks = append(d.CodeBlocks, block)
}

func (d *Document) addProcedure(list *ast.List) {
	var steps []Span
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		if item.FirstChild() == nil {
			continue
		}
		at := d.spanOf(item.FirstChild().Lines())
		step := d.Slice(at)
		if len(step) > len("[ ] ") && slices.Contains([]string{"[ ]", "[x]", "[X]"}, step[:3]) {
			steps = append(steps, Span{at.Start + len("[ ] "), at.End})
		} else if list.IsOrdered() && step != "" {
			steps = append(steps, at)
		}
	}
	if len(steps) > 0 {
		d.Procedures = append(d.Procedures, steps)
	}
}

func (d *Document) closeSections() {
	var open []*Section
	for i := range d.Sections {
		section := &d.Sections[i]
		for len(open) > 0 && open[len(open)-1].Level >= section.Level {
			// What looked like an underline may be the next heading's title.
			content, end := &open[len(open)-1].Content, d.LineSpan(d.LineAt(section.At.Start)).Start
			*content = Span{min(content.Start, end), end}
			open = open[:len(open)-1]
		}
		next := d.LineAt(max(section.At.End-1, section.At.Start)) + 1
		if underline := d.Line(next); underline != "" && strings.Trim(underline, "=- ") == "" {
			next++
		}
		section.Content = Span{d.LineSpan(next).Start, len(d.Text)}
		open = append(open, section)
	}
}

func (d *Document) findComments() {
	for at := d.BodyStart; ; {
		open := strings.Index(d.Text[at:], "<!--")
		if open < 0 {
			return
		}
		start := at + open
		if at = start + len("<!--"); d.InCode(start) {
			continue
		}
		length := strings.Index(d.Text[at:], "-->")
		if length < 0 {
			return
		}
		at += length + len("-->")
		d.Comments = append(d.Comments, Span{start, at})
	}
}

// CodeLanguageAt reports whether an offset is in a block of code, and in which language.
func (b *Body) CodeLanguageAt(offset int) (language string, inBlock bool) {
	i, _ := slices.BinarySearchFunc(b.CodeBlocks, offset+1, func(block CodeBlock, at int) int { return block.At.Start - at })
	if i == 0 || !b.CodeBlocks[i-1].At.Contains(offset) {
		return "", false
	}
	return b.CodeBlocks[i-1].Language, true
}

// inCodeBlock reports whether an offset is in a block of code.
func (b *Body) inCodeBlock(offset int) bool {
	_, inBlock := b.CodeLanguageAt(offset)
	return inBlock
}

// InCode reports whether an offset is in a block of code or in inline code.
func (b *Body) InCode(offset int) bool {
	return b.inCodeBlock(offset) || covers(b.InlineCode, offset)
}

// InProse reports whether an offset is outside blocks of code and comments.
func (b *Body) InProse(offset int) bool {
	return !b.inCodeBlock(offset) && !covers(b.Comments, offset)
}

// covers searches spans that are in order and do not overlap.
func covers(spans []Span, offset int) bool {
	i, _ := slices.BinarySearchFunc(spans, offset+1, func(span Span, at int) int { return span.Start - at })
	return i > 0 && spans[i-1].Contains(offset)
}
