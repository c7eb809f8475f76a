package passage

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
)

// These bound the text read around a span, so that a giant line or list costs no more than a long one.
const (
	reachBytes    = 400
	reachLines    = 25
	reachSections = 200
)

// context is the text that governs a span.
type context struct {
	// form is what the markup alone says.
	form Kind
	// before and after are the span's sentence, or its line of code. rest is the remainder of its paragraph.
	before, after, rest words
	// clause and clauseAfter are the parts of the sentence that touch the span.
	clause, clauseAfter words
	// leadIns introduce the span's list, table, quote or code.
	leadIns []words
	// labels are the nearest heading, the table's column and a label that opens the line. outer are the headings above.
	labels, outer []words
	inCode        bool
	// isPointer is set for a link or what one is told to see: under "Examples" it leads to an example, and is none.
	isPointer bool
}

func contextOf(doc *document.Document, at document.Span) *context {
	c := &context{}
	at.Start = min(max(at.Start, 0), len(doc.Text))
	at.End = min(max(at.End, at.Start), len(doc.Text))
	block, inBlock := blockAt(doc, at.Start)
	switch {
	case inBlock:
		c.readCode(doc, at, block.Content.Start, block.Language)
		c.readBlock(doc, at, block)
	case isProse(doc.Path):
		c.readProse(doc, at)
	default:
		c.readCode(doc, at, 0, strings.TrimPrefix(path.Ext(doc.Path), "."))
		return c
	}
	c.readHeadings(doc, at.Start)
	c.readTags(doc, at.Start)
	return c
}

func isProse(name string) bool {
	return document.IsMarkdown(name) || slices.Contains([]string{".mdx", ".mdc", ".txt", ".rst", ".adoc"}, strings.ToLower(path.Ext(name)))
}

func blockAt(doc *document.Document, offset int) (document.CodeBlock, bool) {
	i, _ := slices.BinarySearchFunc(doc.CodeBlocks, offset+1, func(block document.CodeBlock, at int) int { return block.At.Start - at })
	if i == 0 || !doc.CodeBlocks[i-1].At.Contains(offset) {
		return document.CodeBlock{}, false
	}
	return doc.CodeBlocks[i-1], true
}

// around returns the text before and after a span, on its line.
func around(doc *document.Document, at document.Span) (before, after string) {
	before, after = doc.Text[max(0, at.Start-reachBytes):at.Start], doc.Text[at.End:min(len(doc.Text), at.End+reachBytes)]
	after, _, _ = strings.Cut(after, "\n")
	return before[strings.LastIndexByte(before, '\n')+1:], after
}

func (c *context) readHeadings(doc *document.Document, offset int) {
	i, _ := slices.BinarySearchFunc(doc.Sections, offset, func(section document.Section, at int) int { return section.At.Start - at })
	for j := i - 1; j >= max(0, i-reachSections); j-- {
		section := doc.Sections[j]
		if !section.Content.Contains(offset) {
			continue
		}
		title := wordsOf(section.Title[:min(len(section.Title), reachBytes)])
		switch {
		case j == 0 && section.Level == 1 && !title.isShort(), j != i-1:
			c.outer = append(c.outer, title)
		case j == 0 && section.Level == 1 && strings.EqualFold(path.Base(doc.Path), "SKILL.md"):
			// A skill called "Template builder" is no template.
			if title.has(attacks) {
				c.form |= Lesson
			}
		default:
			c.labels = append(c.labels, title)
		}
	}
}

// readTags knows the tags in which prompts wrap their examples.
func (c *context) readTags(doc *document.Document, offset int) {
	const reach = 2000
	above := doc.Text[max(0, offset-reach):offset]
	if !strings.Contains(above, "\n<") {
		return
	}
	for _, tag := range []struct {
		name string
		kind Kind
	}{{"example", Sample}, {"template", Sample}, {"good", Sample}, {"Good", Sample}, {"bad", Warning}, {"Bad", Warning}} {
		if open := strings.LastIndex(above, "\n<"+tag.name); open >= 0 && !strings.Contains(above[open:], "</"+tag.name) {
			c.form |= tag.kind
		}
	}
}
