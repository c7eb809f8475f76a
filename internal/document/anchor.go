package document

import (
	"html"
	"net/url"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Anchor is a place in a Markdown file that a link's fragment can name.
type Anchor struct {
	// Fragment is what follows the # in a link to it, as GitHub writes it.
	Fragment string
	// Next is the first line of text below a heading, by which it is known after it is reworded.
	Next string
}

var (
	explicitAnchor = lazy.Regexp(`\b(?:id|name)=["']?([^\s"'>]+)|\{:?\s*#([^\s}]+)`)
	headingMarkup  = lazy.Regexp(`\]\([^)]*\)|</?[a-z][^>]*>|\{:?\s*#[^}]*\}`)
)

// Anchors lists the headings and ids of Markdown text without parsing it. It errs towards
// too many, since it takes a comment in a block of code for a heading too.
func Anchors(text string) []Anchor {
	var anchors []Anchor
	var previous string
	open := -1
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && open >= 0 {
			anchors[open].Next, open = line, -1
		}
		// Most lines are plain, and are passed over quickly.
		if line == "" || strings.IndexByte("#>-=", line[0]) < 0 && strings.IndexByte(line, '<') < 0 && strings.IndexByte(line, '#') < 0 {
			previous = line
			continue
		}
		title, isHeading := strings.CutPrefix(strings.TrimLeft(line, "> -"), "#")
		if !isHeading && previous != "" && strings.Trim(line, "=-") == "" {
			title, isHeading = previous, true
		}
		if isHeading || strings.HasPrefix(line, "<h") {
			if !isHeading {
				title = line
			}
			open = len(anchors)
			if strings.ContainsAny(title, "]<{") {
				// Inside inline code, what looks like markup is text.
				anchors = append(anchors, Anchor{Fragment: fragmentOf(headingMarkup.ReplaceAllString(title, ""))})
			}
			anchors = append(anchors, Anchor{Fragment: fragmentOf(title)})
		}
		if strings.Contains(line, "<") && (strings.Contains(line, "id=") || strings.Contains(line, "name=")) || strings.Contains(line, "{#") || strings.Contains(line, "{: #") {
			for _, match := range explicitAnchor.FindAllStringSubmatch(line, -1) {
				anchors = append(anchors, Anchor{Fragment: match[1] + match[2]})
			}
		}
		previous = line
	}
	return anchors
}

func fragmentOf(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-', r == '_', unicode.IsLetter(r), unicode.IsNumber(r):
			return unicode.ToLower(r)
		}
		return -1
	}, html.UnescapeString(strings.Trim(title, "# \t")))
}

// AnchorKey is equal for fragments that differ only in what renderers disagree on: case, punctuation and escapes.
func AnchorKey(fragment string) string {
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, strings.TrimPrefix(fragment, "user-content-"))
}
