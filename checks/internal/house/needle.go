package house

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// needle is a piece of a pattern's literal. It is looked for by its rarest byte, which the processor finds many bytes at a time.
type needle struct {
	text   string
	folded bool
	rare   byte
	offset int
}

// commonBytes are in order of frequency in Markdown and code, the commonest first.
const commonBytes = " etaisrnol\ncdup-mhgf`.y*\"bwv,:|k)(SI#_/TxMACEDLN"

// newNeedles gives two needles for a literal whose rarest byte is a letter of either case.
func newNeedles(literal *syntax.Regexp) []needle {
	const reach = 8 // A longer comparison at each rare byte would not be linear in practice.
	n := needle{text: string(literal.Rune), folded: literal.Flags&syntax.FoldCase != 0}
	if n.folded {
		n.text = strings.Map(lowerASCII, n.text)
	}
	rarity := func(at int) uint { return uint(strings.IndexByte(commonBytes, n.text[at])) }
	for at := range len(n.text) {
		if rarity(at) >= rarity(n.offset) {
			n.offset = at
		}
	}
	start := max(n.offset-reach, 0)
	n.rare, n.text, n.offset = n.text[n.offset], n.text[start:min(n.offset+reach, len(n.text))], n.offset-start
	if upper := n; n.folded && n.rare-'a' < 26 {
		upper.rare -= 'a' - 'A'
		return []needle{n, upper}
	}
	return []needle{n}
}

func lowerASCII(r rune) rune {
	if r < utf8.RuneSelf {
		return unicode.ToLower(r)
	}
	return r
}

// indexOf finds a needle in a string or in bytes, with that type's IndexByte.
func indexOf[T string | []byte](n needle, text T, indexByte func(T, byte) int) int {
	for start := 0; start+len(n.text) <= len(text); start++ {
		skip := indexByte(text[start+n.offset:len(text)-len(n.text)+n.offset+1], n.rare)
		if skip < 0 {
			break
		}
		start += skip
		same := 0
		for ; same < len(n.text); same++ {
			if c := text[start+same]; c != n.text[same] && (!n.folded || c-'A' >= 26 || c+'a'-'A' != n.text[same]) {
				break
			}
		}
		if same == len(n.text) {
			return start
		}
	}
	return -1
}

// mayOccur is false if no needle is in a text, nor holds a byte that preparing the text for its search may write.
func mayOccur[T string | []byte](needles []needle, text T, indexByte func(T, byte) int, written byte) bool {
	return needles == nil || slices.ContainsFunc(needles, func(n needle) bool {
		return strings.IndexByte(n.text, written) >= 0 || indexOf(n, text, indexByte) >= 0
	})
}

// specialFolds are the Kelvin sign and the long s, the only other letters that fold to ASCII.
var specialFolds = []needle{{text: "\u212a", rare: "\u212a"[2], offset: 2}, {text: "\u017f", rare: "\u017f"[0]}}

// needlesOf gives needles of which every match holds one, or nil if it knows none.
func needlesOf(pattern *syntax.Regexp) (needles []needle) {
	for _, literal := range literalsOf(pattern) {
		needles = append(needles, newNeedles(literal)...)
	}
	if slices.ContainsFunc(needles, func(n needle) bool { return n.folded }) {
		needles = append(needles, specialFolds...)
	}
	return needles
}

func literalsOf(node *syntax.Regexp) (literals []*syntax.Regexp) {
	shortest := func(all []*syntax.Regexp) int {
		return len(slices.MinFunc(all, func(a, b *syntax.Regexp) int { return len(a.Rune) - len(b.Rune) }).Rune)
	}
	switch op := node.Op; {
	case op == syntax.OpLiteral:
		if node.Flags&syntax.FoldCase == 0 || !slices.ContainsFunc(node.Rune, func(r rune) bool { return r >= utf8.RuneSelf && unicode.SimpleFold(r) != r }) {
			return []*syntax.Regexp{node}
		}
	case op == syntax.OpCapture || op == syntax.OpPlus || op == syntax.OpRepeat && node.Min > 0:
		return literalsOf(node.Sub[0])
	case op == syntax.OpConcat:
		for _, sub := range node.Sub {
			if found := literalsOf(sub); found != nil && (literals == nil || shortest(found) > shortest(literals)) {
				literals = found
			}
		}
	case op == syntax.OpAlternate:
		for _, sub := range node.Sub {
			found := literalsOf(sub)
			if found == nil {
				return nil
			}
			literals = append(literals, found...)
		}
	}
	return literals
}
