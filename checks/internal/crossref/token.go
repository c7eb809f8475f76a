package crossref

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/internal/document"
)

// maxPathBytes is more than any path that a person writes.
const maxPathBytes = 400

// isPathRune admits the marks of variables, blanks and globs too, so that a path is never cut out of a pattern.
func isPathRune(r rune) bool {
	if r < utf8.RuneSelf {
		return pathBytes[r]
	}
	return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '…'
}

var pathBytes = func() (table [utf8.RuneSelf]bool) {
	for c := range byte(len(table)) {
		table[c] = isWordByte(c) || strings.IndexByte("./~@+%${}<>*:", c) >= 0
	}
	return table
}()

func isWordByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '-' || c == '_'
}

func isASCII(r rune) bool { return r < utf8.RuneSelf }

// pathTokens finds the runs of text that could be paths and hold a mark, such as "/" or ".md".
func pathTokens(text, mark string) iter.Seq[document.Span] {
	return func(yield func(document.Span) bool) {
		for from := 0; ; {
			i := strings.Index(text[from:], mark)
			if i < 0 {
				return
			}
			if strings.HasPrefix(text[from+i:], "// ") {
				from += i + len("// ")
				continue
			}
			start := from + len(strings.TrimRightFunc(text[from:from+i], isPathRune))
			from = len(text) - len(strings.TrimLeftFunc(text[from+i:], isPathRune))
			if from-start > maxPathBytes {
				continue
			}
			if at := trimToken(text, document.Span{Start: start, End: from}); strings.Contains(text[at.Start:at.End], mark) && !yield(at) {
				return
			}
		}
	}
}

// trimToken drops the emphasis, punctuation and Chinese prose that run into a path.
func trimToken(text string, at document.Span) document.Span {
	token := text[at.Start:at.End]
	if quoted := at.Start > 0 && (text[at.Start-1] == '`' || text[at.Start-1] == '('); !quoted {
		if first := strings.IndexFunc(token, isASCII); first > 0 && token[first] != '/' && token[first] != '-' {
			token, at.Start = token[first:], at.Start+first
		}
		if dot := strings.LastIndexByte(token, '.'); dot > 0 {
			if last := strings.IndexFunc(token[dot:], func(r rune) bool { return !isASCII(r) }); last > 1 {
				token = token[:dot+last]
			}
		}
	}
	if bare := strings.TrimPrefix(token, "**"); !strings.HasPrefix(bare, "/") {
		at.Start, token = at.Start+len(token)-len(bare), bare
	}
	if strings.HasPrefix(token, "@") {
		at.Start, token = at.Start+1, token[1:]
	}
	token = strings.TrimRight(strings.TrimSuffix(strings.TrimRight(token, ".:"), "**"), ".:")
	return document.Span{Start: at.Start, End: at.Start + len(token)}
}

// indexes yields each offset at which a mark stands.
func indexes(text, mark string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at += len(mark) {
			i := strings.Index(text[at:], mark)
			if at += i; i < 0 || !yield(at) {
				return
			}
		}
	}
}

// linkTargets finds what may be the targets of inline links and link definitions.
func linkTargets(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, opening := range []string{"](", "]: "} {
			for _, rest, found := strings.Cut(text, opening); found; _, rest, found = strings.Cut(rest, opening) {
				target := rest[:min(len(rest), maxPathBytes)]
				if end := strings.IndexAny(target, ") \r\n"); end >= 0 {
					target = target[:end]
				}
				if !yield(target) {
					return
				}
			}
		}
	}
}

// wordTokens finds the runs of ASCII letters, digits, hyphens and underscores.
func wordTokens(text string) iter.Seq[document.Span] {
	return func(yield func(document.Span) bool) {
		for at := 0; at < len(text); at++ {
			if isWordByte(text[at]) {
				word := wordAt(text, at)
				if at = word.End; !yield(word) {
					return
				}
			}
		}
	}
}

// wordAt is the word that holds an offset or ends at it.
func wordAt(text string, offset int) document.Span {
	at := document.Span{Start: offset, End: offset}
	for at.Start > 0 && isWordByte(text[at.Start-1]) {
		at.Start--
	}
	for at.End < len(text) && isWordByte(text[at.End]) {
		at.End++
	}
	return at
}

// around returns the text before and after a span on its line, cut so that a giant line costs no more than a long one.
func around(text string, at document.Span) (before, after string) {
	const reach = 300
	before, after = text[max(0, at.Start-reach):at.Start], text[at.End:min(len(text), at.End+reach)]
	after, _, _ = strings.Cut(after, "\n")
	return before[strings.LastIndexByte(before, '\n')+1:], after
}
