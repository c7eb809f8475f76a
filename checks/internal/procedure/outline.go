// Package procedure finds the runs of shell commands and of listed steps that documents share.
// docs/duplicates.md describes the method.
package procedure

import (
	"slices"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/words"
)

// Shortest is the number of consecutive commands or steps that make a run.
const Shortest = 3

// Outline is what can be repeated of one document. It never changes, so two indexes may share it.
type Outline struct {
	// items are the commands and then the steps, each in the order of the text.
	items []item
	// terms hold the words of every step, so that the items have no pointers for the collector to follow.
	terms []words.Term
}

// item is a command or a step. With the next two it makes a window, the unit of comparison.
type item struct {
	at document.Span
	// from and to bound a step's terms, which are sorted and distinct. A command has none.
	from, to int32
	// key identifies the window of commands that starts here.
	key uint64
	// opens is set if a window worth comparing starts here.
	opens bool
}

// steps are the terms of a window of steps.
type steps [Shortest][]words.Term

func (o *Outline) stepsAt(first int) (s steps) {
	for i, step := range o.items[first : first+Shortest] {
		s[i] = o.terms[step.from:step.to]
	}
	return s
}

// drafts are outlines with room to grow, from which Read copies just what it found.
var drafts = sync.Pool{New: func() any { return &Outline{} }}

// Read extracts the commands and steps of a document.
func Read(doc *document.Document) *Outline {
	o := drafts.Get().(*Outline)
	defer drafts.Put(o)
	o.items, o.terms = o.items[:0], o.terms[:0]
	o.addCommands(readCommands(doc))
	for _, list := range doc.Procedures {
		if len(list) >= Shortest && !isCommentedOut(doc, list[0]) && !isBibliography(doc, list[0]) {
			o.addSteps(doc, list)
		}
	}
	return &Outline{slices.Clone(o.items), slices.Clone(o.terms)}
}

func isCommentedOut(doc *document.Document, at document.Span) bool {
	i, _ := slices.BinarySearchFunc(doc.Comments, at.Start, func(comment document.Span, start int) int { return comment.Start - start })
	return i > 0 && at.Start < doc.Comments[i-1].End
}

// isBibliography goes by the heading above a list.
func isBibliography(doc *document.Document, at document.Span) bool {
	heading := headingAbove(doc, at)
	return slices.ContainsFunc([]string{"references", "bibliography", "citations", "sources", "further reading", "参考文献", "参考资料", "參考文獻", "參考資料"},
		func(title string) bool { return strings.EqualFold(heading, title) })
}

func (o *Outline) addCommands(commands []command) {
	if len(commands) < Shortest {
		return
	}
	for i, c := range commands {
		o.items = append(o.items, item{at: c.at})
		if i+Shortest <= len(commands) {
			o.items[i].key, o.items[i].opens = windowKey(commands[i], commands[i+1], commands[i+2])
		}
	}
}

// windowKey compares commands by shape, or by their text where the shapes would say too little.
func windowKey(a, b, c command) (key uint64, worthComparing bool) {
	switch best := max(a.weight, b.weight, c.weight); {
	case best == everyday:
		return 0, false
	case best == specific && a.shape != b.shape && b.shape != c.shape && a.shape != c.shape:
		return mix(mix(a.shape, b.shape), c.shape), true
	}
	return mix(mix(a.text, b.text), c.text), a.text != b.text || b.text != c.text
}

func (o *Outline) addSteps(doc *document.Document, list []document.Span) {
	// A step is known by its opening, and three steps of a word or two each are only headings.
	const maxStepLength, minTerms = 400, 6
	first, terms := len(o.items), o.terms
	for _, at := range list {
		text, start := doc.Slice(at), len(terms)
		if !isLinkOnly(text) {
			terms = words.Append(terms, withoutNumbers(text[:min(len(text), maxStepLength)]))
		}
		own := terms[start:]
		slices.Sort(own)
		own = slices.DeleteFunc(slices.Compact(own), words.Term.IsFiller)
		terms = terms[:start+len(own)]
		o.items = append(o.items, item{at: at, from: int32(start), to: int32(len(terms))})
	}
	o.terms = terms
	for i := first; i+Shortest <= len(o.items); i++ {
		s := o.stepsAt(i)
		a, b, c := len(s[0]), len(s[1]), len(s[2])
		o.items[i].opens = min(a, b, c) > 0 && a+b+c >= minTerms
	}
}

// withoutNumbers blanks the digits that end a word, so that steps match whatever their counts and addresses.
func withoutNumbers(step string) string {
	if !strings.ContainsAny(step, "0123456789") {
		return step
	}
	text, inWord := []byte(step), false
	for i, c := range slices.Backward(text) {
		if !isDigit(c) {
			inWord = 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		} else if !inWord {
			text[i] = ' '
		}
	}
	return string(text)
}

// isLinkOnly recognises an entry of a table of contents or of a reading list.
func isLinkOnly(step string) bool {
	step = strings.Trim(step, "* \n")
	return strings.HasPrefix(step, "[") && strings.HasSuffix(step, ")") && strings.Contains(step, "](")
}

// mix folds a value into a hash, the same way in every run.
func mix(hash, value uint64) uint64 {
	hash = (hash*31 + value + 1) * 0x9E3779B97F4A7C15
	return hash ^ hash>>29
}

func mixText(hash uint64, text string) uint64 {
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * 1099511628211
	}
	return mix(hash, 0)
}
