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

// verdict applies the table in docs/duplicates.md. Every condition here has a case in verdict_test.go.
func (s score) verdict() Kind {
	switch {
	case s.crossLanguage && s.isTranslation():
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

// templateWording is the share of the wording that the two have in common with many other skills.
func (s score) templateWording() float32 { return s.wording - s.ownWording }

// eitherIsSpecialised reports whether a word of one's name, which its description and body stress, sets it apart.
func (s score) eitherIsSpecialised() bool { return s.a.isSpecialised() || s.b.isSpecialised() }

func (d distinction) isSpecialised() bool { return d.hasNamed && d.named > 0 }

// areSiblings tells a series, where one template is filled in for several subjects, from a copy.
func (s score) areSiblings() bool {
	swapped, stressed := s.a.hasNamed && s.b.hasNamed, max(s.a.named, s.b.named) >= 0.9
	return s.lowerContrast() >= 1.6 ||
		s.sharesNameWord && (swapped || stressed) ||
		swapped && stressed ||
		s.templateWording() >= 0.3 && s.eitherIsSpecialised()
}

func (s score) isCopy() bool {
	sameDescription := s.description >= 0.9 && s.vocabulary >= 0.25 && s.higherContrast() < 1.5
	return sameDescription || s.describeOneJob() && (s.isCloseCopy() || s.isRewrite() || s.isRetranslation())
}

// describeOneJob tells a copy from two jobs under one long preamble, where each has a description and a part of its own.
func (s score) describeOneJob() bool {
	switch {
	case s.wording >= 0.99:
		return true
	case s.identity >= 0.5:
		return s.description >= 0.3 || s.undescribed
	}
	return s.description >= 0.1
}

func (s score) isCloseCopy() bool {
	// Five copies or more look like a template, except that nothing sets them apart.
	oneOfMany := s.identity >= 0.8 && s.vocabulary >= 0.8 && s.lowerContrast() < 0.5
	return oneOfMany || s.identity >= 0.5 && s.ownWording >= 0.5 && s.ownPhrases >= 2 && s.emphasis >= 0.55
}

// isRewrite accepts a little shared text. One author's skills have that too, so nothing may set the two apart.
func (s score) isRewrite() bool {
	maxContrast := float32(2.75)
	if s.templateWording() >= 0.15 {
		// The template's words inflate every cosine.
		maxContrast = 1
	}
	sharesText := s.ownWording >= 0.08 && s.ownPhrases >= 6 || s.ownWording >= 0.5 && s.ownPhrases >= 2
	apart := s.higherContrast() >= maxContrast || s.eitherIsSpecialised()
	return sharesText && s.emphasis >= 0.55 && s.headings >= 0.25 && (s.respelled || !apart)
}

// isRetranslation finds Simplified and Traditional Chinese, or two translations of one text.
func (s score) isRetranslation() bool {
	return s.chinese && s.outline >= 0.9 && s.blocks >= 8 && s.vocabulary >= 0.5 && s.templateWording() < 0.1
}

// isTranslation asks less of the words, which depend on the glossary, the more the outline proves.
func (s score) isTranslation() bool {
	switch {
	case s.a.foreign:
		return false
	case s.outline >= 0.95 && s.blocks >= 15:
		return s.vocabulary >= 0.2
	case s.outline >= 0.85:
		return s.vocabulary >= 0.28 && s.headings >= 0.2 && s.lowerContrast() < 2.3
	}
	return s.outline >= 0.7 && s.vocabulary >= 0.25 && max(s.description, s.vocabulary) >= 0.5 && s.lowerContrast() < 3
}

func (s score) doOneJob() bool {
	minTopic := float32(0.315)
	if s.crossLanguage && s.description >= 0.2 {
		// The glossary loses some of what two texts share.
		minTopic = 0.22
	}
	return s.areIndependent() && !s.haveOwnSubjects() && s.headings >= 0.18 && s.description >= 0.1 && s.topic() >= minTopic
}

// areIndependent reports whether the skills were written apart, with no template in common.
func (s score) areIndependent() bool {
	return s.wording <= 0.06 && (s.outline <= 0.62 || s.blocks < 10 && !s.areSiblings())
}

func (s score) haveOwnSubjects() bool {
	return s.lowerContrast() >= 2.3 || s.higherContrast() >= 3.6 || s.a.foreign || s.b.foreign ||
		min(s.a.named, s.b.named) >= 0.7 ||
		// Two tools for one purpose are alternatives. A word of the title alone, such as "Wizard", scores under 0.7.
		min(s.a.subject, s.b.subject) >= 0.8
}

// topic is how far two skills are about the same things.
func (s score) topic() float32 { return (s.headings + s.vocabulary + s.emphasis) / 3 }
