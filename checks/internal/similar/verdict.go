package similar

// Kind is the way in which two skills are alike.
type Kind int

// The kinds, weakest first. A Translation or a Copy is a duplicate.
const (
	Unlike Kind = iota
	SameJob
	Translation
	Copy
)

// verdict applies the table in docs/duplicates.md.
func (s score) verdict() Kind {
	switch {
	case s.crossLanguage && s.isTranslation() && !s.a.foreign:
		return Translation
	case !s.crossLanguage && s.isCopy() && !s.areSiblings():
		return Copy
	case s.doOneJob():
		return SameJob
	}
	return Unlike
}

func (s score) lowerContrast() float32  { return min(s.a.described, s.b.described) }
func (s score) higherContrast() float32 { return max(s.a.described, s.b.described) }

// areSiblings tells a series, where one template is filled in for several subjects, from a copy.
func (s score) areSiblings() bool {
	swapped, stressed := s.a.hasNamed && s.b.hasNamed, max(s.a.named, s.b.named) >= 0.9
	return s.lowerContrast() >= 1.6 || s.kindred && (swapped || stressed) || swapped && stressed
}

func (s score) isCopy() bool {
	sharesText := s.ownWording >= 0.08 && s.ownPhrases >= 6 || s.ownWording >= 0.5 && s.ownPhrases >= 2
	// Five copies or more look like a template, except that nothing sets them apart.
	oneOfMany := s.identity >= 0.8 && s.vocabulary >= 0.8 && s.lowerContrast() < 0.5
	sameDescription := s.description >= 0.9 && s.vocabulary >= 0.25 && s.higherContrast() < 1.5
	// Simplified and Traditional Chinese, or two translations of one text.
	retranslated := s.chinese && s.outline >= 0.9 && s.blocks >= 8 && s.vocabulary >= 0.5 && s.wording-s.ownWording < 0.1
	return sharesText && s.emphasis >= 0.55 && s.headings >= 0.25 || oneOfMany || sameDescription || retranslated
}

// isTranslation asks less of the words, which depend on the glossary, the more the outline proves.
func (s score) isTranslation() bool {
	switch {
	case s.outline >= 0.95 && s.blocks >= 15:
		return s.vocabulary >= 0.2
	case s.outline >= 0.85:
		return s.vocabulary >= 0.28 && s.headings >= 0.2
	}
	return s.outline >= 0.7 && s.vocabulary >= 0.25 && max(s.description, s.vocabulary) >= 0.5 && s.lowerContrast() < 3
}

func (s score) doOneJob() bool {
	if !s.crossLanguage && s.identity >= 0.8 && s.ownWording >= 0.8 {
		// Siblings this close would be better as one skill.
		return true
	}
	least := float32(0.315)
	if s.crossLanguage && s.description >= 0.2 {
		// The glossary loses some of what two texts share.
		least = 0.22
	}
	// Skills that were written apart share no template.
	independent := s.wording <= 0.06 && (s.outline <= 0.62 || s.blocks < 10 && !s.areSiblings())
	apart := s.lowerContrast() >= 2.3 || s.higherContrast() >= 3.6 || s.a.foreign || s.b.foreign || min(s.a.named, s.b.named) >= 0.7
	// Two tools for one purpose are alternatives. A word of the title alone, such as "Wizard", scores under 0.7.
	namedApart := min(s.a.subject, s.b.subject) >= 0.8
	return independent && !apart && !namedApart && s.headings >= 0.18 && s.description >= 0.1 && s.topic() >= least
}

// topic is how far two skills are about the same things.
func (s score) topic() float32 { return (s.headings + s.vocabulary + s.emphasis) / 3 }
