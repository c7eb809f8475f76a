package jsondoc

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/skillsteward/skillsteward/internal/document"
)

// Quote writes a string as JSON, escaping only what it must.
func Quote(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text) // Invalid bytes become U+FFFD.
	return string(quoted)
}

// Replace puts text in the place of a span, and keeps the rest of its lines. It returns nil, as Insert
// and Remove then do, if those lines are very long: many edits to a minified file would each copy all of it.
func Replace(doc *document.Document, at document.Span, text string) *document.Edit {
	first, last := doc.LineAt(at.Start), doc.LineAt(at.End)
	const maxBytes = 32 << 10
	if doc.LineSpan(last).End-doc.LineSpan(first).Start-(at.End-at.Start) > maxBytes {
		return nil
	}
	lines := doc.Text[doc.LineSpan(first).Start:at.Start] + text + doc.Text[at.End:doc.LineSpan(last).End]
	return &document.Edit{Line: first, Remove: last - first + 1, Insert: strings.Split(lines, "\n")}
}

// Insert adds text, which is an item or a `"key": value`, as child number index of an array or object.
// It is set off as its siblings are. Lines of text after the first must carry their own indentation.
func Insert(doc *document.Document, parent *Value, index int, text string) *document.Edit {
	point := func(offset int) document.Span { return document.Span{Start: offset, End: offset} }
	switch children := parent.Children; {
	case len(children) == 0:
		return Replace(doc, point(parent.At.Start+1), text)
	case index < len(children):
		return Replace(doc, point(children[index].Whole().Start), text+Separator(doc, parent))
	default:
		return Replace(doc, point(children[len(children)-1].At.End), Separator(doc, parent)+text)
	}
}

// Separator is the comma and the space that set off the children of an array or object, which must have one.
func Separator(doc *document.Document, parent *Value) string {
	if children := parent.Children; len(children) > 1 {
		gap := doc.Text[children[0].At.End:children[1].Whole().Start]
		// A blank line after the first child may set off a group.
		if first, last := strings.Index(gap, "\n"), strings.LastIndex(gap, "\n"); first != last && strings.Index(gap, ",") < first {
			return gap[:first] + gap[last:]
		}
		return gap
	}
	if lead := doc.Text[parent.At.Start+1 : parent.Children[0].Whole().Start]; strings.Contains(lead, "\n") {
		return "," + lead[strings.LastIndex(lead, "\n"):]
	}
	return ", "
}

// Remove takes out a child of an array or object with its comma. It also returns the span that goes.
func Remove(doc *document.Document, parent, child *Value) (*document.Edit, document.Span) {
	at := child.Whole()
	switch index := slices.Index(parent.Children, child); {
	case len(parent.Children) == 1:
		at = document.Span{Start: parent.At.Start + 1, End: parent.At.End - 1}
	case index == len(parent.Children)-1:
		at.Start = parent.Children[index-1].At.End
	default:
		at.End = parent.Children[index+1].Whole().Start
	}
	return Replace(doc, at, ""), at
}

// SortedIndex is where a key belongs among keys that are in order, and their count if they are not.
func SortedIndex(keys []string, key string) int {
	if len(keys) < 2 || !slices.IsSorted(keys) {
		return len(keys)
	}
	index, _ := slices.BinarySearch(keys, key)
	return index
}
