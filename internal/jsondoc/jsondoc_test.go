package jsondoc_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
)

func TestPositions(t *testing.T) {
	doc := document.ParseText("a.json", []byte("\uFEFF{\r\n\t\"名\": [1, \"a\\n\"],\r\n\t\"b\": 1, \"b\": true}"))
	root, fault := jsondoc.Parse(doc)
	if fault != nil {
		t.Fatal(fault)
	}
	item := root.Get("名").Items()[1]
	if line, column := doc.Position(item.At.Start); line != 2 || column != 11 || item.String() != "a\n" || doc.Slice(item.At) != `"a\n"` {
		t.Errorf("got %q at %d:%d", item.Text, line, column)
	}
	if last := root.Get("b"); !last.Is(true) || doc.Slice(last.Whole()) != `"b": true` || root.Get("c").Get("d").Kind() != jsondoc.Absent {
		t.Errorf("got %+v", last)
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"[\"a\"\n \"b\"]":       "2:2 a comma is missing",
		"{\"a\": 1\n \"b\": 2}": "2:2 a comma is missing",
		"[1,\n]":                "1:3 there is a comma after",
		"{\"a\": 1,}":           "1:8 there is a comma after",
		"{\n// why\n}":          "2:1 JSON has no comments",
		"{\"a\": [1\n":          "1:9 it ends before",
		"{\"a\"：1}":             "1:5 the full-width `：` should be `:`",
		"{\u00a0}":              "1:2 the invisible character U+00A0",
		"{“a”: 1}":              "1:2 JSON takes only straight",
		"{} // end":             "1:4 JSON has no comments",
		"[1}":                   "1:3 `}` is not allowed here",
		"{} {}":                 "1:4 there is text after",
		" ":                     "1:1 it is empty",
		"\xff\xfe{\x00}\x00":    "1:1 it is not UTF-8",

		strings.Repeat("[", 1<<20):                           "1:51 it is nested deeper than the limit of 50",
		"[" + strings.Repeat("0,", jsondoc.MaxValues) + "0]": "1:400000 it has more than the limit",
		strings.Repeat(" ", document.MaxFileBytes+1):         "1:1 it is larger than the limit of 2 MiB",
	} {
		doc := document.ParseText("a.json", []byte(text))
		_, fault := jsondoc.Parse(doc)
		if fault == nil {
			t.Fatalf("%.20q: no fault", text)
		}
		line, column := doc.Position(fault.At.Start)
		if got := fmt.Sprintf("%d:%d %s", line, column, fault.Reason.In("en")); !strings.HasPrefix(got, want) || fault.PastLimit != strings.Contains(want, "limit") {
			t.Errorf("%.20q: got %q, want %q", text, got, want)
		}
	}
}

func TestEditsKeepStyle(t *testing.T) {
	for _, test := range []struct {
		before string
		index  int
		after  string
	}{
		{`[]`, 0, `[9]`},
		{`[1]`, 1, `[1, 9]`},
		{`[1,2]`, 1, `[1,9,2]`},
		{"[\n\t1\n]", 1, "[\n\t1,\n\t9\n]"},
		{"[\n  1,\n  2\n]", 0, "[\n  9,\n  1,\n  2\n]"},
		{"[\n  1,\n\n  2\n]", 2, "[\n  1,\n\n  2,\n  9\n]"},
		{"[ 1\n, 2\n]", 2, "[ 1\n, 2\n, 9\n]"},
	} {
		added := edited(test.before, func(doc *document.Document, root *jsondoc.Value) *document.Edit {
			return jsondoc.Insert(doc, root, test.index, "9")
		})
		removed := edited(test.after, func(doc *document.Document, root *jsondoc.Value) *document.Edit {
			edit, _ := jsondoc.Remove(doc, root, root.Children[test.index])
			return edit
		})
		if added != test.after || removed != test.before {
			t.Errorf("%q: adding gives %q, and removing %q", test.before, added, removed)
		}
	}
}

func edited(text string, change func(*document.Document, *jsondoc.Value) *document.Edit) string {
	doc := document.ParseText("a.json", []byte(text))
	root, _ := jsondoc.Parse(doc)
	edit := change(doc, root)
	return strings.Join(slices.Replace(strings.Split(text, "\n"), edit.Line-1, edit.Line-1+edit.Remove, edit.Insert...), "\n")
}
