package app_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

func TestHouseRulesInAPartialClone(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.repo.AddHouseRules(2)
	r := w.serve()
	pull := w.repo.OpenPull(fakegithub.SkillDescribed("plan-meals", "Chooses recipes."))
	w.deliver(w.app.PullEvent(pull, "opened"), http.StatusAccepted)
	r.settle()
	runs := pull.CheckRuns()
	if len(runs) != 1 || runs[0].Conclusion != "failure" || !strings.Contains(runs[0].Summary, "`license` is missing") || strings.Contains(runs[0].Summary, "house-prompts") {
		t.Errorf("want one check that fails for the new skill alone, got %+v", runs)
	}
}
