package document

import (
	"slices"
	"strings"
)

// Cause is a reason why a file cannot be read as its author meant it.
type Cause int

// The causes, from the file's bytes inward to one YAML value.
const (
	FileTooLarge Cause = iota + 1
	NotUTF8
	ByteOrderMark
	CarriageReturns

	NoFrontmatter
	BlankBeforeFence
	TextBeforeFence
	SpaceAfterFence
	MisspelledFence
	UnclosedFence
	IndentedFence

	FrontmatterTooLarge
	YAMLTooComplex
	MarkdownTooDeep
	TooManyLinks

	ColonInValue
	ColonInContinuation
	KeyRunsOn
	StrayQuote
	ReservedStart
	ReservedItem
	BracketStart
	NoSpaceAfterColon
	FullWidthColon
	TabIndent
	IndentedKey
	UnindentedValue
	SurrogateEscape
	StrayLine
	InvalidYAML
)

// Fault is one cause at one place.
type Fault struct {
	Cause Cause
	At    Span
	// Key is the frontmatter key concerned, and Detail the YAML parser's own words or, for KeyRunsOn, the other key.
	Key, Detail string
	// Repair fixes the fault, when only one reading makes sense.
	Repair *Edit
}

// Edit replaces whole lines: Remove of them, starting at Line, give way to Insert.
type Edit struct {
	Line   int      `json:"line"`
	Remove int      `json:"remove"`
	Insert []string `json:"insert"`
}

func (d *Document) fault(cause Cause, at Span) *Fault {
	d.Faults = append(d.Faults, Fault{Cause: cause, At: at})
	return &d.Faults[len(d.Faults)-1]
}

// Has reports whether the document has a fault with one of the causes.
func (d *Document) Has(causes ...Cause) bool {
	return slices.ContainsFunc(d.Faults, func(f Fault) bool { return slices.Contains(causes, f.Cause) })
}

// Unreadable reports whether nothing in the file could be parsed.
func (d *Document) Unreadable() bool { return d.Has(FileTooLarge, NotUTF8) }

// BodyIsSkipped reports whether the body was past a limit, so that nothing is known of what it holds.
func (d *Document) BodyIsSkipped() bool { return d.Has(MarkdownTooDeep, TooManyLinks) }

// IsPastLimit reports whether a limit of ours kept any part of the file from being parsed.
func (d *Document) IsPastLimit() bool {
	return d.Has(FileTooLarge, FrontmatterTooLarge, YAMLTooComplex, MarkdownTooDeep, TooManyLinks)
}

// HasPlainLines reports whether no bare carriage return makes readers disagree on the lines that an Edit counts.
func (d *Document) HasPlainLines() bool {
	return !d.Has(CarriageReturns) && !strings.Contains(d.Text, "\r")
}

// FrontIsWhole reports whether every key of the frontmatter was recovered, so
// that a key that is not in Front is not in the file.
func (d *Document) FrontIsWhole() bool {
	return d.Front != nil && !d.lostKey && !d.Has(InvalidYAML, StrayLine, UnclosedFence)
}

// IsBroken reports whether a YAML file fails to parse. YAML allows a byte-order mark.
func (d *Document) IsBroken() bool {
	return slices.ContainsFunc(d.Faults, func(f Fault) bool { return f.Cause != ByteOrderMark })
}
