package document

import (
	"slices"
	"strings"
	"sync"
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

// scratch is where a body's longest lists grow, so that a Document holds no spare room.
type scratch struct {
	sections          []Section
	inlineCode, prose []Span
}

var scratches = sync.Pool{New: func() any { return &scratch{} }}

// parseBody follows CommonMark without HTML: an agent reads the source, where a tag such as <example> hides nothing.
// It notes only places, in one pass. A parser that builds a tree took a fifth of a whole check; the tests compare with one.
func (d *Document) parseBody(start int) {
	d.BodyStart = start
	room := scratches.Get().(*scratch)
	d.Sections, d.InlineCode = room.sections, room.inlineCode
	blocks := blockScanner{doc: d, prose: room.prose}
	defer func() {
		*room = scratch{d.Sections[:0], d.InlineCode[:0], blocks.prose[:0]}
		found := d.Sections
		d.Sections, d.InlineCode = append([]Section(nil), found...), append([]Span(nil), d.InlineCode...)
		clear(found) // Their titles would keep the text alive.
		scratches.Put(room)
	}()
	if at, ok := blocks.scan(); !ok {
		d.skipBody(MarkdownTooDeep, at)
		return
	}
	inline := inlineScanner{doc: d, definitions: blocks.definitions}
	for _, prose := range blocks.prose {
		inline.scan(prose)
	}
	if at, found := d.linkPastLimit(); found {
		d.skipBody(TooManyLinks, at)
		return
	}
	d.closeSections()
	d.findComments()
	d.Links = slices.DeleteFunc(d.Links, func(link Link) bool { return covers(d.Comments, link.At.Start) })
}

func (d *Document) skipBody(cause Cause, offset int) {
	d.Body = Body{BodyStart: d.BodyStart}
	d.fault(cause, d.LineSpan(d.LineAt(offset)))
}

// linkPastLimit finds the first link, or path to a skill outside blocks of code, that is one too many.
func (d *Document) linkPastLimit() (offset int, found bool) {
	const entryName = "SKILL.md"
	if len(d.Links) > MaxLinks {
		return d.Links[MaxLinks].At.Start, true
	}
	for at, paths := d.BodyStart, 0; len(d.Text) > MaxLinks*len(entryName); at += len(entryName) {
		i := strings.Index(d.Text[at:], entryName)
		if i < 0 {
			break
		}
		if at += i; !d.inCodeBlock(at) {
			if paths++; paths > MaxLinks {
				return at, true
			}
		}
	}
	return 0, false
}

func (d *Document) closeSections() {
	var open []*Section
	for i := range d.Sections {
		section := &d.Sections[i]
		for len(open) > 0 && open[len(open)-1].Level >= section.Level {
			// What looked like an underline may be the next heading's title.
			content, end := &open[len(open)-1].Content, strings.LastIndexByte(d.Text[:section.At.Start], '\n')+1
			*content = Span{min(content.Start, end), end}
			open = open[:len(open)-1]
		}
		_, below, _ := strings.Cut(d.Text[section.At.End:], "\n")
		if underline, rest, _ := strings.Cut(below, "\n"); underline != "" && strings.Trim(underline, "=- ") == "" {
			below = rest
		}
		section.Content = Span{len(d.Text) - len(below), len(d.Text)}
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
