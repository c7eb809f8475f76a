// Package similar finds the skills of a library that are copies or translations of
// each other, or that do one job. docs/duplicates.md explains the method.
package similar

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/words"
)

// profile is what one document contributes to a comparison. It does not depend on the rest of the library.
type profile struct {
	terms []usage
	// hashes say which terms those are, until an index puts its numbers in their place.
	hashes []int32
	// phrases are a sample of the body's runs of phraseLength words.
	phrases []uint32
	outline []byte
	chinese bool
}

// usage counts a term in each part of a skill.
type usage struct {
	// translated counts in description_en and description_zh.
	described, translated, headings uint8
	label                           uint8
	body                            uint16
}

// The bits of a usage's label. There are millions of usages, and two booleans would make each a third larger.
const (
	// inLabel is set for a word of the name or title, and literal if that is not a gloss of Chinese.
	inLabel = 1 << iota
	literal
)

func (u *usage) isNamed() bool { return u.label&inLabel != 0 }

const (
	phraseLength = 5
	// Sampling by hash keeps the same phrases in every text.
	phraseSampling = 4
)

// counter is the scratch space for one profile at a time.
type counter struct {
	at      numbering
	usages  []usage
	terms   []words.Term
	phrases []uint32
}

var counters = sync.Pool{New: func() any { return &counter{} }}

func newProfile(s *skill.Skill) *profile {
	c := counters.Get().(*counter)
	defer counters.Put(c)
	const bytesPerTerm = 8
	c.at.reset(len(s.Text) / bytesPerTerm)
	c.usages = c.usages[:0]

	body := document.AuthoredBody(s.Document)
	for _, term := range c.read(body) {
		increment(&c.usage(term).body)
	}
	p := &profile{phrases: c.samplePhrases(c.terms), outline: outlineOf(s.Document), chinese: isChinese(s.Description(), body)}
	for _, section := range s.Sections {
		for _, term := range c.read(section.Title) {
			increment(&c.usage(term).headings)
		}
	}
	for _, term := range c.read(s.Description()) {
		increment(&c.usage(term).described)
	}
	for _, term := range c.read(translationOf(s)) {
		increment(&c.usage(term).translated)
	}
	label := s.Front.Get("name").String() + " " + titleOf(s)
	for _, term := range c.read(label) {
		c.usage(term).label |= inLabel
	}
	for _, term := range c.read(strings.Map(onlyASCII, label)) {
		c.usage(term).label |= literal
	}
	p.terms, p.hashes = slices.Clone(c.usages), make([]int32, len(c.at.hashes))
	for i, hash := range c.at.hashes {
		p.hashes[i] = int32(hash)
	}
	return p
}

// read returns the terms of a text, which last until the next call.
func (c *counter) read(text string) []words.Term {
	c.terms = words.Append(c.terms[:0], text)
	return c.terms
}

func (c *counter) usage(term words.Term) *usage {
	i, fresh := c.at.of(uint32(term))
	if fresh {
		c.usages = append(c.usages, usage{})
	}
	return &c.usages[i]
}

func increment[T uint8 | uint16](count *T) { *count = max(*count, *count+1) }

func titleOf(s *skill.Skill) string {
	if len(s.Sections) == 0 || s.Sections[0].Level != 1 {
		return ""
	}
	return s.Sections[0].Title
}

func onlyASCII(r rune) rune {
	if r > unicode.MaxASCII {
		return ' '
	}
	return r
}

// translationOf is the description in the language that `description` is not in.
func translationOf(s *skill.Skill) string {
	if isChinese(s.Description(), "") {
		return s.Field("description_en").String()
	}
	return s.Field("description_zh").String()
}

// isChinese goes by the body where there is one, since some translations keep the English description.
func isChinese(description, body string) bool {
	// Code and the names of products fill much of a Chinese skill. Three-byte characters that
	// open with these bytes are the common Han block.
	const minShare = 20
	han := 0
	for _, text := range []string{description, body} {
		for lead := byte(0xE4); lead <= 0xE9; lead++ {
			han += strings.Count(text, string([]byte{lead}))
		}
	}
	return han*minShare > len(description)+len(body) || han > 200
}

func (c *counter) samplePhrases(terms []words.Term) []uint32 {
	const factor = 0x9E3779B97F4A7C15
	// The hash rolls: a term is taken out with the weight that it has gained by then.
	var h, oldest uint64 = 0, 1
	for range phraseLength {
		oldest *= factor
	}
	phrases, kept := slices.Grow(c.phrases[:0], len(terms))[:len(terms)], 0
	for i, term := range terms {
		if i >= phraseLength {
			h -= uint64(terms[i-phraseLength]) * oldest
		}
		h = (h + uint64(term)) * factor
		// Writing every phrase and keeping some spares a branch that cannot be predicted.
		if phrases[kept] = uint32(h >> 32); i >= phraseLength-1 {
			kept += int((phrases[kept]%phraseSampling - 1) >> 31)
		}
	}
	c.phrases = phrases
	slices.Sort(phrases[:kept])
	return slices.Clone(slices.Compact(phrases[:kept]))
}
