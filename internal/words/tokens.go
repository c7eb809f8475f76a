package words

import (
	"strings"
	"sync"
	"unicode/utf8"
)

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
	steps := tokenSteps()
	// A space ends every run, so two halves can be read in step, and neither waits for the other's look-up.
	half := strings.LastIndexByte(text[:len(text)/2], ' ') + 1
	first, second := text[:half], text[half:]
	var cost int
	var a, b tokenStep
	for i := range len(second) {
		if b = steps[second[i]][b.next%tokenStates]; i < len(first) {
			a = steps[first[i]][a.next%tokenStates]
			cost += int(a.cost)
		}
		cost += int(b.cost)
	}
	return (cost + 50) / 100
}

// A state is the class of the last byte, and how far into a run of that class it was.
const (
	tokenClasses = " \n.0a"
	longRun      = 8
	tokenStates  = 64
)

type tokenStep struct{ next, cost byte }

// tokenSteps is a table by byte and state, because branches on the class of each byte are mispredicted.
var tokenSteps = sync.OnceValue(func() (steps *[256][tokenStates]tokenStep) {
	steps = new([256][tokenStates]tokenStep)
	for c := range steps {
		class := tokenClass(rune(c))
		first := strings.IndexByte(tokenClasses, class) * longRun
		for state := range tokenStates {
			run := 1
			if state >= first && state < first+longRun {
				run = min(state-first+2, longRun)
			}
			if class == '0' && run > 3 {
				run = 1
			}
			steps[c][state] = tokenStep{byte(first + run - 1), tokenCost(byte(c), class, run)}
		}
	}
	return steps
})

func tokenCost(c, class byte, run int) byte {
	switch {
	case c >= utf8.RuneSelf && utf8.RuneStart(c):
		return runeCost
	case class == 'a' && run == longRun:
		return longLetterCost
	case run > 1:
		return 0
	}
	return [...]byte{0, lineEndsCost, signsCost, digitsCost, wordCost}[strings.IndexByte(tokenClasses, class)]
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
