package plain

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool       { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }
func isWord(c byte) bool         { return isAlphanumeric(c) || c == '_' }
func isBase32(c byte) bool       { return isUpper(c) || '2' <= c && c <= '7' }
func isBase64URL(c byte) bool    { return isWord(c) || c == '-' }
func isDotted(c byte) bool       { return isBase64URL(c) || c == '.' }

// run counts the allowed bytes at the start of text.
func run(text string, allows func(byte) bool) int {
	for i := range len(text) {
		if !allows(text[i]) {
			return i
		}
	}
	return len(text)
}
