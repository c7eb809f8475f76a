// Package plain keeps text from a repository from acting on whatever shows it.
package plain

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line makes text safe as one line of a terminal or of a runner's log. Control
// and invisible characters are spelled out, and credentials are masked.
func Line(text string) string {
	var line strings.Builder
	for _, r := range strings.ToValidUTF8(Mask(text), "\uFFFD") {
		switch {
		case r == '\t':
			line.WriteByte(' ')
		case r == '\n':
			line.WriteString(`\n`)
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp):
			fmt.Fprintf(&line, "<U+%04X>", r)
		default:
			line.WriteRune(r)
		}
	}
	// The runner obeys "##[" anywhere in a line, and "::" after leading space.
	safe := strings.ReplaceAll(line.String(), "##[", "## [")
	if strings.HasPrefix(strings.TrimSpace(safe), "::") {
		safe = strings.Replace(safe, "::", ": :", 1)
	}
	return safe
}

// Clip shortens text to at most limit characters, an ellipsis included. It
// masks credentials first, because half of one would no longer be recognised.
func Clip(text string, limit int) string {
	text = Mask(text)
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-1]) + "…"
}
