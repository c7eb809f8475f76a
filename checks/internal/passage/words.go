package passage

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// words is text in lower case with a space around each word, so that a phrase is found by a plain search.
type words string

// wordsOf leaves out flags, paths and addresses: "--no-sandbox" is no negation, "examples/a.md" no example.
func wordsOf(text string) words {
	out := make([]byte, 1, len(text)+2)
	out[0] = ' '
	space := func() {
		if out[len(out)-1] != ' ' {
			out = append(out, ' ')
		}
	}
	for text = strings.ReplaceAll(text, "’", "'"); text != ""; {
		end := strings.IndexFunc(text, func(r rune) bool { return r <= ' ' || r > unicode.MaxASCII })
		if end == 0 {
			r, size := utf8.DecodeRuneInString(text)
			if r <= ' ' || unicode.IsPunct(r) || unicode.IsSpace(r) {
				space()
			} else {
				out = append(out, text[:size]...)
			}
			text = text[size:]
			continue
		}
		if end < 0 {
			end = len(text)
		}
		token := text[:end]
		text = text[end:]
		if space(); len(token) > 1 && token[0] == '-' || strings.ContainsAny(token, `/\`) {
			continue
		}
		for i := range len(token) {
			switch c := token[i]; {
			case isLetter(c):
				out = append(out, c|0x20)
			case (c == '\'' || c == '-') && i > 0 && i+1 < len(token) && isLetter(token[i-1]) && isLetter(token[i+1]):
				out = append(out, c)
			default:
				space()
			}
		}
		space()
	}
	space()
	return words(out)
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func join(parts []words) (all words) {
	for _, part := range parts {
		all += part
	}
	return all
}

// cues are phrases in the form of [words], made on first use.
type cues func() []string

// phrases reads a list parted by commas. A final "*" accepts any ending. Chinese needs no spaces around it.
func phrases(list string) cues {
	return sync.OnceValue(func() (all []string) {
		for phrase := range strings.SplitSeq(list, ",") {
			phrase = strings.ReplaceAll(strings.TrimSpace(phrase), "_", " ")
			if stem, open := strings.CutSuffix(phrase, "*"); open {
				phrase = " " + stem
			} else if isLetter(phrase[0]) {
				phrase = " " + phrase + " "
			}
			all = append(all, phrase)
		}
		return all
	})
}

func (w words) has(c cues) bool {
	return len(w) > 1 && slices.ContainsFunc(c(), func(phrase string) bool { return strings.Contains(string(w), phrase) })
}

func (w words) opensWith(c cues) bool {
	return slices.ContainsFunc(c(), func(phrase string) bool {
		return strings.HasPrefix(strings.TrimLeft(string(w), " "), strings.TrimLeft(phrase, " "))
	})
}

func (w words) endsWith(c cues) bool {
	return slices.ContainsFunc(c(), func(phrase string) bool {
		return strings.HasSuffix(strings.TrimRight(string(w), " "), strings.TrimRight(phrase, " "))
	})
}

// isShort tells a label from a sentence.
func (w words) isShort() bool { return len(w) <= 40 }

// forbids reports whether the words end under a negation that nothing turns round, as "do not start until" does.
// In "if it is not installed" the negation is the condition's.
func (w words) forbids() bool {
	last := -1
	for _, phrase := range negations() {
		last = max(last, strings.LastIndex(string(w), phrase))
	}
	return last >= 0 && !w[last:].has(reversals) && (!w[:last+1].has(conditions) || w[last:].has(prohibitions))
}
