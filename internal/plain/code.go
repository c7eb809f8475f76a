package plain

import "strings"

const longestCode = 100

// Code quotes repository text inside a message.
func Code(text string) string { return CodeUpTo(text, longestCode) }

// CodeUpTo is Code for text that may take at most limit characters.
func CodeUpTo(text string, limit int) string { return "`" + inCode(text, limit) + "`" }

// InCode readies texts for a caller that puts them between backticks.
func InCode(texts ...string) []string {
	safe := make([]string, len(texts))
	for i, text := range texts {
		safe[i] = inCode(text, longestCode)
	}
	return safe
}

func inCode(text string, limit int) string { return strings.ReplaceAll(Clip(text, limit), "`", "'") }
