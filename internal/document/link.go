package document

import (
	"html"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Each of these cuts one part of a link from the start of a text.

// cutInlineTarget reads `(target "title")`.
func cutInlineTarget(text string) (written, rest string, found bool) {
	if rest, found = strings.CutPrefix(text, "("); !found {
		return "", "", false
	}
	if written, rest, found = cutDestination(skipSpace(rest)); !found {
		return "", "", false
	}
	if afterTitle, hasTitle := cutTitle(rest); hasTitle {
		rest = afterTitle
	}
	rest, found = strings.CutPrefix(skipSpace(rest), ")")
	return written, rest, found
}

// cutDefinition reads `[label]: target "title"` and the end of its line.
func cutDefinition(text string) (key, target, rest string, found bool) {
	label, rest, found := cutLabel(text)
	if !found || !strings.HasPrefix(rest, ":") || trimSpace(label) == "" {
		return "", "", "", false
	}
	start := skipSpace(rest[1:])
	written, rest, found := cutDestination(start)
	if afterTitle, hasTitle := cutTitle(rest); hasTitle && endsLine(afterTitle) {
		rest = afterTitle
	}
	return labelKey(label), unescapeTarget(written), skipSpace(rest), found && len(rest) < len(start) && endsLine(rest)
}

func endsLine(text string) bool {
	text = strings.TrimLeft(text, " \t")
	return text == "" || text[0] == '\n'
}

// skipSpace also passes over the marks of a quote on the next line.
func skipSpace(text string) string {
	text = strings.TrimLeft(text, " \t")
	if next, found := strings.CutPrefix(text, "\n"); found {
		return strings.TrimLeft(next, " \t>")
	}
	return text
}

func cutLabel(text string) (label, rest string, found bool) {
	const maxLabelBytes = 1000
	label, _, found = cutEnclosed(text[:min(len(text), maxLabelBytes)], '[', ']')
	if !found {
		return "", "", false
	}
	return label, text[len(label)+len("[]"):], true
}

func labelKey(label string) string { return strings.ToLower(strings.Join(strings.Fields(label), " ")) }

func cutTitle(text string) (rest string, found bool) {
	start := skipSpace(text)
	for _, marks := range []string{`""`, `''`, `()`} {
		if _, rest, found = cutEnclosed(start, marks[0], marks[1]); found && len(start) < len(text) {
			return rest, true
		}
	}
	return "", false
}

// cutEnclosed gives up at a second opening mark, so that no text is searched twice.
func cutEnclosed(text string, opening, closing byte) (inside, rest string, found bool) {
	for i := 1; i < len(text) && text[0] == opening; i++ {
		switch text[i] {
		case closing:
			return text[1:i], text[i+1:], true
		case opening:
			return "", "", false
		case '\\':
			i++
		}
	}
	return "", "", false
}

func cutDestination(text string) (written, rest string, found bool) {
	const maxParentheses = 32
	if strings.HasPrefix(text, "<") {
		written, rest, found = cutEnclosed(text, '<', '>')
		return written, rest, found && !strings.Contains(written, "\n")
	}
	end, open := 0, 0
	for ; end < len(text) && !isSpace(text[end]) && (text[end] != ')' || open > 0) && open <= maxParentheses; end++ {
		switch text[end] {
		case '(':
			open++
		case ')':
			open--
		case '\\':
			if end+1 < len(text) && !isSpace(text[end+1]) {
				end++
			}
		}
	}
	return text[:end], text[end:], open == 0
}

// An entity needs its semicolon, so that "&copy=1" in an address stays.
var escapeOrEntity = lazy.Regexp(`\\[[:punct:]]|&#?\w+;`)

func unescapeTarget(written string) string {
	if !strings.ContainsAny(written, `\;`) {
		return written
	}
	return escapeOrEntity.ReplaceAllStringFunc(written, func(escaped string) string {
		return html.UnescapeString(strings.TrimPrefix(escaped, `\`))
	})
}
