package checks_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/document"
)

func TestLimits(t *testing.T) {
	const both = demoName + demoDescription
	sound := fenced(both)
	sized := func(size int) string { return sound + strings.Repeat("a", size-len(sound)) }
	header := func(size int) string {
		return fenced(both + "x: " + strings.Repeat("a", size-len(both+"x: \n")) + "\n")
	}
	nested := func(depth int) string {
		return fenced(both + "x: " + strings.Repeat("[", depth) + strings.Repeat("]", depth) + "\n")
	}
	aliases := func(levels int) string {
		lines := []string{both, "a0: &a0 x\n"}
		for i := range levels {
			lines = append(lines, fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 10)))
		}
		return fenced(strings.Join(lines, ""))
	}
	body := func(mark string, depth int) string { return sound + "\n" + strings.Repeat(mark, depth) + "a\n" }
	const maxCount = document.MaxNesting
	for _, test := range []struct{ name, within, past, says string }{
		{"file size", sized(document.MaxFileBytes), sized(document.MaxFileBytes + 1), "over 2 MiB"},
		{"frontmatter size", header(document.MaxFrontmatterBytes), header(document.MaxFrontmatterBytes + 1), "over 256 KiB"},
		{"aliases", aliases(3), aliases(30), "10,000 values"},
		{"alias of itself", aliases(1), fenced(both + "x: &x [*x]\n"), "50 levels"},
		{"YAML nesting", nested(maxCount), nested(maxCount + 1), "50 levels"},
		{"YAML nesting that the parser refuses", nested(1), nested(20_000), "50 levels"},
		{"quotes", body("> ", maxCount), body("> ", maxCount+1), "over 50 deep"},
		{"lists", body("- ", maxCount), body("- ", maxCount+1), "over 50 deep"},
		{"links", sound + strings.Repeat("- [a](#top)\n", document.MaxLinks), sound + strings.Repeat("- [a](#top)\n", document.MaxLinks+1), "10,000 links"},
		{"links in one paragraph", sound + strings.Repeat("[a]\n", 20_000), sound + "\n[a]: #top\n" + strings.Repeat("[a]\n", 20_000), "10,000 links"},
		{"paths to skills", sound + "```\n" + strings.Repeat("SKILL.md\n", 20_000) + "```\n", sound + strings.Repeat("SKILL.md\n", 20_000), "10,000 links"},
		{"quotes after what only looks like a fence", sound + "```\n" + strings.Repeat(">", 99) + "\n```\n", sound + "```a```\n" + strings.Repeat(">", 99), "over 50 deep"},
	} {
		t.Run(test.name, func(t *testing.T) {
			const noLimits = "hosts: [codex]"
			if got := rulesAndLines(loadFindings(t, demoTree(test.within), noLimits)); got != "" {
				t.Errorf("within the limit: %s", got)
			}
			got := loadFindings(t, demoTree(test.past), noLimits)
			if len(got) != 1 || got[0].Rule != "limit-exceeded" || got[0].Severity != checks.Warning || !strings.Contains(got[0].Message, test.says) {
				t.Errorf("past the limit: got %q, want one warning that says %q", rulesAndLines(got), test.says)
			}
		})
	}
}

func TestRepeatsOfOneFindingAreBounded(t *testing.T) {
	tree := demoTree(fenced(demoName+demoDescription) + strings.Repeat("<!-- skillsteward-ignore name-format -->\n", 1001))
	if got := len(loadFindings(t, tree, "")); got != 1000 {
		t.Errorf("got %d findings, want 1000", got)
	}
}

func TestContractPastALimitIsNoPass(t *testing.T) {
	tree := demoTree(fenced(demoName + demoDescription))
	tree["skills/demo/contract.md"] = &fstest.MapFile{Data: []byte("## Purpose\n" + strings.Repeat(">", 99))}
	if got := rulesAndLines(loadFindings(t, tree, "")); got != "limit-exceeded:2" {
		t.Errorf("got %q, want the limit on line 2", got)
	}
}

// BenchmarkRepetitiveFile checks files of the largest size that repeat one construct.
func BenchmarkRepetitiveFile(b *testing.B) {
	for name, unit := range map[string]string{
		"open brackets": "[", "open links": "[a](", "open titles": `[a](b "`, "backticks": "` `` ``` ",
		"brackets": "[a]", "code": "`a` ", "links": "[a](b.md) ", "arguments": "$1 ", "comments": "<!-- a -->",
		"suppressions": "<!-- skillsteward-ignore name-format: why -->\n", "words": "word 中文 ", "headings": "# a\n",
	} {
		tree := demoTree(fenced(demoName+demoDescription) + strings.Repeat(unit, (document.MaxFileBytes-100)/len(unit)))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				loadFindings(b, tree, "")
			}
		})
	}
}

// FuzzCheck requires of any file, in each layout, that findings and their fixes lie inside it.
func FuzzCheck(f *testing.F) {
	seeds, err := fs.Glob(os.DirFS("testdata"), "cases/*/skills/*/SKILL.md")
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range seeds {
		content, err := os.ReadFile(filepath.Join("testdata", seed))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(content), uint8(0))
	}
	f.Add(fenced(demoName+"type: meta\ndepends_on:\n  - a\n")+"## Used by\n- `gone`\n\nFirst read ~/skills/a/SKILL.md\n", uint8(0))
	f.Add(fenced(demoName+"tools: a，b\nalways: 1\n"), uint8(1))
	f.Add("## skill_id\ndemo\n## input\n```json\n{\"type\": 1}\n```\n## errors\n- `A`\n- `A`\n## examples\n```\nok\n```\n", uint8(2))
	f.Fuzz(func(t *testing.T, content string, layout uint8) {
		name := []string{demoPath, "skills/demo.md", "skills/demo/contract.md"}[layout%3]
		lines := 1 + strings.Count(content, "\n") + strings.Count(content, "\r")
		for _, found := range loadFindings(t, fstest.MapFS{name: {Data: []byte(content)}}, "") {
			if found.Line < 1 || found.Line > lines || found.Column < 1 || found.Message == "" {
				t.Errorf("%s at %d:%d says %q", found.Rule, found.Line, found.Column, found.Message)
			}
			for _, edit := range found.Fix {
				if edit.Line < 1 || edit.Remove < 1 || edit.Line+edit.Remove-1 > lines {
					t.Errorf("%s has the fix %+v", found.Rule, edit)
				}
			}
		}
	})
}

func TestFlatLimits(t *testing.T) {
	flat := func(count, size int) string {
		tree := fstest.MapFS{}
		for i := range count {
			text := fenced(fmt.Sprintf("name: s%d\ndescription: Job %[1]d.\n", i))
			tree[fmt.Sprintf("skills/s%d.md", i)] = &fstest.MapFile{Data: []byte(text + strings.Repeat("\n", max(size-len(text), 0)))}
		}
		return rulesAndLines(slices.DeleteFunc(loadFindings(t, tree, ""), func(f checks.Finding) bool { return f.Severity != checks.Error }))
	}
	got := []string{flat(64, 0), flat(65, 0), flat(1, 16<<10), flat(1, 16<<10+1)}
	if want := []string{"", "flat-count:1", "", "flat-size:1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
