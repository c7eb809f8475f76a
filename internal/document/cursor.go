package document

import "strings"

// cursor is a place in one line of Markdown, past any spaces.
type cursor struct {
	// text is the rest of the line, without its end. It begins at offset and column.
	text           string
	offset, column int
	// margin is the column at which the content of the innermost container begins.
	margin int
	// start and next are the offsets of this line and the one after it.
	start, next int
	// spaces counts those just before text, up to any tab.
	spaces int
}

func newCursor(line string, offset int) cursor {
	c := cursor{text: strings.TrimSuffix(line, "\n"), offset: offset, start: offset, next: offset + len(line)}
	c.advance(0)
	return c
}

// advance passes over a mark of some length, and the spaces after it.
func (c *cursor) advance(length int) {
	const tabStop = 4
	c.column, c.spaces = c.column+length, 0
	for ; length < len(c.text) && isSpace(c.text[length]); length++ {
		if c.text[length] == '\t' {
			c.column, c.spaces = c.column+tabStop-c.column%tabStop, 0
		} else {
			c.column, c.spaces = c.column+1, c.spaces+1
		}
	}
	c.text, c.offset = c.text[length:], c.offset+length
}

func (c *cursor) indent() int   { return c.column - c.margin }
func (c *cursor) isBlank() bool { return c.text == "" }

// textEnd is the offset at which the line ends, without its last spaces.
func (c *cursor) textEnd() int { return c.offset + len(trimRightSpace(c.text)) }

// codeStart is the offset at which indented code begins.
func (c *cursor) codeStart() int { return c.offset - min(c.indent()-codeIndent, c.spaces) }

func (c *cursor) takeQuote() bool {
	if c.indent() >= codeIndent || !strings.HasPrefix(c.text, ">") {
		return false
	}
	markEnd := c.column + 1
	c.advance(1)
	c.margin = min(markEnd+1, c.column)
	return true
}

// takeMarker reads the mark that opens a quote or a list item. A list that interrupts a paragraph needs text, and starts at 1.
func (c *cursor) takeMarker(interrupts bool) (opened container, found bool) {
	const maxDigits = 9
	if c.takeQuote() {
		return container{marker: '>'}, true
	}
	digits, markers := 0, "-+*"
	for ; digits < min(maxDigits, len(c.text)-1) && '0' <= c.text[digits] && c.text[digits] <= '9'; digits++ {
		markers = ".)"
	}
	marker, rest := c.text[digits], c.text[digits+1:]
	if strings.IndexByte(markers, marker) < 0 || rest != "" && !isSpace(rest[0]) ||
		interrupts && (trimSpace(rest) == "" || digits > 0 && strings.TrimLeft(c.text[:digits], "0") != "1") {
		return container{}, false
	}
	outer, markEnd := c.margin, c.column+digits+1
	c.advance(digits + 1)
	if c.margin = c.column; c.isBlank() || c.column-markEnd > codeIndent {
		c.margin = markEnd + 1
	}
	return container{marker: marker, width: c.margin - outer, isEmpty: true}, true
}

// isSpace goes by Markdown, to which other spaces are text.
func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }

func trimRightSpace(text string) string {
	for text != "" && isSpace(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

func trimSpace(text string) string { return strings.TrimLeft(trimRightSpace(text), " \t\n\r") }
