package host

import (
	"unicode/utf16"
	"unicode/utf8"
)

// Limit bounds the length of a value. The zero Limit is not known.
type Limit struct {
	Max int
	// UTF16 counts an emoji twice. Otherwise code points count.
	UTF16 bool
	// WithWhenToUse counts `when_to_use` as part of the description.
	WithWhenToUse bool
	// Past is the outcome for a longer value.
	Past Outcome
}

var noLimit = Limit{Past: Loads}

// Length measures text as the host does.
func (l Limit) Length(text, whenToUse string) int {
	if l.WithWhenToUse {
		text += whenToUse
	}
	if !l.UTF16 {
		return utf8.RuneCountInString(text)
	}
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// On returns the outcome for a value.
func (l Limit) On(text, whenToUse string) Outcome {
	if l.Max > 0 && l.Length(text, whenToUse) <= l.Max {
		return Loads
	}
	return l.Past
}
