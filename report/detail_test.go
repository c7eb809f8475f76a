package report_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/report"
)

// shipWith is one skill with a body, and supporting files as names and texts.
func shipWith(body string, files ...string) fstest.MapFS {
	tree := fstest.MapFS{"skills/ship/SKILL.md": {Data: []byte("---\nname: ship\ndescription: Ships.\n---\n" + body)}}
	for i := 0; i < len(files); i += 2 {
		tree["skills/ship/"+files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return tree
}

func TestWhatManyRowsShareIsSaidOnce(t *testing.T) {
	before := five(func(int) (string, string, string) { return "skills", "", "Count.\n\n## Setup\n\nPrepare." })
	review := compare(t, before, five(func(i int) (string, string, string) { return "skills", "", fmt.Sprint("Count to ", i) }))
	wantAll(t, review.Text(false), "In all, it removes §`Setup` in 5 skills.")
	wantAll(t, review.Markdown(report.Page{}), "In all, it removes §`Setup` in 5 skills.")
}

func TestManyEditedFilesAreStillDescribed(t *testing.T) {
	with := func(word string, steps int) fstest.MapFS {
		files := []string{"long.md", "## Intro\n\nRead.\n\n## Steps\n\n" + strings.Repeat("Step.\n", steps)}
		for i := range 4 {
			files = append(files, fmt.Sprintf("same%d.md", i), fmt.Sprintf("Page %d is for %s.\n", i, word), fmt.Sprintf("own%d.md", i), fmt.Sprint(word, i))
		}
		return shipWith("Ship.\n", files...)
	}
	wantAll(t, compare(t, with("the staging server", 1), with("production-only hosts", 41)).Text(false),
		"edits `long.md` (+40): edits §`Steps` (+40)\n", "and `same3.md` (+1 −1): `the staging server` → `production-only hosts`\n", "also edits `own0.md`")
}

func TestScriptsAreSizedAndQuotedInOnePiece(t *testing.T) {
	before := shipWith("Ship.\n", "a.sh", "n=$(ls | wc -l)\n")
	after := shipWith("Ship.\n", "a.sh", "if [ -d x ]; then\n  n=$(ls x | wc -l)\nfi\n", "b.sh", "ls\npwd\n")
	wantAll(t, compare(t, before, after).Text(false), "ships `b.sh` (+2)", "`n=$(ls | wc -l)` → `if [ -d x ]; then n=$(ls x | wc -l) fi`")
}

func TestANewCopySaysWhetherItHasTextOfItsOwn(t *testing.T) {
	const body = "Build it.\nSign it.\nSend it.\n"
	for extra, want := range map[string]string{"": "mirrors `skills/ship`\n", "Erase it.\n": "mirrors `skills/ship`, with 1 line of its own\n"} {
		after := shipWith(body)
		after[".claude/skills/ship/SKILL.md"] = shipWith(body + extra)["skills/ship/SKILL.md"]
		wantAll(t, compare(t, shipWith(body), after).Text(false), want)
	}
}

func TestANewSubsectionCountsUnderItsOwnSection(t *testing.T) {
	const kept = "### Kept\n\nIt stays.\n"
	after := "## New\n\nOne.\n\n" + kept + "And grows.\n\n### Later\n\nTwo.\n"
	wantAll(t, compare(t, shipWith(kept), shipWith(after)).Text(false), "adds §`New` (+6)")
}

func TestRemovalsAmongNewTextAreNotCalledLost(t *testing.T) {
	const keep = "## Keep\n\nStay.\n\n"
	before := shipWith(keep + "## A\n\nFirst.\n\n## B\n\nSecond.\n\n## C\n\nThird.\n")
	for text, want := range map[string]bool{"": false, "Do one thing,\nthen another,\nthen the last.\n": true} {
		if page := compare(t, before, shipWith(keep, "steps.md", text)).Text(false); strings.Contains(page, "reorganised") != want {
			t.Errorf("got\n%s", page)
		}
	}
}

func TestLongEditsFoldAfterAScreenfulButGainsDoNot(t *testing.T) {
	with := func(word, front string) fstest.MapFS {
		tree := fstest.MapFS{}
		for i := range 8 {
			var body strings.Builder
			for j := range 4 {
				fmt.Fprintf(&body, "## Part %d\n\n%s\n\n", j, strings.Repeat(fmt.Sprint(word, i, j, " "), 30))
			}
			tree[fmt.Sprintf("skills/s%d/SKILL.md", i)] = &fstest.MapFile{Data: fmt.Appendf(nil, "---\nname: s%d\ndescription: Does %[1]d.\n%s---\n%s", i, front, &body)}
		}
		return tree
	}
	for front, folded := range map[string]bool{"": true, "allowed-tools: Write\n": false} {
		if page := compare(t, with("o", ""), with("n", front)).Markdown(report.Page{}); strings.Contains(page, "more to read") != folded {
			t.Errorf("with %q, got\n%s", front, page)
		}
	}
}
