package checks_test

import (
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/document"
)

// The verdicts are those of yaml 2, js-yaml 4 and libyaml, which the hosts use.
func TestYAMLIsJudgedAsHostsParseIt(t *testing.T) {
	for name, test := range map[string]struct{ lines, want string }{
		"question in a list":       {"triggers: [why so slow?, https://example.com/?q=1]", ""},
		"explicit key":             {"metadata:\n  ? author\n  : me", ""},
		"escaped slash":            {`metadata: {"home": "https:\/\/example.com"}`, ""},
		"backslash ends a quote":   {`root: 'C:\'`, ""},
		"backslash, then a quote":  {`note: "a\\'s"`, ""},
		"bracket on its own line":  {"tags: [\n  a,\n# b\n]\n# done\n...", ""},
		"escaped apostrophe":       {`note: "don\'t"`, "frontmatter-syntax:4"},
		"quote wraps unindented":   {"note: \"one\ntwo\"", "frontmatter-syntax:5"},
		"list wraps unindented":    {"tags: [\n  a,\nb\n]", "frontmatter-syntax:6"},
		"emoji in two halves":      {`note: "\ud83d\ude00"`, "frontmatter-syntax:4"},
		"late item of a list":      {"triggers:\n  - one\n  - two\n  - \"a\" or \"b\"\n  - three", "frontmatter-syntax:7"},
		"control character, once":  {"note: a\x1b[0m", "frontmatter-syntax:4"},
		"nested key under-indents": {"metadata:\n    a: 1\n    b: 2\n  c: 3", "frontmatter-syntax:7"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := rulesAndLines(loadFindings(t, demoTree(fenced(demoName+demoDescription+test.lines+"\n")), "")); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestQuirksLeaveValuesAlone(t *testing.T) {
	doc := document.Parse(demoPath, []byte(fenced(`why?: [a?, "b\/c", d\/e, "f\\/g"]`+"\n")))
	if got, want := strings.Join(doc.Front.Get("why?").Strings(), " "), `a? b/c d\/e f\/g`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRepairsKeepTheMeaning(t *testing.T) {
	for written, want := range map[string]string{
		`note: "don\'t"` + "\n---":       `note: "don't"`,
		`note: 'don\'t'` + "\n---":       `note: "don't"`,
		`note: "\ud83d\ude00"` + "\n---": `note: "😀"`,
		"note: \"one\ntwo\"\n---":        `  two"`,
		"---# Title":                     "---\n# Title",
	} {
		doc := document.Parse(demoPath, []byte("---\n"+demoName+written+"\n\nSteps.\n"))
		if len(doc.Faults) != 1 || doc.Faults[0].Repair == nil || strings.Join(doc.Faults[0].Repair.Insert, "\n") != want {
			t.Errorf("%q: got %+v, want the repair %q", written, doc.Faults, want)
		}
	}
}
