package words

import (
	"bytes"
	"sync"
)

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

// Words that any text has, and those that any skill has. A small library has too few texts to show that.
const fillers = `a about after all also always an and any are as at be because been before being between both but by can could
did do does doing don each either else etc even every for from had has have he her here his how i if in instead into is it its
just let like ll may me might more most must my never no not now of off on once one only onto or other our out over own per re
s same shall she should since so some still such t than that the their them then there these they this those through to too
under until up upon us ve very via was we were what when whenever where whether which while who why will with within without
would yet you your e g ie vs
use used using skill user ask want need say mention trigger invoke help provide include including make get new
step example overview note md 0 1 2 3 4 5 6 7 8 9`

var fillerTerms = sync.OnceValue(func() map[Term]bool {
	set := map[Term]bool{}
	for _, term := range Of(fillers) {
		set[term] = true
	}
	return set
})

// IsFiller reports whether a term says nothing about what a skill is for.
func (t Term) IsFiller() bool { return fillerTerms()[t] }
