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

func TestTheCopyIsTheOneThatCameLater(t *testing.T) {
	const body = "Build it.\nSign it.\nSend it.\n\n```bash\nnpx signer\n```\n"
	entry := shipWith(body)["skills/ship/SKILL.md"]
	before := fstest.MapFS{"plugins/kit/skills/ship/SKILL.md": entry}
	for extra, gains := range map[string]int{"": 0, "`npx eraser`\n": 1} {
		after := shipWith(body + extra)
		after["plugins/kit/skills/ship/SKILL.md"] = entry
		review := compare(t, before, after)
		wantAll(t, review.Text(false), "adds the copy `skills/ship`", "mirrors `plugins/kit/skills/ship`")
		if len(review.Changes[0].Gains) != gains || len(review.Fixed) > 0 {
			t.Errorf("got %+v, and fixed %+v", review.Changes[0].Gains, review.Fixed)
		}
	}
}

func TestManyCopiesNameTheirSourceAndFixNothing(t *testing.T) {
	library := func(folders ...string) fstest.MapFS {
		tree, readme := fstest.MapFS{}, "# Skills\n\n"
		for i := range 30 {
			for _, folder := range folders {
				tree[fmt.Sprintf("%s/task-%d/SKILL.md", folder, i)] = &fstest.MapFile{Data: fmt.Appendf(nil, "---\nname: task-%d\ndescription: Does %[1]d.\n---\nStep %[1]d.\n", i)}
			}
			if i > 0 {
				readme += fmt.Sprintf("- [task-%d](kit/skills/task-%[1]d/SKILL.md)\n", i)
			}
		}
		tree["README.md"] = &fstest.MapFile{Data: []byte(readme)}
		return tree
	}
	review := compare(t, library("kit/skills"), library("kit/skills", "skills"))
	wantAll(t, review.Text(false), "30 copies added under `skills/`", "of skills under `kit/skills/`")
	if len(review.Fixed) > 0 {
		t.Errorf("got %+v", review.Fixed)
	}
}

func TestARewriteUnderANewNameMayBeAReplacement(t *testing.T) {
	const merges = "description: Merges every finished worktree into main and pushes the result."
	before := fstest.MapFS{}
	addSkill(before, "merge-worktrees", merges)
	for slugs, want := range map[string]bool{"merge-branches": true, "land": false, "merge-branches merge-stacks": false} {
		after := fstest.MapFS{}
		for slug := range strings.FieldsSeq(slugs) {
			addSkill(after, slug, strings.Replace(merges, "worktree", "branch", 1))
		}
		page := compare(t, before, after).Text(false)
		if strings.Contains(page, "may replace `merge-worktrees`") != want || strings.Contains(page, "may be replaced by `merge-branches`") != want {
			t.Errorf("%s: got\n%s", slugs, page)
		}
	}
	unlike := fstest.MapFS{}
	addSkill(unlike, "merge-letters", "description: Fills a letter from each row of a sheet.")
	if page := compare(t, before, unlike).Text(false); strings.Contains(page, "replace") {
		t.Errorf("got\n%s", page)
	}
}

func TestARepeatedEditIsCounted(t *testing.T) {
	wantAll(t, compare(t, shipWith("Ask Ann first.\n\nThank Ann last.\n"), shipWith("Ask Bob first.\n\nThank Bob last.\n")).Text(false), "`Ask Bob first.` (2 times)")
}

func TestSectionsAboveAnUnpairedFenceAreNamed(t *testing.T) {
	with := func(word string) fstest.MapFS {
		return shipWith("## First\n\nTell " + word + ".\n\n## Then\n\n```bash\nls\n\n## Last\n\nAsk " + word + ".\n")
	}
	wantAll(t, compare(t, with("Ann"), with("Bob")).Text(false), "edits §`First`", "also edits the text from line 11 on")
}

func TestOneKeyRemovedFromManySkillsIsOneRow(t *testing.T) {
	before := five(func(i int) (string, string, string) {
		return "skills", fmt.Sprintf("argument-hint: up to %d\n", i), "Count."
	})
	after := five(func(int) (string, string, string) { return "skills", "", "Count." })
	wantAll(t, compare(t, before, after).Text(false), "5 skills: the same edit in each", "are those of `apples`")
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

func TestANewSkillSaysWhoMayInvokeIt(t *testing.T) {
	const noModel, noUser = "\ndisable-model-invocation: true", "\nuser-invocable: false"
	for front, want := range map[string]string{noModel: "only the user can", noUser: "only the model can", noModel + noUser: "neither the user nor the model can"} {
		after := fstest.MapFS{}
		addSkill(after, "ship", "description: Ships."+front)
		wantAll(t, compare(t, fstest.MapFS{}, after).Text(false), want)
	}
}

func TestANewCopyIsComparedWithTheCopyMostLikeIt(t *testing.T) {
	const body = "Build it.\nSign it.\nSend it.\n"
	drifted := shipWith(body + "Erase it.\n")["skills/ship/SKILL.md"]
	before, after := shipWith(body), shipWith(body)
	before[".codex/skills/ship/SKILL.md"], after[".codex/skills/ship/SKILL.md"], after[".claude/skills/ship/SKILL.md"] = drifted, drifted, drifted
	wantAll(t, compare(t, before, after).Text(false), "mirrors `.codex/skills/ship`\n")
}

func TestFilesThatGoToAnotherSkillAreNotNew(t *testing.T) {
	const page = "Coil the rope.\nStow the oars.\nDry the sail.\n"
	before := shipWith("Ship.\n")
	addSkill(before, "boat", "description: Rows.")
	for name, text := range map[string]string{"same.md": page, "edited.md": page, "unlike.md": page, "LICENSE": page} {
		before["skills/boat/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	after := shipWith("Ship.\n", "a/same.md", page, "edited.md", page+"Rest.\n", "unlike.md", "Other words.\n", "LICENSE", page)
	wantAll(t, compare(t, before, after).Text(false), "gives `edited.md` and `same.md` to `ship`", "adds `LICENSE` (+3) and `unlike.md` (+1)\n",
		"takes `a/same.md` and `edited.md` from `boat`, and of those edits `edited.md` (+1)\n")
}

func TestEachSideOfAQuoteKeepsItsSpaces(t *testing.T) {
	wantAll(t, compare(t, shipWith("Pack the tea and the jam.\n"), shipWith("Pack the tea, the jam.\n")).Text(false), "`the tea and the jam` → `the tea, the jam`")
}

func TestOneEditInSeveralSectionsIsToldOnce(t *testing.T) {
	with := func(place, other string) fstest.MapFS {
		return shipWith("## A\n\nBuild for " + place + ".\n\n## B\n\nTest on " + other + ".\n\n## C\n\nSend to " + place + ".\n")
	}
	wantAll(t, compare(t, with("staging-hosts", "staging-hosts"), with("production-hosts", "borrowed-hosts")).Text(false),
		"edits §`A` (+1 −1) and §`C` (+1 −1) alike: `staging-hosts` → `production-hosts`\n", "edits §`B` (+1 −1): ")
}
