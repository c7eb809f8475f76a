package app_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
	"github.com/skillsteward/skillsteward/internal/testkit/fakejudge"
)

func TestLostAndStolenTasks(t *testing.T) {
	t.Parallel()
	judge := httptest.NewServer(fakejudge.Saying("Let me think."))
	defer judge.Close()
	w := newWorld(t, "", "SKILLSTEWARD_JUDGE_URL="+judge.URL+"/v1", "SKILLSTEWARD_JUDGE_MODEL=small")
	w.repo.AddSavedTask()
	r := w.serve()
	for want, change := range map[string]fakegithub.Change{
		"`plan a week of dinners` no longer reaches `plan-meals`": fakegithub.SkillDescribed("plan-meals", "Helps in the kitchen."),
		"the new `plan-week` takes 1 task from `plan-meals`":      fakegithub.SkillDescribed("plan-week", "Plans a week of dinners, workouts or chores."),
	} {
		pull := w.repo.OpenPull(change)
		w.deliver(w.app.PullEvent(pull, "opened"), http.StatusAccepted)
		r.settle()
		got, runs := w.summaries(pull), pull.CheckRuns()
		if len(got) != 1 || !strings.Contains(got[0].Body, want) || !strings.Contains(got[0].Body, "without the judge") {
			t.Errorf("want one summary with %q and a note on the judge, got %+v", want, got)
		}
		if len(runs) != 1 || runs[0].Conclusion != "success" {
			t.Errorf("want one check that passes, got %+v", runs)
		}
	}
}
