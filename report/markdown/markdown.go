// Package markdown writes GitHub-flavoured Markdown in which text from a
// repository stays text: no mention, link, image, HTML or table cell of its own.
package markdown

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// A word joiner is invisible, and keeps GitHub from seeing a mention, a reference or an address.
const joiner = "\u2060"

var (
	escapes = strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
		"<", "&lt;", ">", "&gt;", "&", "&amp;", "@", "@"+joiner, "#", `\#`+joiner, "://", ":"+joiner+"//",
	)
	linkable     = lazy.Regexp(`(?i)(www|\bgh)([.-])`)
	backtickRuns = lazy.Regexp("`+")
)

// Text escapes text for one line of Markdown.
func Text(text string) string {
	return linkable.ReplaceAllString(escapes.Replace(plain.Line(text)), "$1"+joiner+"$2")
}

// Code puts text in a code span that it cannot end.
func Code(text string) string {
	text = plain.Line(text)
	fence := Fence(text, 1)
	if len(fence) > 1 || strings.TrimSpace(text) == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// Fence is a run of at least shortest backticks that is longer than any in text.
func Fence(text string, shortest int) string {
	for _, run := range backtickRuns.FindAllString(text, -1) {
		shortest = max(shortest, len(run)+1)
	}
	return strings.Repeat("`", shortest)
}

// Message renders one of our messages, whose backticks mark code. Text that
// breaks out of its backticks is escaped like any other.
func Message(message string) string { return Linked(message, Code) }

// Linked is Message for a caller that renders the code spans, so as to link some of them.
func Linked(message string, code func(text string) string) string {
	parts := strings.Split(message, "`")
	for i, part := range parts {
		if i%2 == 1 && i < len(parts)-1 {
			parts[i] = code(part)
		} else if parts[i] = Text(part); part == "" && i > 0 && i < len(parts)-1 {
			// Two code spans that touch would read as one with a longer fence.
			parts[i] = " "
		}
	}
	return strings.Join(parts, "")
}

var unescapedPipe = lazy.Regexp(`\\?\|`)

// Row joins cells that are already Markdown. In a table a pipe needs its backslash even inside code.
func Row(cells ...string) string {
	var row strings.Builder
	for _, cell := range cells {
		row.WriteString("| " + unescapedPipe.ReplaceAllString(cell, `\|`) + " ")
	}
	return row.String() + "|\n"
}

// Header starts a table.
func Header(titles ...string) string {
	return Row(titles...) + strings.Repeat("| --- ", len(titles)) + "|\n"
}

// Fold hides a body under a summary, which must be our own words.
func Fold(summary, body string) string {
	return "<details><summary>" + summary + "</summary>\n\n" + body + "\n</details>\n\n"
}

// FileLink links a label, already Markdown, to a line of a file below base. With no base it is just the label.
func FileLink(label, base, file string, line int) string {
	if base == "" {
		return label
	}
	segments := []string{base}
	for segment := range strings.SplitSeq(file, "/") {
		segments = append(segments, strings.ReplaceAll(url.QueryEscape(plain.Mask(segment)), "+", "%20"))
	}
	address := strings.Join(segments, "/")
	if line > 0 {
		// GitHub shows Markdown rendered, without its lines, unless asked for the source.
		address += "?plain=1#L" + strconv.Itoa(line)
	}
	return "[" + label + "](" + address + ")"
}

// Fit returns the longest rendering of at most maxBytes. render keeps up to the given number of rows in each of its lists.
func Fit(maxBytes, rows int, render func(rows int) string) string {
	if page := render(rows); maxBytes <= 0 || len(page) <= maxBytes {
		return page
	}
	fits, tooMany := 0, rows
	for tooMany-fits > 1 {
		if middle := (fits + tooMany) / 2; len(render(middle)) <= maxBytes {
			fits = middle
		} else {
			tooMany = middle
		}
	}
	return render(fits)
}
