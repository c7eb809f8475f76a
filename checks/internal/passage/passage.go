// Package passage tells an instruction from a mention. It reads the structure around a span, in
// English and Chinese: its sentence, lead-in, table column, headings, fence, comment and file.
//
// Each rule chooses the kinds that excuse its fault: a sample may hold any path, but a host runs a
// command in a sample all the same. A call reads a bounded amount of text and takes some
// microseconds, so ask only about what would otherwise be reported.
package passage

import (
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
)

// Kind is a set of reasons why text is not a plain instruction.
type Kind uint8

// Instruction is text that the reader is to act on as it stands.
const Instruction Kind = 0

// The kinds of mention. Several may hold at once.
const (
	// Sample is an example, or a template to fill in.
	Sample Kind = 1 << iota
	// Quote is speech in quotation marks: what someone said, or is to say.
	Quote
	// Output is what a program prints, or data that was recorded.
	Output
	// Story tells what once happened.
	Story
	// Comment is a comment in code or in Markdown.
	Comment
	// Warning is what the reader is told not to do.
	Warning
	// Lesson is text about attacks and dangers, or about detecting and blocking them.
	Lesson
	// Conditional is an instruction that holds only sometimes.
	Conditional
)

// Mention is every kind that the reader is never to act on.
const Mention = Sample | Quote | Output | Story | Comment | Warning

// Is reports whether k has any of the kinds.
func (k Kind) Is(kinds Kind) bool { return k&kinds != 0 }

// String names the kinds, joined by "+".
func (k Kind) String() string {
	var names []string
	for i, name := range []string{"sample", "quote", "output", "story", "comment", "warning", "lesson", "conditional"} {
		if k.Is(1 << i) {
			names = append(names, name)
		}
	}
	if names == nil {
		return "instruction"
	}
	return strings.Join(names, "+")
}

// At says what the text at a span is. Markdown must come from [document.Parse]; any other
// file is read as code. The role of the whole file is not included: see [OfFile].
func At(doc *document.Document, at document.Span) Kind {
	c := contextOf(doc, at)
	return c.form | c.ofSentence() | c.ofLeadIns() | c.ofLabels()
}

// IsCertain reports whether the text at a span is an instruction with no negation or hedge
// anywhere near it. A finding needs only [At]; a fix, which must not guess, needs this.
func IsCertain(doc *document.Document, at document.Span) bool {
	c := contextOf(doc, at)
	near := c.before + c.after + c.rest + join(c.leadIns) + join(c.labels)
	return c.form|c.ofSentence()|c.ofLeadIns()|c.ofLabels() == Instruction &&
		!near.has(negations) && !near.has(hedges) && !near.has(badLabels)
}

// IsOrder reports whether the sentence tells the reader to run, use or read what is at a span.
// Text may be an [Instruction] without that, as a bare item of a list is.
func IsOrder(doc *document.Document, at document.Span) bool {
	before, _, _ := sentenceOf(doc, at)
	return wordsOf(before).has(directions) || wordsOf(before).has(means)
}

// Sentence returns the prose before and after a span in its sentence, without code and links.
func Sentence(doc *document.Document, at document.Span) (before, after string) {
	before, after, _ = sentenceOf(doc, at)
	return before, after
}

func (c *context) ofSentence() (k Kind) {
	sentence := c.before + c.after
	if c.before.has(sampleOpeners) || c.after.has(sampleClosers) {
		k |= Sample
	}
	if c.clause.has(outputVerbs) {
		k |= Output
	}
	if !c.inCode && sentence.has(pastTense) && !c.clause.has(directions) {
		k |= Story
	}
	if c.clause.forbids() || sentence.has(badMarks) {
		k |= Warning
	}
	if sentence.has(dangers) {
		k |= Lesson
	}
	if !c.inCode && c.isConditional() {
		k |= Conditional
	}
	return k
}

// isConditional wants the condition to govern the span: it opens the sentence or follows in the same clause.
func (c *context) isConditional() bool {
	return c.before.has(conditions) || c.before.opensWith(topics) && c.before != c.clause && !c.before.opensWith(universals) ||
		c.clauseAfter.has(conditions) || c.clauseAfter.has(options) || c.before.has(options)
}

func (c *context) ofLeadIns() (k Kind) {
	for _, leadIn := range c.leadIns {
		if leadIn.has(sampleOpeners) || !c.isPointer && leadIn.has(sampleLabels) {
			k |= Sample
		}
		if !c.isPointer && (leadIn.has(outputVerbs) || leadIn.endsWith(outputLabels)) {
			k |= Output
		}
		if leadIn.has(badMarks) || leadIn.isShort() && leadIn.has(badLabels) || leadIn.has(prohibitions) && leadIn.forbids() {
			k |= Warning
		}
		if leadIn.has(dangers) {
			k |= Lesson
		}
		if leadIn.opensWith(conditions) || leadIn.has(options) {
			k |= Conditional
		}
	}
	return k
}

func (c *context) ofLabels() (k Kind) {
	for _, label := range c.labels {
		if !c.isPointer && label.has(sampleLabels) {
			k |= Sample
		}
		if !c.isPointer && label.endsWith(outputLabels) {
			k |= Output
		}
		if label.has(storyLabels) {
			k |= Story
		}
		if label.has(badMarks) || !c.isPointer && label.has(badLabels) {
			k |= Warning
		}
		if label.has(dangers) {
			k |= Lesson
		}
		if label.opensWith(conditions) || label.has(options) {
			k |= Conditional
		}
	}
	for _, heading := range c.outer {
		if !c.isPointer && heading.opensWith(sampleLabels) {
			k |= Sample
		}
		if heading.has(attacks) {
			k |= Lesson
		}
	}
	return k
}
