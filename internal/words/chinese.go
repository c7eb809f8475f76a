package words

import (
	_ "embed"
	"strings"
	"sync"
	"unicode/utf8"
)

var (
	//go:embed glossary.txt
	glossaryFile string
	//go:embed traditional.txt
	traditionalFile string
)

// glossary is a trie of Chinese words, held as its edges. Node 0 is the root.
type glossary struct {
	next map[edge]int32
	// meanings is nil for a node that ends no word, and empty for a function word.
	meanings   [][]Term
	simplified map[rune]rune
}

type edge struct {
	from int32
	by   rune
}

// chinese is read at the first Chinese character, so that an English library does not pay for it.
var chinese func() *glossary

func init() { chinese = sync.OnceValue(readGlossary) }

func readGlossary() *glossary {
	g := &glossary{next: make(map[edge]int32, len(glossaryFile)/8), meanings: [][]Term{nil}, simplified: map[rune]rune{}}
	for pair := range strings.FieldsSeq(traditionalFile) {
		characters := []rune(pair)
		g.simplified[characters[0]] = characters[1]
	}
	for line := range strings.Lines(glossaryFile) {
		english, synonyms, isEntry := strings.Cut(line, ":")
		if !isEntry || line[0] == '#' {
			continue
		}
		meaning := Append([]Term{}, english)
		for word := range strings.FieldsSeq(synonyms) {
			g.meanings[g.insert(word)] = meaning
		}
	}
	return g
}

func (g *glossary) insert(word string) (node int32) {
	for _, r := range word {
		step := edge{node, g.simplify(r)}
		if node = g.next[step]; node == 0 {
			node = int32(len(g.meanings))
			g.next[step], g.meanings = node, append(g.meanings, nil)
		}
	}
	return node
}

func (g *glossary) simplify(r rune) rune {
	if simple, differs := g.simplified[r]; differs {
		return simple
	}
	return r
}

// longestWord returns the meaning and the length in bytes of the longest word that opens a text.
func (g *glossary) longestWord(text string) (meaning []Term, length int) {
	var node int32
	for at, r := range text {
		if node = g.next[edge{node, g.simplify(r)}]; node == 0 {
			break
		}
		if g.meanings[node] != nil {
			meaning, length = g.meanings[node], at+utf8.RuneLen(r)
		}
	}
	return meaning, length
}

// scanIdeographs glosses the words that it knows. The characters between them count in overlapping pairs.
func (s *scanner) scanIdeographs(at int) (end int) {
	g := chinese()
	var previous rune
	for at < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.text[at:])
		if !isIdeographic(r) {
			break
		}
		if meaning, length := g.longestWord(s.text[at:]); length > 0 {
			for _, term := range meaning {
				s.add(term, at, at+length)
			}
			at, previous = at+length, 0
			continue
		}
		if previous != 0 {
			var buffer [2 * utf8.UTFMax]byte
			pair := utf8.AppendRune(utf8.AppendRune(buffer[:0], g.simplify(previous)), g.simplify(r))
			s.add(hash(pair), at-utf8.RuneLen(previous), at+size)
		}
		at, previous = at+size, r
	}
	return at
}

// IsPair reports whether a term, spelled as Spellings gives it, is two characters that the glossary
// could not read. They may be a word, or only the halves of two.
func IsPair(term Term, spelling string) bool {
	if first, _ := utf8.DecodeRuneInString(spelling); !isIdeographic(first) {
		return false
	}
	return term == hash([]byte(strings.Map(chinese().simplify, spelling)))
}
