package host

import (
	"unicode/utf16"
	"unicode/utf8"
)

// Limit bounds the length of a value. The zero Limit is not known.
type Limit struct {
	Max  int
	Unit Unit
	// WithWhenToUse counts `when_to_use` as part of the description.
	WithWhenToUse bool
	// Past is the outcome for a longer value.
	Past Outcome
	// Method is set where it differs from that of the host's Basis.
	Method Method
}

// Unit is what a limit counts.
type Unit int

// The units. An emoji is one code point, and two UTF-16 units.
const (
	CodePoints Unit = iota
	UTF16Units
	Bytes
)

var noLimit = Limit{Past: Loads}

// Length measures text as the host does.
func (l Limit) Length(text, whenToUse string) int {
	if l.WithWhenToUse {
		text += whenToUse
	}
	switch l.Unit {
	case Bytes:
		return len(text)
	case UTF16Units:
		units := 0
		for _, r := range text {
			units += utf16.RuneLen(r)
		}
		return units
	default:
		return utf8.RuneCountInString(text)
	}
}

// On returns the outcome for a length in the limit's unit.
func (l Limit) On(length int) Outcome {
	if l.Max > 0 && length <= l.Max {
		return Loads
	}
	return l.Past
}
