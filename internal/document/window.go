package document

import (
	"bytes"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	windowBytes = 256 << 10
	// windowMargin is the text that a window shares with each neighbour, so that nothing is judged out of context.
	windowMargin = 4 << 10
)

// Window is a part of a text file that may be too large to hold. Its Document has only text and lines.
type Window struct {
	*Document
	// Own is the part of Text that is no margin. Every byte of the file is in the Own of one window.
	Own Span

	linesBefore, columnsBefore int
}

// Position gives the line and column in the file of an offset in the window.
func (w Window) Position(offset int) (line, column int) {
	if line, column = w.Document.Position(offset); line == 1 {
		column += w.columnsBefore
	}
	return line + w.linesBefore, column
}

// IsUTF16 reports whether content starts with the byte-order mark that Windows tools write.
func IsUTF16(content []byte) bool {
	return bytes.HasPrefix(content, []byte{0xff, 0xfe}) || bytes.HasPrefix(content, []byte{0xfe, 0xff})
}

// Windows reads a text file of any size in constant memory. It decodes UTF-16, and keeps other bytes that are not UTF-8.
func Windows(path string, content io.Reader) iter.Seq2[Window, error] {
	return func(yield func(Window, error) bool) {
		source := transform.NewReader(content, unicode.BOMOverride(transform.Nop))
		var w Window
		var chunk bytes.Buffer
		var kept string
		for {
			n, err := chunk.ReadFrom(io.LimitReader(source, windowBytes))
			if err != nil {
				yield(Window{}, err)
				return
			}
			last, ready := n < windowBytes, chunk.Len()
			if !last && chunk.Bytes()[ready-1] == '\r' {
				ready-- // The next chunk may pair it.
			}
			text := kept + strings.ReplaceAll(string(chunk.Next(ready)), "\r\n", "\n")
			if !strings.Contains(strings.TrimSpace(text), "\n") {
				text = strings.ReplaceAll(text, "\r", "\n")
			}
			w.Document, w.Own.End = &Document{Path: path, Text: text, lines: indexLines(text)}, len(text)
			if !last {
				w.Own.End -= windowMargin
			}
			if !yield(w, nil) || last {
				return
			}
			cut := w.Own.End - windowMargin
			for back := 1; back < utf8.UTFMax && !utf8.RuneStart(text[cut]); back++ {
				cut--
			}
			line, column := w.Position(cut)
			kept, w = text[cut:], Window{Own: Span{Start: w.Own.End - cut}, linesBefore: line - 1, columnsBefore: column - 1}
		}
	}
}
