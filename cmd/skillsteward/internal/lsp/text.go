package lsp

import (
	"strings"
	"unicode/utf16"

	"github.com/aymanbagabas/go-udiff"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillsteward/skillsteward/internal/document"
)

// byteOrderMark is no part of an editor's text, though the editor keeps it in the file.
const byteOrderMark = "\uFEFF"

// positionAt counts as the protocol does: from 0, in UTF-16 units, with CR, LF and CRLF as line ends.
func positionAt(text string, offset int) protocol.Position {
	before := text[:offset]
	line := strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	units := 0
	for _, r := range before[strings.LastIndexAny(before, "\r\n")+1:] {
		units += utf16.RuneLen(r)
	}
	return protocol.Position{Line: protocol.UInteger(line), Character: protocol.UInteger(units)}
}

func rangeOf(text string, at document.Span) protocol.Range {
	return protocol.Range{Start: positionAt(text, at.Start), End: positionAt(text, at.End)}
}

// offsetAt is the inverse of positionAt. A position past the end of its line or of the text means that end.
func offsetAt(text string, position protocol.Position) int {
	start := 0
	for range position.Line {
		end := strings.IndexAny(text[start:], "\r\n")
		if end < 0 {
			return len(text)
		}
		if start += end + 1; strings.HasPrefix(text[start-1:], "\r\n") {
			start++
		}
	}
	units := 0
	for i, r := range text[start:] {
		if units += utf16.RuneLen(r); units > int(position.Character) || r == '\r' || r == '\n' {
			return start + i
		}
	}
	return len(text)
}

// offsetOf finds a finding's line and column, which count from 1 and in characters.
func offsetOf(doc *document.Document, line, column int) int {
	at := doc.LineSpan(max(line, 1))
	for i := range doc.Slice(at) {
		if column--; column <= 0 {
			return at.Start + i
		}
	}
	return at.End
}

// textEdits turn one content of a file into another, by whole lines.
func textEdits(before, after string) (edits []protocol.TextEdit) {
	before, after = strings.TrimPrefix(before, byteOrderMark), strings.TrimPrefix(after, byteOrderMark)
	for _, edit := range udiff.Lines(before, after) {
		edits = append(edits, protocol.TextEdit{Range: rangeOf(before, document.Span{Start: edit.Start, End: edit.End}), NewText: edit.New})
	}
	return edits
}
