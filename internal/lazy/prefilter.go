package lazy

import (
	"bytes"
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// maxFiltered is the longest text that is prefiltered. A search may stop early in a long one, and the prefilter cannot.
const maxFiltered = 1024

// prefilter holds case-folded literals, one of which is in every match. An empty one lets all text pass.
type prefilter [][]byte

func newPrefilter(expression string) prefilter {
	parsed, err := syntax.Parse(expression, syntax.Perl)
	// An anchored pattern fails quickly by itself.
	if err != nil || parsed.Op == syntax.OpConcat && parsed.Sub[0].Op == syntax.OpBeginText {
		return nil
	}
	return required(parsed)
}

// passes is false only for a text that cannot match.
func (p prefilter) passes(text string) bool {
	if len(p) == 0 || len(text) > maxFiltered {
		return true
	}
	var buffer [maxFiltered]byte
	folded := appendFolded(buffer[:0], text)
	for _, literal := range p {
		if bytes.Contains(folded, literal) {
			return true
		}
	}
	return false
}

func required(re *syntax.Regexp) (found prefilter) {
	switch {
	case re.Op == syntax.OpLiteral:
		return prefilter{appendFolded(nil, string(re.Rune))}
	case re.Op == syntax.OpCharClass:
		return oneOf(re.Rune)
	case re.Op == syntax.OpCapture, re.Op == syntax.OpPlus, re.Op == syntax.OpRepeat && re.Min > 0:
		return required(re.Sub[0])
	case re.Op == syntax.OpConcat:
		for _, part := range re.Sub {
			if other := required(part); len(other) > 0 && (len(found) == 0 || other.chance() < found.chance()) {
				found = other
			}
		}
	case re.Op == syntax.OpAlternate:
		for _, branch := range re.Sub {
			literals := required(branch)
			if len(literals) == 0 {
				return nil
			}
			found = append(found, literals...)
		}
	}
	return found
}

// oneOf lists a small class of characters, which is given as the first and last of each range.
func oneOf(ranges []rune) (found prefilter) {
	const maxListed = 16
	for pair := range slices.Chunk(ranges, 2) {
		if len(found)+int(pair[1]-pair[0]) >= maxListed {
			return nil
		}
		for r := pair[0]; r <= pair[1]; r++ {
			found = append(found, appendFolded(nil, string(r)))
		}
	}
	return found
}

// chance estimates how often text passes. Few and long literals let the least through.
func (p prefilter) chance() (sum float64) {
	const bitsPerByte, maxBytes = 3, 8
	for _, literal := range p {
		sum += 1 / float64(int(1)<<(bitsPerByte*min(len(literal), maxBytes)))
	}
	return sum
}

// appendFolded writes the characters that (?i) takes for equal as the least of them.
func appendFolded(folded []byte, text string) []byte {
	for _, r := range text {
		switch {
		case 'a' <= r && r <= 'z':
			folded = append(folded, byte(r)-'a'+'A')
		case r < utf8.RuneSelf:
			folded = append(folded, byte(r))
		default:
			least := r
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				least = min(least, other)
			}
			folded = utf8.AppendRune(folded, least)
		}
	}
	return folded
}
