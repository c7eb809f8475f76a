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
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return defuse(Mask(text))
	}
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
	return defuse(line.String())
}

// Block makes several lines safe, and changes so little that a patch still applies.
func Block(text string) string {
	var block strings.Builder
	for line := range strings.Lines(Mask(text)) {
		content := strings.TrimRight(line, "\r\n")
		block.WriteString(defuse(strings.Map(func(r rune) rune {
			if unicode.IsControl(r) && r != '\t' {
				return utf8.RuneError
			}
			return r
		}, content)) + line[len(content):])
	}
	return block.String()
}

// defuse breaks up workflow commands. The runner obeys "##[" anywhere in a line, and "::" after leading space.
func defuse(line string) string {
	safe := strings.ReplaceAll(line, "##[", "## [")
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
