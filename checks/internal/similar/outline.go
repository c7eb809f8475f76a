package similar

import (
	"math/bits"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
)

// The kinds of block in an outline. Headings are 0 to 5, by level.
const (
	codeBlock = iota + 6
	tableRow
	bullet
	step
	quote
	paragraph
	blockKinds
)

// outlineWords bounds an outline, at 64 blocks a word, and so the cost of comparing two.
const outlineWords = 8

// outlineOf lists the kinds of block in a body. A translation keeps them whatever its words.
func outlineOf(d *document.Document) (outline []byte) {
	blocks, continued := d.CodeBlocks, false
	for at, end := d.BodyStart, d.BodyStart+len(document.AuthoredBody(d)); at < end && len(outline) < 64*outlineWords; {
		line, _, _ := strings.Cut(d.Text[at:], "\n")
		if len(blocks) > 0 && blocks[0].At.Start <= at+len(line) {
			outline, at, blocks, continued = append(outline, codeBlock), max(at, blocks[0].At.End), blocks[1:], false
			continue
		}
		at += len(line) + 1
		if line = strings.TrimLeft(line, " \t"); line == "" {
			continued = false
		} else if kind := kindOf(line); kind < quote || !continued {
			// Where prose is wrapped is no part of its shape.
			outline, continued = append(outline, kind), kind >= bullet
		}
	}
	return outline
}

func kindOf(line string) byte {
	number := strings.TrimLeft(line, "0123456789")
	switch {
	case line[0] == '#':
		return byte(min(len(line)-len(strings.TrimLeft(line, "#")), codeBlock) - 1)
	case line[0] == '|':
		return tableRow
	case line[0] == '>':
		return quote
	case strings.HasPrefix(line, "- "), strings.HasPrefix(line, "* "), strings.HasPrefix(line, "+ "):
		return bullet
	case number != line && (strings.HasPrefix(number, ".") || strings.HasPrefix(number, ")")):
		return step
	}
	return paragraph
}

// sameOutline is the share of two outlines that lies in their longest common subsequence.
// It follows the bit-vector method of Allison and Dix, which takes 64 blocks at a time.
func sameOutline(a, b []byte) float32 {
	var positions [blockKinds][outlineWords]uint64
	for i, kind := range a {
		positions[kind][i/64] |= 1 << (i % 64)
	}
	var matched [outlineWords]uint64
	row := matched[:(len(a)+63)/64]
	for _, kind := range b {
		var carry uint64
		for w := range row {
			free := ^row[w]
			hits := free & positions[kind][w]
			var sum uint64
			sum, carry = bits.Add64(free, hits, carry)
			row[w] = ^(sum | (free - hits))
		}
	}
	common := 0
	for _, word := range row {
		common += bits.OnesCount64(word)
	}
	return float32(2*common) / float32(max(len(a)+len(b), 1))
}
