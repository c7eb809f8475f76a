package hazard

import (
	"slices"
	"strings"
)

var placeholderMarks = slices.Concat(
	strings.Fields("example sample dummy fake your placeholder redacted replace changeme xxxx 0000 12345 abc123 a1b2c3 deadbeef"),
	// Parts of the examples in GitHub's and Stripe's documentation.
	strings.Fields("16c7e42f292c6912 1b4a2e77838347a7 4ec39hqlyjwdarjt"),
)

// isPlaceholder reports whether a value in a credential's format was made up by a person.
func isPlaceholder(value string) bool {
	if !looksRandom(value) {
		return true
	}
	lower := strings.ToLower(value)
	return slices.ContainsFunc(placeholderMarks, func(mark string) bool { return strings.Contains(lower, mark) }) ||
		followsAlphabet(lower) || isPhrase(value)
}

func looksRandom(value string) bool {
	const minDistinct = 12
	var seen [256]bool
	distinct := 0
	for _, c := range []byte(value) {
		if !seen[c] {
			seen[c] = true
			distinct++
		}
	}
	return distinct >= minDistinct && (strings.ContainsAny(value, "0123456789") || strings.ToLower(value) != value)
}

// followsAlphabet finds letters in order, whatever stands between them, as in "ab1cd2ef3".
func followsAlphabet(lower string) bool {
	const minCount = 5
	var previous byte
	run := 0
	for _, c := range []byte(lower) {
		if !isLetter(c) {
			continue
		}
		if c != previous+1 {
			run = 0
		}
		if previous, run = c, run+1; run == minCount {
			return true
		}
	}
	return false
}

// isPhrase finds words after the issuer's prefix, as in "glpat-my-personal-access-token".
func isPhrase(value string) bool {
	const prefixParts, minWords, shortestWord = 2, 3, 3
	parts, words := 0, 0
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == '-' || r == '_' || r == '.' }) {
		if parts++; parts > prefixParts && len(part) >= shortestWord && !strings.ContainsAny(part, "0123456789") &&
			(part == strings.ToUpper(part) || part[1:] == strings.ToLower(part[1:])) {
			words++
		}
	}
	return words >= minWords
}
