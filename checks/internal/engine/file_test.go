package engine

import (
	"fmt"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// todoChecker runs a rule about Markdown files, and counts the files that the rule reads.
type todoChecker struct {
	config config.File
	cache  cache.Cache
	reads  chan string
}

func (c *todoChecker) check(t *testing.T, files map[string]string, before *Result) *Result {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	c.reads = make(chan string, len(files))
	rule := &Rule{
		ID: "todo", Group: "files", Severity: finding.Warning, Reads: OneFile,
		Files: func(name string) bool { return path.Ext(name) == ".md" },
		CheckFile: func(p *Pass, doc *document.Document) {
			c.reads <- doc.Path
			if at := strings.Index(doc.Text, "TODO"); at >= 0 {
				p.ReportFile(Draft{In: doc, At: document.Span{Start: at, End: at + len("TODO")}, Message: lang.Raw("unfinished")})
			}
		},
	}
	run := &Run{Context: t.Context(), Files: tree, Config: &c.config, Rules: RuleSet{rule}, Cache: &c.cache}
	result, err := run.Check(skill.Options{}, before)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func positions(findings []finding.Finding) string {
	var list []string
	for _, f := range findings {
		list = append(list, fmt.Sprintf("%s:%d:%d-%d[%s]", f.Path, f.Line, f.Column, f.EndColumn, f.Skill))
	}
	return strings.Join(list, " ")
}

func TestAFileOfNoSkill(t *testing.T) {
	settings, err := config.Parse("test", []byte("overrides: [{paths: drafts, rules: {todo: off}}]"), func(string) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	c := &todoChecker{config: *settings}
	before := c.check(t, map[string]string{
		"skills/a/SKILL.md": "# A\n", "skills/a/notes.md": "TODO\n", "drafts/x.md": "TODO\n",
		"README.md": "说明 TODO\n", "old/guide.md": "a TODO\n", "done.md": "TODO\n", "hushed.md": "TODO\n",
	}, nil)
	if got, want := positions(before.Findings), "README.md:1:4-8[] done.md:1:1-5[] hushed.md:1:1-5[] old/guide.md:1:3-7[] skills/a/notes.md:1:1-5[a]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	after := c.check(t, map[string]string{
		"skills/a/SKILL.md": "# A\n", "skills/a/notes.md": "TODO\n", "drafts/x.md": "TODO\n",
		"README.md": "\n\n说明 TODO\n", "new/guide.md": "a TODO\n", "done.md": "Done\n", "added.md": "TODO\n",
		"hushed.md": "TODO\n\n<!-- skillsteward-ignore todo: it is a heading -->\n",
	}, before)
	introduced, fixed, existing := after.SinceBefore()
	got := fmt.Sprint(positions(introduced), "; ", positions(fixed), "; ", existing, "; ", positions(after.NewlySilenced()), "; ", after.AddedSuppressions())
	if want := "added.md:1:1-5[]; done.md:1:1-5[]; 3; hushed.md:1:1-5[]; [{ hushed.md 3 todo it is a heading}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheCacheGoesByContent(t *testing.T) {
	c := &todoChecker{}
	for i, step := range []struct {
		edited string
		reads  int
	}{{"one", 2}, {"one", 0}, {"two", 1}, {"three", 1}, {"one", 1}} {
		result := c.check(t, map[string]string{"same.md": "TODO", "edited.md": step.edited}, nil)
		if got := positions(result.Findings); len(c.reads) != step.reads || got != "same.md:1:1-5[]" {
			t.Errorf("run %d read %d files and found %s; want %d files", i, len(c.reads), got, step.reads)
		}
	}
}
