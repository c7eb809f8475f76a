package rules

import (
	"iter"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/internal/document"
)

// occurrences yields the places of a string in a text, from an offset on.
func occurrences(text string, from int, wanted string) iter.Seq[document.Span] {
	return func(yield func(document.Span) bool) {
		for {
			next := strings.Index(text[from:], wanted)
			if from += next + len(wanted); next < 0 || !yield(document.Span{Start: from - len(wanted), End: from}) {
				return
			}
		}
	}
}

// leadIn is what stands before a span on its line.
func leadIn(doc *document.Document, at document.Span) string {
	return doc.Text[doc.LineSpan(doc.LineAt(at.Start)).Start:at.Start]
}

func splitName(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return c == '_' || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// lettersAndDigits is what a translator would carry over: the letters and digits.
func lettersAndDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
