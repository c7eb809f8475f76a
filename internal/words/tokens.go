package words

import "unicode/utf8"

// What each piece of a text costs, in hundredths of a token. The weights are a least-squares
// fit to the o200k_base tokenizer on skills in both languages; docs/reviews.md gives the error.
const (
	wordCost       = 100
	longLetterCost = 4 // each letter of a word after the seventh
	digitsCost     = 131
	signsCost      = 105
	lineEndsCost   = 75
	runeCost       = 76 // a Chinese character, or any other outside ASCII
)

// Tokens estimates how many tokens a text takes in a model's context. A tokenizer's
// tables would add megabytes to the program, and would fit only one family of models.
func Tokens(text string) int {
	var cost, run int
	var last byte
	for _, r := range text {
		class := tokenClass(r)
		if run++; class != last {
			run, last = 1, class
		}
		switch {
		case r >= utf8.RuneSelf:
			cost += runeCost
		case class == 'a' && run == 1:
			cost += wordCost
		case class == 'a' && run > 7:
			cost += longLetterCost
		case class == '0' && run%3 == 1:
			cost += digitsCost
		case class == '.' && run == 1:
			cost += signsCost
		case class == '\n' && run == 1:
			cost += lineEndsCost
		}
	}
	return (cost + 50) / 100
}

// tokenClass names a character's class by one of its members.
func tokenClass(r rune) byte {
	switch {
	case r == '\n' || r == '\r':
		return '\n'
	case r <= ' ' || r >= utf8.RuneSelf:
		return ' '
	case r >= '0' && r <= '9':
		return '0'
	case lowerASCII[r] != 0:
		return 'a'
	}
	return '.'
}
