package plain

import "iter"

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool       { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }
func isWord(c byte) bool         { return isAlphanumeric(c) || c == '_' }
func isBase32(c byte) bool       { return isUpper(c) || '2' <= c && c <= '7' }
func isBase64URL(c byte) bool    { return isWord(c) || c == '-' }
func isDotted(c byte) bool       { return isBase64URL(c) || c == '.' }
func isBase64(c byte) bool       { return isAlphanumeric(c) || c == '+' || c == '/' }
func isBlank(c byte) bool        { return c == ' ' || c == '\t' }

// run counts the allowed bytes at the start of text.
func run(text string, allows func(byte) bool) int {
	for i := range len(text) {
		if !allows(text[i]) {
			return i
		}
	}
	return len(text)
}

// runBack counts the allowed bytes at the end of text.
func runBack(text string, allows func(byte) bool) int {
	n := 0
	for n < len(text) && allows(text[len(text)-1-n]) {
		n++
	}
	return n
}

// runsOf yields the offset and text of each run of at least shortest allowed bytes.
func runsOf(text string, allows func(byte) bool, shortest int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at+shortest <= len(text); at++ {
			// Looking from the far end passes over short runs unread.
			if n := runBack(text[at:at+shortest], allows); n < shortest {
				at += shortest - n - 1
				continue
			}
			n := shortest + run(text[at+shortest:], allows)
			if !yield(at, text[at:at+n]) {
				return
			}
			at += n
		}
	}
}
