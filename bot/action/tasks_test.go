package action_test

import (
	"net/http/httptest"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
	"github.com/skillsteward/skillsteward/internal/testkit/fakejudge"
)

func TestLostAndStolenTasks(t *testing.T) {
	s := newStory(t)
	s.repo.AddSavedTask()

	lost := s.repo.OpenPull(fakegithub.SkillDescribed("plan-meals", "Helps in the kitchen."))
	s.run(lost).want(0, variables{"verdict": "pass", "warnings": "1"})
	wantText(t, only(t, lost.Comments()).Body, "`plan a week of dinners` no longer reaches `plan-meals`", "a proxy for a model")

	stolen := s.repo.OpenPull(fakegithub.SkillDescribed("plan-week", "Plans a week of dinners, workouts or chores."))
	s.run(stolen).want(0, variables{"verdict": "pass", "warnings": "1"})
	wantText(t, only(t, stolen.Comments()).Body, "the new `plan-week` takes 1 task from `plan-meals`")

	judge := httptest.NewServer(fakejudge.Favouring("recipes", 0.9, 0.9))
	defer judge.Close()
	judged := variables{"SKILLSTEWARD_JUDGE_URL": judge.URL + "/v1", "SKILLSTEWARD_JUDGE_MODEL": "small", "LocalAppData": t.TempDir()}
	s.run(stolen, judged).want(0, variables{"warnings": "0"})
	wantText(t, s.run(lost, judged).summary, "no longer reaches", "according to the judge")
}
