package skilldiff

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
)

// outline is a document's headings as its author meant them. Markdown ends a sample at the first fence inside it,
// and from there on takes the sample's headings for the document's, and the document's for code.
type outline struct {
	*document.Document
	headings []document.Section
	// doubtful is the text from the first fence that cannot be paired, in which no heading can be trusted.
	doubtful string
}

func outlineOf(doc *document.Document) outline {
	o := outline{Document: doc, headings: doc.Sections}
	i := slices.IndexFunc(doc.CodeBlocks, func(block document.CodeBlock) bool { return isMisread(doc, block) })
	if i < 0 {
		return o
	}
	start := doc.LineSpan(doc.LineAt(doc.CodeBlocks[i].At.Start)).Start
	for _, byIndent := range []bool{true, false} {
		if text, paired := withoutInnerFences(doc.Text, start, byIndent); paired {
			o.headings = document.Parse(doc.Path, text).Sections
			return o
		}
	}
	o.doubtful = doc.Text[start:]
	return o
}

// sureParts are those above the doubtful text.
func (o outline) sureParts() []*part {
	return partsOf(outlineOf(document.Parse(o.Path, []byte(strings.TrimSuffix(o.Text, o.doubtful)))))
}

// isMisread is true of a block that hides a heading by never ending, or that a fence meant to lie inside it may have ended.
func isMisread(doc *document.Document, block document.CodeBlock) bool {
	opening, isFenced := fenceOn(doc.Line(doc.LineAt(block.At.Start)))
	if !isFenced || block.At == block.Content {
		return false
	}
	content := doc.Slice(block.Content)
	if block.Unclosed {
		return strings.Contains("\n"+content, "\n#")
	}
	for line := range strings.Lines(content) {
		if inner, found := fenceOn(line); found && inner.couldClose(opening) {
			return true
		}
	}
	closing, _ := fenceOn(doc.Line(doc.LineAt(block.At.End - 1)))
	return closing.indent > opening.indent
}

// fence is a line that opens or closes a block of code.
type fence struct {
	marks   string
	indent  int
	hasInfo bool
}

func fenceOn(line string) (f fence, found bool) {
	rest := strings.TrimLeft(line, " \t")
	if !strings.HasPrefix(rest, "```") && !strings.HasPrefix(rest, "~~~") {
		return f, false
	}
	info := strings.TrimLeft(rest, rest[:1])
	return fence{rest[:len(rest)-len(info)], len(line) - len(rest), strings.TrimSpace(info) != ""}, !strings.Contains(info, "`")
}

// couldClose goes by the marks and their place alone.
func (f fence) couldClose(opening fence) bool {
	const codeIndent = 4
	return strings.HasPrefix(f.marks, opening.marks) && f.indent < opening.indent+codeIndent
}

// withoutInnerFences pairs the fences from an offset on as brackets, and blots out those inside another pair.
// A fence that names a language opens a block, and with byIndent so does one that is indented further.
func withoutInnerFences(text string, start int, byIndent bool) (blotted []byte, paired bool) {
	blotted = []byte(text)
	var open []fence
	for line := range strings.Lines(text[start:]) {
		at := start
		start += len(line)
		f, found := fenceOn(line)
		depth := len(open)
		switch {
		case !found || depth > 0 && !f.couldClose(open[depth-1]):
			continue
		case depth == 0 || f.hasInfo || byIndent && f.indent > open[depth-1].indent:
			open = append(open, f)
		default:
			depth--
			open = open[:depth]
		}
		if depth > 0 {
			blotted[at+f.indent] = '.'
		}
	}
	return blotted, len(open) == 0
}
