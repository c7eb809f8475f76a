package document

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// blockBytes is the most text that a look-up reads. An offset for every line would take eight times the size of a file of empty lines.
const blockBytes = 128

// lineIndex holds the number of line ends before each block of a text, and then their total.
type lineIndex []int32

func indexLines(text string) lineIndex {
	index := make(lineIndex, 1, len(text)/blockBytes+2)
	for at := 0; at < len(text); at += blockBytes {
		index = append(index, index[len(index)-1]+int32(strings.Count(text[at:min(at+blockBytes, len(text))], "\n")))
	}
	return index
}

func (d *Document) lineCount() int { return int(d.lines[len(d.lines)-1]) + 1 }

// lineEnd is the offset at which a line ends. Line 0 ends before the text.
func (d *Document) lineEnd(line int) int {
	switch {
	case line <= 0:
		return -1
	case line >= d.lineCount():
		return len(d.Text)
	}
	next, _ := slices.BinarySearch(d.lines, int32(line))
	at := (next-1)*blockBytes - 1
	for range line - int(d.lines[next-1]) {
		at += 1 + strings.IndexByte(d.Text[at+1:], '\n')
	}
	return at
}

// Position gives the line and column of an offset. Both count from 1, and columns count characters.
func (d *Document) Position(offset int) (line, column int) {
	line = d.LineAt(offset)
	return line, utf8.RuneCountInString(d.Text[d.lineEnd(line-1)+1:offset]) + 1
}

// LineAt is the number of the line that holds an offset.
func (d *Document) LineAt(offset int) int {
	offset = min(max(offset, 0), len(d.Text))
	block := offset / blockBytes
	return int(d.lines[block]) + strings.Count(d.Text[block*blockBytes:offset], "\n") + 1
}

// LineSpan is a line without its line end. Past the last line it is empty.
func (d *Document) LineSpan(line int) Span {
	return Span{min(d.lineEnd(line-1)+1, len(d.Text)), d.lineEnd(line)}
}
