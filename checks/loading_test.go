package checks_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks"
)

const (
	demoPath        = "skills/demo/SKILL.md"
	demoName        = "name: demo\n"
	demoDescription = "description: Shows a thing.\n"
)

func fenced(header string) string { return "---\n" + header + "---\n\nSteps.\n" }

func demoTree(content string) fstest.MapFS { return fstest.MapFS{demoPath: {Data: []byte(content)}} }

// loadFindings leaves out the notice that every skill in one language gets.
func loadFindings(tb testing.TB, tree fs.FS, settings string) []checks.Finding {
	tb.Helper()
	config, err := checks.ParseConfig(".skillsteward.yml", []byte(settings+"\nrules: {bilingual-missing: off}\n"))
	if err != nil {
		tb.Fatal(err)
	}
	result, err := checks.Run(tb.Context(), tree, config, checks.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return result.Findings
}

func rulesAndLines(findings []checks.Finding) string {
	var places []string
	for _, f := range findings {
		places = append(places, fmt.Sprintf("%s:%d", f.Rule, f.Line))
	}
	return strings.Join(places, " ")
}

func TestLoadingCases(t *testing.T) {
	table, err := os.ReadFile("testdata/cases/cases.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Split(row, "\t")
		name, verdict, line, why := cells[0], cells[1], cells[2], cells[3]
		t.Run(name, func(t *testing.T) {
			findings := loadFindings(t, os.DirFS(filepath.Join("testdata", "cases", name)), "")
			checks.SortWorstFirst(findings)
			got := "clean"
			if len(findings) > 0 && findings[0].Severity > checks.Notice {
				got = findings[0].Severity.String()
			}
			if got != verdict || line != "-" && !slices.ContainsFunc(findings, func(f checks.Finding) bool {
				return f.Severity.String() == verdict && strconv.Itoa(f.Line) == line
			}) {
				t.Errorf("got %s (%s), want %s at line %s. %s", got, rulesAndLines(findings), verdict, line, why)
			}
		})
	}
}

func TestOneFaultGivesOneFinding(t *testing.T) {
	sound := fenced(demoName + demoDescription)
	for name, test := range map[string]struct{ content, want string }{
		"byte-order mark":         {"\uFEFF" + sound, "frontmatter-encoding:1"},
		"blank line first":        {"\n" + sound, "frontmatter-fence:1"},
		"heading first":           {"# Demo\n" + sound, "frontmatter-fence:1"},
		"no frontmatter":          {"Steps.\n", "frontmatter-fence:1"},
		"never closed":            {"---\n" + demoName + demoDescription + "\nSteps.\n", "frontmatter-fence:1"},
		"not UTF-8":               {fenced(demoName + "description: \xd6\xd0\xce\xc4\n"), "frontmatter-encoding:3"},
		"open bracket in name":    {fenced("name: [0\n" + demoDescription), "frontmatter-syntax:2"},
		"open quote in name":      {fenced("name: \"demo\n" + demoDescription), "frontmatter-syntax:2"},
		"open dependency list":    {fenced(demoName + demoDescription + "depends_on: [a, b\n"), "frontmatter-syntax:4"},
		"open metadata":           {fenced(demoName + demoDescription + "metadata: {a: b\n"), "frontmatter-syntax:4"},
		"alias beside a mistake":  {fenced("name: &n demo\ndescription: Use when: asked\ntitle: *n\n"), "frontmatter-syntax:3"},
		"first keys indented":     {fenced("  " + demoName + "  " + demoDescription + "license: MIT\n"), "frontmatter-syntax:2"},
		"later key indented":      {fenced(demoName + "  " + demoDescription), "frontmatter-syntax:3"},
		"keys after the end":      {fenced(demoName + demoDescription + "...\nlicense: MIT\n"), "frontmatter-syntax:4"},
		"a second document":       {fenced(demoName + demoDescription + "--- # more\nlicense: MIT\n"), "frontmatter-syntax:4"},
		"an end before the fence": {fenced(demoName + demoDescription + "...\n"), ""},
		"wrapped without indent":  {fenced(demoName + "description: >\nShows a thing.\n"), "frontmatter-syntax:4"},
		"no-break indentation":    {fenced(demoName + demoDescription + "metadata:\n\u00a0\u00a0version: 1\n"), "frontmatter-key-spelling:5"},
		"other checks still run":  {"\uFEFF" + fenced(demoName), "description-missing:1 frontmatter-encoding:1"},
	} {
		t.Run(name, func(t *testing.T) {
			tree := demoTree(test.content)
			tree["skills/caller/SKILL.md"] = &fstest.MapFile{Data: []byte(fenced("name: caller\ndescription: Needs another.\ndepends_on: demo\n"))}
			if got := rulesAndLines(loadFindings(t, tree, "")); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
