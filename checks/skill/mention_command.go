package skill

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/internal/document"
)

// commands finds /slug, plugin:slug and /plugin:slug.
func (s *Skill) commands() []Reference {
	var found []Reference
	text := s.Text
	next := func(mark byte, from int) int {
		if i := strings.IndexByte(text[from:], mark); i >= 0 {
			return from + i
		}
		return len(text)
	}
	slash, colon := -1, -1
	for at := s.BodyStart; at < len(text); at++ {
		if slash < at {
			slash = next('/', at)
		}
		if colon < at {
			colon = next(':', at)
		}
		if at = min(slash, colon); at >= len(text)-1 || !isLowerOrDigit(text[at+1]) {
			continue
		}
		start, end := at, at+1
		for end < len(text) && isSlugByte(text[end]) {
			end++
		}
		if text[at] == ':' {
			for start > s.BodyStart && isSlugByte(text[start-1]) {
				start--
			}
			if start > s.BodyStart && text[start-1] == '/' {
				start--
			}
		}
		named := text[at] == '/' || start < at
		if named && opensCommand(text[s.BodyStart:start]) && closesCommand(text[end:]) && s.InProse(at) {
			found = append(found, Reference{Form: Command, Text: text[start:end], Slug: text[at+1 : end], At: document.Span{Start: start, End: end}})
		}
		at = end - 1
	}
	return found
}

func isLowerOrDigit(c byte) bool { return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' }

func isSlugByte(c byte) bool { return isLowerOrDigit(c) || c == '-' || c == '_' }

func opensCommand(before string) bool {
	if strings.HasSuffix(before, "](") || slices.ContainsFunc([]string{"GET ", "POST ", "PUT ", "PATCH ", "DELETE "},
		func(method string) bool { return strings.HasSuffix(before, method) }) {
		return false
	}
	r, _ := utf8.DecodeLastRuneInString(before)
	return before == "" || r > unicode.MaxASCII || strings.ContainsRune(" \t\n`\"'(*[|", r)
}

// closesCommand tells a name that ends here from the start of a path or file name.
func closesCommand(after string) bool {
	if after == "" {
		return true
	}
	goesOn := len(after) > 1 && isLowerOrDigit(after[1])
	return after[0] != '/' && (after[0] != '.' && after[0] != ':' || !goesOn) && (after[0] < 'A' || after[0] > 'Z')
}
