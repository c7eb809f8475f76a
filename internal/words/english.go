package words

import "bytes"

// stem joins the forms of a word, such as migrate, migrating, migrator and migrations.
// It cuts only endings, because cutting to a length merges the names of unrelated products.
func stem(word []byte) []byte {
	const shortest = 3
	if len(word) <= shortest {
		return word
	}
	ends := func(suffix string, keeping int) bool {
		return len(word) >= len(suffix)+keeping && string(word[len(word)-len(suffix):]) == suffix
	}
	switch {
	case word[len(word)-1] != 's' || ends("ss", 0) || ends("us", 0) || ends("is", 0):
	case ends("ies", 2):
		word = append(word[:len(word)-3], 'y')
	default:
		word = word[:len(word)-1]
	}
	// Only these endings mark an adverb, and not a word such as apply, family or assembly.
	switch {
	case ends("ically", shortest):
		word = word[:len(word)-4]
	case ends("ally", shortest), ends("ely", shortest), ends("tly", shortest), ends("ously", shortest):
		word = word[:len(word)-2]
	}
	whole := len(word)
	switch {
	case ends("ing", shortest), ends("tion", 4), ends("sion", 4):
		word = word[:whole-3]
	case ends("ment", 6):
		word = word[:whole-4]
	case ends("ied", 2):
		word = append(word[:whole-3], 'y')
	case ends("ed", shortest), ends("er", 5), ends("ator", 3):
		word = word[:whole-2]
	case ends("e", shortest):
		word = word[:whole-1]
	}
	switch last := len(word) - 1; {
	case ends("izat", shortest):
		return word[:last-1]
	case len(word) < whole && last >= shortest && word[last] == word[last-1] && bytes.IndexByte([]byte("bgmnpt"), word[last]) >= 0:
		return word[:last]
	}
	return word
}
