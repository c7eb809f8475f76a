package engine

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

func TestNoFixIsOfferedThroughALinkedFolder(t *testing.T) {
	tree := fstest.MapFS{
		"skills/a/SKILL.md": {Data: []byte("---\nname: a\ndescription: Reads notes.\n---\n")},
		"skills/a/notes":    {Data: []byte("../../shared"), Mode: fs.ModeSymlink},
		"shared/page.md":    {Data: []byte("word\n")},
	}
	for name, fixes := range map[string]int{"skills/a/notes/page.md": 0, "shared/page.md": 1} {
		rule := &Rule{
			ID: "stop", Group: "files", Severity: finding.Warning, Reads: Library,
			CheckSkill: func(p *Pass, s *skill.Skill) {
				doc := document.ParseText(name, tree["shared/page.md"].Data)
				p.Report(s, Draft{In: doc, At: doc.LineSpan(1), Message: lang.Raw("no full stop"), Fix: &skill.Edit{Line: 1, Remove: 1, Insert: []string{"word."}}})
			},
		}
		run := &Run{Context: t.Context(), Files: tree, Config: &config.File{}, Rules: RuleSet{rule}, Cache: &cache.Cache{}}
		result, err := run.Check(skill.Options{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Findings) != 1 || len(result.Findings[0].Fix) != fixes {
			t.Errorf("%s: got %+v, want one finding with %d fixes", name, result.Findings, fixes)
		}
	}
}
