package report

import (
	"fmt"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skilldiff"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// detail is one line of a row. Markdown links its code spans; a terminal prints the text alone.
type detail struct {
	text lang.Text
	// quote gives the words of an edit, and is left out where a page does not fit.
	quote lang.Text
	// links gives the place of some code spans, by their text.
	links map[string]place
}

func (d *detail) withQuote() lang.Text {
	if d.quote.IsZero() {
		return d.text
	}
	return lang.T("%s: %s", "%s：%s", d.text, d.quote)
}

// place is a line of a file, or with line 0 the whole file.
type place struct {
	path string
	line int
	// inBase is set for what the change removes.
	inBase bool
}

// code quotes repository text, and notes where it leads.
func (d *detail) code(text string, limit int, at place) string {
	quoted := plain.CodeUpTo(text, limit)
	if d.links == nil {
		d.links = map[string]place{}
	}
	if label := quoted[1 : len(quoted)-1]; d.links[label] == (place{}) {
		d.links[label] = at
	}
	return quoted
}

// How many characters of repository text are quoted.
const (
	longestName  = 100
	longestValue = 300
)

// unlinked makes details of the texts that say something.
func unlinked(texts ...lang.Text) (details []detail) {
	for _, text := range texts {
		details = append(details, detail{text: text})
	}
	return withoutEmpty(details)
}

func withoutEmpty(details []detail) []detail {
	return slices.DeleteFunc(details, func(d detail) bool { return d.text.IsZero() })
}

// clauses joins the texts that say something with semicolons.
func clauses(texts ...lang.Text) (joined lang.Text) {
	for _, text := range texts {
		if joined.IsZero() {
			joined = text
		} else if !text.IsZero() {
			joined = lang.T("%s; %s", "%s；%s", joined, text)
		}
	}
	return joined
}

// some lists up to limit items, and counts the rest.
func some(items []lang.Text, limit int) lang.Text {
	if len(items) <= limit+1 {
		return lang.List(items...)
	}
	return lang.List(append(items[:limit:limit], lang.T("%d more", "另外 %d 项", len(items)-limit))...)
}

// ifAny is text, unless the list that it speaks of is empty.
func ifAny[T any](items []T, text lang.Text) lang.Text {
	if len(items) == 0 {
		return lang.Text{}
	}
	return text
}

// withLines adds "+3 −1" to a text, if any line changed.
func withLines(text lang.Text, lines skilldiff.Lines) lang.Text {
	if lines == (skilldiff.Lines{}) {
		return text
	}
	return lang.T("%s (%s)", "%s（%s）", text, countLines(lines))
}

func countLines(lines skilldiff.Lines) string {
	switch {
	case lines.Removed == 0:
		return fmt.Sprintf("+%d", lines.Added)
	case lines.Added == 0:
		return fmt.Sprintf("−%d", lines.Removed)
	}
	return fmt.Sprintf("+%d −%d", lines.Added, lines.Removed)
}

func addLines(a, b skilldiff.Lines) skilldiff.Lines {
	return skilldiff.Lines{Added: a.Added + b.Added, Removed: a.Removed + b.Removed}
}

func sizeOf(lines skilldiff.Lines) int { return lines.Added + lines.Removed }
