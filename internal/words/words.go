// Package words cuts English and Chinese text into terms that compare across the two languages.
// English words are stemmed, and Chinese ones are glossed into English.
package words

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Term is a hash of a word's stem. Hashing spares the many texts read at once a shared table.
type Term uint32

// Of returns the terms of a text in order, function words included.
func Of(text string) []Term { return Append(nil, text) }

// Append adds the terms of a text to a list.
func Append(terms []Term, text string) []Term {
	s := scanner{text: text, terms: terms}
	s.scan()
	return s.terms
}

// Spellings gives each term of a text as it is first written there.
func Spellings(text string) map[Term]string {
	s := scanner{text: text, spellings: map[Term]string{}}
	s.scan()
	return s.spellings
}

type scanner struct {
	text      string
	terms     []Term
	spellings map[Term]string
	recent    *recentWords
}

// recentWords spares stemming and hashing a word again. A word's key is its characters as a number in base 37.
type recentWords [1 << recentBits]struct {
	key  uint64
	term Term
}

const (
	recentBits = 13
	// maxKeyed is the most characters that a key holds.
	maxKeyed = 12
)

var recents = sync.Pool{New: func() any { return new(recentWords) }}

// keyDigits numbers the ASCII digits and letters from 1, whatever their case.
var keyDigits = func() (table [256]byte) {
	for c, lower := range lowerASCII {
		table[c] = byte(strings.IndexByte("0123456789abcdefghijklmnopqrstuvwxyz", lower) + 1)
	}
	return table
}()

func (s *scanner) add(term Term, start, end int) {
	s.terms = append(s.terms, term)
	if s.spellings != nil && s.spellings[term] == "" {
		s.spellings[term] = s.text[start:end]
	}
}

// lowerASCII is the lower case of a letter or digit, and zero for any other byte.
var lowerASCII = func() (table [256]byte) {
	for c := range byte(utf8.RuneSelf) {
		if unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)) {
			table[c] = byte(unicode.ToLower(rune(c)))
		}
	}
	return table
}()

func (s *scanner) scan() {
	s.recent = recents.Get().(*recentWords)
	defer recents.Put(s.recent)
	for at := 0; at < len(s.text); {
		switch c := s.text[at]; {
		case keyDigits[c] != 0:
			at = s.scanASCIIWord(at)
		case c < utf8.RuneSelf:
			at++
		default:
			switch r, size := utf8.DecodeRuneInString(s.text[at:]); {
			case isIdeographic(r):
				at = s.scanIdeographs(at)
			case unicode.IsLetter(r):
				at = s.scanWord(at)
			default:
				at += size
			}
		}
	}
}

// isIdeographic covers the scripts that are written without spaces: Han, and the kana beside it.
func isIdeographic(r rune) bool { return r >= 0x3041 && r <= 0x9FFF || r >= 0x20000 && r <= 0x323AF }

func (s *scanner) scanASCIIWord(start int) (end int) {
	text := s.text
	var key uint64
	for end = start; end < len(text) && keyDigits[text[end]] != 0; end++ {
		key = key*37 + uint64(keyDigits[text[end]])
	}
	if end-start > maxKeyed || end < len(text) && text[end] >= utf8.RuneSelf || s.spellings != nil {
		return s.scanWord(start)
	}
	if known := &s.recent[key*0x9E3779B97F4A7C15>>(64-recentBits)]; known.key == key {
		s.terms = append(s.terms, known.term)
	} else {
		s.scanWord(start)
		known.key, known.term = key, s.terms[len(s.terms)-1]
	}
	return end
}

func (s *scanner) scanWord(start int) (end int) {
	var buffer [32]byte
	word := buffer[:0]
	for end = start; end < len(s.text); {
		if c := lowerASCII[s.text[end]]; c != 0 {
			word = append(word, c)
			end++
			continue
		}
		if s.text[end] < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(s.text[end:])
		if isIdeographic(r) || !unicode.IsLetter(r) {
			break
		}
		word = utf8.AppendRune(word, unicode.ToLower(r))
		end += size
	}
	s.add(hash(stem(word)), start, end)
	return end
}

// hash is 32-bit FNV-1a, which unlike maphash is the same in every run.
func hash(word []byte) Term {
	h := Term(2166136261)
	for _, c := range word {
		h = (h ^ Term(c)) * 16777619
	}
	return h
}
