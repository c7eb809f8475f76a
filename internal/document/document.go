// Package document parses one Markdown or YAML file with positions, and recovers what it can from a broken one.
package document

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// Limits on one document, set well above real use.
const (
	MaxFileBytes        = 2 << 20
	MaxFrontmatterBytes = 256 << 10
	MaxYAMLValues       = 10_000 // counted with aliases expanded
	MaxLinks            = 10_000 // in a body, and as many paths to skills
	MaxNesting          = 50     // of YAML collections, and of Markdown lists and quotes
)

const byteOrderMark = "\uFEFF"

// Span is a range of bytes in a Document's Text.
type Span struct{ Start, End int }

// Contains reports whether an offset lies in the span.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset < s.End }

// Document is a parsed file. It never changes, so two libraries may share it.
type Document struct {
	Path string
	// Text has LF line ends and no byte-order mark.
	Text string
	// Size is that of the file as stored, and CRLF says whether it had such line ends.
	Size int
	CRLF bool
	// Faults are what stood in the way of reading the file.
	Faults []Fault
	// Front is the frontmatter, as far as it could be recovered. It is nil if there is none.
	Front *Field
	// Header is the text between the fences.
	Header Span
	Body

	lines lineIndex
	// lostKey is set when a key was left out of Front because its value cannot be read.
	lostKey bool
}

// Parse reads a Markdown file with frontmatter. Whatever is wrong with it is in Faults.
func Parse(path string, content []byte) *Document {
	d := newDocument(path, content)
	if d.Unreadable() {
		return d
	}
	d.parseBody(d.parseFrontmatter())
	return d
}

// ParseText only finds the lines of a file, so that places in it can be named.
func ParseText(path string, content []byte) *Document { return newDocument(path, content) }

// ParseYAML reads a file that is all YAML.
func ParseYAML(path string, content []byte) *Document {
	d := newDocument(path, content)
	if !d.Unreadable() {
		d.Header = Span{0, len(d.Text)}
		d.parseHeader()
	}
	return d
}

func newDocument(path string, content []byte) *Document {
	d := &Document{Path: path, Size: len(content), lines: indexLines("")}
	if len(content) > MaxFileBytes {
		d.fault(FileTooLarge, Span{})
		return d
	}
	text, marked := strings.CutPrefix(string(content), byteOrderMark)
	d.Text = strings.ReplaceAll(text, "\r\n", "\n")
	d.CRLF = len(d.Text) != len(text)
	if strings.Contains(d.Text, "\r") && !strings.Contains(strings.TrimSpace(d.Text), "\n") {
		d.Text = strings.ReplaceAll(d.Text, "\r", "\n")
		d.fault(CarriageReturns, Span{})
	}
	d.lines = indexLines(d.Text)
	if at := firstNonText(d.Text); at >= 0 {
		d.Faults = []Fault{{Cause: NotUTF8, At: Span{at, at + 1}}}
	} else if marked {
		d.fault(ByteOrderMark, Span{}).Repair = &Edit{Line: 1, Remove: 1, Insert: []string{d.Line(1)}}
	}
	return d
}

// firstNonText is the offset of the first byte that UTF-8 text cannot hold, or -1.
func firstNonText(text string) int {
	if utf8.ValidString(text) {
		return strings.IndexByte(text, 0)
	}
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], "\uFFFD") {
			return at
		}
	}
	return -1
}

// Line is the text of a line.
func (d *Document) Line(line int) string { return d.Slice(d.LineSpan(line)) }

// Slice is the text of a span.
func (d *Document) Slice(s Span) string { return d.Text[s.Start:s.End] }

// offsetAt is the inverse of Position. A column past the end gives the line's end.
func (d *Document) offsetAt(line, column int) int {
	span := d.LineSpan(line)
	for at := range d.Slice(span) {
		if column--; column <= 0 {
			return span.Start + at
		}
	}
	return span.End
}

// IsMarkdown tells by a file's name.
func IsMarkdown(name string) bool {
	return slices.Contains([]string{".md", ".mdx", ".mdc", ".markdown"}, strings.ToLower(path.Ext(name)))
}
