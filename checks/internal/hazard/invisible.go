package hazard

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

const (
	firstTag      = '\U000E0000'
	tagCharacters = "U+E00xx"
	blackFlag     = "\U0001F3F4"
)

func invisibleCharacters() []string {
	// Tag characters, which can spell a whole hidden sentence, share their first three bytes in two blocks.
	literals := []string{"\xf3\xa0\x80", "\xf3\xa0\x81"}
	for _, r := range "\u200b\u200c\u200d\u202a\u202b\u202c\u202d\u202e\u2060\u2062\u2063\u2064\u2066\u2067\u2068\u2069\ufeff" {
		literals = append(literals, string(r))
	}
	return literals
}

func invisible(s spot) (Hit, bool) {
	r, size := utf8.DecodeRuneInString(s.from())
	before, after := s.before(), s.from()[size:]
	previous, _ := utf8.DecodeLastRuneInString(before)
	switch {
	case r >= firstTag:
		// A region's flag is a black flag and at most seven tags.
		if flag := strings.LastIndex(before, blackFlag); flag >= 0 && len(before)-flag <= 7*4 {
			return Hit{}, false
		}
		return s.hit(Invisible, size, tagCharacters)
	case r == '\u200c' || r == '\u200d':
		// They join emoji, and the letters of many scripts.
		if previous > unicode.MaxLatin1 && previous != utf8.RuneError && !unicode.In(previous, unicode.Han, unicode.Cf) {
			return Hit{}, false
		}
	case r == '\u200b' || r == '\u2060' || r == '\ufeff':
		// One alone is litter from an editor or a translator, or keeps a nested fence from closing. It hides nothing unless it splits a word.
		next, _ := utf8.DecodeRuneInString(after)
		splitsWord := previous < utf8.RuneSelf && next < utf8.RuneSelf && isLetter(byte(previous)) && isLetter(byte(next))
		if !splitsWord && !startsWithInvisible(after, 2) {
			return Hit{}, false
		}
	case r != '\u202d' && r != '\u202e' && strings.ContainsFunc(before+after, isRightToLeft):
		return Hit{}, false
	}
	return s.hit(Invisible, size, fmt.Sprintf("U+%04X", r))
}

func startsWithInvisible(text string, count int) bool {
	for _, r := range text {
		if count--; count < 0 || !unicode.Is(unicode.Cf, r) {
			return count < 0
		}
	}
	return count <= 0
}

func isRightToLeft(r rune) bool { return unicode.In(r, unicode.Arabic, unicode.Hebrew) }

// isListed reports whether code names the character at a spot, to find or strip it: in a character class
// or in quotes, with no words beside it.
func isListed(s spot) bool {
	const longest = 40
	before, after := s.before(), s.from()
	open := strings.LastIndexAny(before, "[\"'`")
	if open < 0 {
		return false
	}
	inside, _, closed := strings.Cut(after, strings.Replace(before[open:open+1], "[", "]", 1))
	inside = before[open+1:] + inside
	// A run of tags spells a message; a range of them has two.
	return closed && utf8.RuneCountInString(inside) <= longest && strings.Count(inside, "\xf3\xa0") <= 2 &&
		!strings.ContainsFunc(escapes.ReplaceAllString(inside, ""), unicode.IsLetter)
}

var escapes = lazy.Regexp(`\\(?:[ux]\{?[0-9a-fA-F]+\}?|.)`)
