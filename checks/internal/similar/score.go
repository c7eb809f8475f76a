package similar

import (
	"math"
	"strings"
)

// score is how two skills compare. Shares and cosines run from 0 to 1.
type score struct {
	// views holds cosines. description is that of the most similar two descriptions, translations included.
	views
	// wording is the share of the shorter skill's phrases that the other has, and ownWording the same
	// without those of templates. identity is the share of the longer skill's.
	wording, ownWording, identity float32
	sharedPhrases, ownPhrases     int
	outline                       float32
	blocks                        int
	crossLanguage, chinese        bool
	// undescribed is set when either has no description.
	undescribed bool
	// respelled is set when the slugs differ only in punctuation.
	respelled bool
	// sharesNameWord is set when the names or titles share a word.
	sharesNameWord bool
	// a and b are what sets each apart from the other. Across languages, a is the Chinese one's.
	a, b distinction
}

// distinction is the strongest sign that a skill has a subject that another lacks: the logarithm
// of how much more its body uses a word of its description.
type distinction struct {
	// described is for the words that the other's description lacks.
	described float32
	// named is for the words of the name or title that the other's lack. hasNamed says if there is one.
	named    float32
	hasNamed bool
	// foreign is set for such a word, written in Latin letters, that the other never uses.
	foreign bool
	// subject is for the words of the name or title that the other's description lacks too, staples aside.
	subject float32
}

func (c *comparer) distinguish(d *distinction, id int32, own, other *usage) {
	filler := c.rarity[id] == 0
	contrast := func() float32 { return float32(math.Log((float64(own.body) + 1) / (float64(other.body) + 1))) }
	if own.isNamed() && !other.isNamed() && other.described == 0 && other.translated == 0 && !filler && !c.term(id).IsStaple() {
		d.subject = max(d.subject, contrast())
	}
	if own.described <= other.described {
		return
	}
	if other.described == 0 && !filler {
		d.described = max(d.described, contrast())
	}
	if own.isNamed() && !other.isNamed() {
		d.named, d.hasNamed = max(d.named, contrast()), d.hasNamed || !filler
		d.foreign = d.foreign || own.label&literal != 0 && !filler && own.body > 1 && other.body == 0 && other.described == 0 && !c.term(id).IsStaple()
	}
}

// comparer is the scratch space of one goroutine.
type comparer struct {
	*Index
	votes []float32
	voted []int32
	// positions holds the index of each term in the loaded entry, plus one.
	positions []int32
	loaded    *entry
	matched   []bool
}

func (x *Index) newComparer() *comparer {
	return &comparer{Index: x, votes: make([]float32, len(x.entries)), positions: make([]int32, len(x.rarity)), loaded: &entry{}}
}

func (c *comparer) load(a *entry) {
	if c.loaded == a {
		return
	}
	for _, id := range c.loaded.termIDs {
		c.positions[id] = 0
	}
	for i, id := range a.termIDs {
		c.positions[id] = int32(i + 1)
	}
	c.loaded = a
}

func (c *comparer) compare(a, b *entry) score {
	s := score{
		outline: sameOutline(a.outline, b.outline), blocks: min(len(a.outline), len(b.outline)),
		crossLanguage: a.chinese != b.chinese, chinese: a.chinese && b.chinese,
		undescribed: a.skill.Description() == "" || b.skill.Description() == "",
		respelled:   withoutPunctuation(a.skill.Slug) == withoutPunctuation(b.skill.Slug),
	}
	c.compareTerms(a, b, &s)
	comparePhrases(a, b, &s)
	if b.chinese {
		s.a, s.b = s.b, s.a
	}
	return s
}

func (c *comparer) compareTerms(a, b *entry, s *score) {
	c.load(a)
	c.matched = append(c.matched[:0], make([]bool, len(a.terms))...)
	var dot views
	var unused usage
	var aTranslated, bTranslated float32
	for j, id := range b.termIDs {
		inA, inB := &unused, &b.terms[j]
		if i := c.positions[id] - 1; i >= 0 {
			inA, c.matched[i] = &a.terms[i], true
			rarity := c.rarity[id]
			aDescription, aTranslation, aHeadings, aVocabulary, aEmphasis := inA.weights(rarity)
			bDescription, bTranslation, bHeadings, bVocabulary, bEmphasis := inB.weights(rarity)
			dot.description += aDescription * bDescription
			dot.headings += aHeadings * bHeadings
			dot.vocabulary += aVocabulary * bVocabulary
			dot.emphasis += aEmphasis * bEmphasis
			aTranslated += aTranslation * bDescription
			bTranslated += aDescription * bTranslation
			s.sharesNameWord = s.sharesNameWord || inA.isNamed() && inB.isNamed() && rarity > 0
		}
		if inA.described != inB.described || inA.isNamed() != inB.isNamed() {
			c.distinguish(&s.a, id, inA, inB)
			c.distinguish(&s.b, id, inB, inA)
		}
	}
	for i := range a.terms {
		if inA := &a.terms[i]; (inA.described > 0 || inA.isNamed()) && !c.matched[i] {
			c.distinguish(&s.a, a.termIDs[i], inA, &unused)
		}
	}
	la, lb := a.lengths, b.lengths
	s.description = dot.description / (la.description * lb.description)
	if s.crossLanguage {
		s.description = max(s.description, aTranslated/(la.translation*lb.description), bTranslated/(la.description*lb.translation))
	}
	s.headings = dot.headings / (la.headings * lb.headings)
	s.vocabulary = dot.vocabulary / (la.vocabulary * lb.vocabulary)
	s.emphasis = dot.emphasis / (la.emphasis * lb.emphasis)
}

func comparePhrases(a, b *entry, s *score) {
	for i, j := 0, 0; i < len(a.phrases) && j < len(b.phrases); {
		switch {
		case a.phrases[i] < b.phrases[j]:
			i++
		case a.phrases[i] > b.phrases[j]:
			j++
		default:
			if s.sharedPhrases++; a.spreads[i] != inMany {
				s.ownPhrases++
			}
			i, j = i+1, j+1
		}
	}
	share := func(part, whole int) float32 { return float32(part) / float32(max(whole, 1)) }
	s.wording = share(s.sharedPhrases, min(len(a.phrases), len(b.phrases)))
	s.identity = share(s.sharedPhrases, max(len(a.phrases), len(b.phrases)))
	s.ownWording = share(s.ownPhrases, min(a.ownPhrases, b.ownPhrases))
}

func withoutPunctuation(slug string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == '.' {
			return -1
		}
		return r
	}, slug)
}
