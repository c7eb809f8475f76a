package action_test

import (
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

func TestHouseRulesInAPartialClone(t *testing.T) {
	const files = 60
	s := newStory(t)
	s.repo.AddHouseRules(files)

	// The pull request cannot relax its own review, and answers for no old breach.
	j := s.run(s.repo.OpenPull(
		fakegithub.SkillDescribed("plan-meals", "Chooses recipes."),
		fakegithub.Write("skill.schema.json", "{}"),
		fakegithub.Write("skills/plan-meals/assets/menu.csv", strings.Repeat("soup\n", 200)+"FIXME\n"),
		fakegithub.Write("prompts/new.txt", "FIXME\n"),
	))
	j.want(1, variables{"verdict": "fail", "errors": "2", "warnings": "3"})
	wantText(t, j.summary, "`license` is missing", "README.md", "menu.csv:201", "prompts/new.txt:1")
	if fetches := len(s.github.GitRequests()); fetches >= files {
		t.Errorf("%d git requests: files were fetched one by one", fetches)
	}
}
