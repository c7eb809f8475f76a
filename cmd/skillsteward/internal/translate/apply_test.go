package translate

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/staged"
)

func TestStageSaysWhatTheBotWouldNotApprove(t *testing.T) {
	const entry, top = "skills/notes/SKILL.md", "---\nname: notes\ndescription: Drafts release notes.\n"
	for name, c := range map[string]struct {
		front                string
		refused, needsPerson int
	}{
		"CRLF":            {front: strings.ReplaceAll(top, "\n", "\r\n")},
		"braces":          {front: top + "metadata: {a: b}\n"},
		"byte-order mark": {front: "\uFEFF" + top, needsPerson: 1},
		"past Hermes":     {front: top + "# " + strings.Repeat("a", 3990-len(top)-len("# \n---\n")) + "\n", refused: 1},
	} {
		t.Run(name, func(t *testing.T) {
			tree := fstest.MapFS{entry: {Data: []byte(c.front + "---\nWrite.\n")}}
			checker, err := staged.NewChecker(t.Context(), tree, &checks.Config{}, skill.Options{})
			if err != nil {
				t.Fatal(err)
			}
			plan, err := Stage(t.Context(), tree, checker, &Sheet{Translations: []Entry{{Path: entry, Key: "description_zh", Source: "Drafts release notes.", Value: "起草发布说明。"}}})
			if err != nil {
				t.Fatal(err)
			}
			if plan.Values != 1 || len(plan.Refusals) != c.refused || len(plan.NeedPerson) != c.needsPerson {
				t.Errorf("%d values, refused %v, and %v need a person", plan.Values, plan.Refusals, plan.NeedPerson)
			}
		})
	}
}
