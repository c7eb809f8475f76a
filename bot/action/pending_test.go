package action_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

func addSkill(slug, fields string) fakegithub.Change {
	return fakegithub.Write("skills/"+slug+"/SKILL.md", "---\nname: "+slug+"\ndescription: Does the work of "+slug+".\n"+fields+"---\n")
}

func (s *story) searches() (count int) {
	for _, request := range s.github.Requests() {
		if request.Operation == "pulls/list" {
			count++
		}
	}
	return count
}

func TestAMissingDependencyWaitsForAnotherPullRequest(t *testing.T) {
	s := newStory(t)
	// A branch from before a skill was deleted has that skill, but does not add it.
	s.repo.Commit("main", "Add", addSkill("page", ""))
	s.repo.OpenPull(addSkill("unrelated", ""))
	s.repo.Commit("main", "Delete", fakegithub.Delete("skills/page"))
	adds := s.repo.OpenPull(addSkill("page", ""))

	s.run(s.repo.OpenPull(editDeploy("one region", "one zone"))).want(0, nil)
	if s.searches() != 0 {
		t.Error("pull requests were listed though nothing was missing")
	}

	pull := s.repo.OpenPull(editDeploy("fetch-logs", "page, nowhere"))
	s.run(pull).want(1, variables{"errors": "2"})
	annotations := lastRun(t, pull, "failure").Annotations
	wantText(t, annotations[0].Message, fmt.Sprintf("waits for #%d", adds.Number))
	if strings.Contains(annotations[1].Message, "waits") || s.searches() != 1 {
		t.Errorf("after %d searches the other finding is %q", s.searches(), annotations[1].Message)
	}

	s.failing("pulls/list", fakegithub.Status(http.StatusNotFound))
	failed := s.run(pull)
	failed.want(1, variables{"verdict": "fail", "errors": "2"})
	wantText(t, failed.summary, "could not be searched")
}

func TestPinsFetchHistoryInBatches(t *testing.T) {
	s := newStory(t)
	first := s.repo.Commit("main", "Add", addSkill("page", "version: 1.0.0\n"))
	// More commits than a review fetches at first.
	for i := range 34 {
		s.repo.Commit("main", "Raise", addSkill("page", fmt.Sprintf("version: 2.%d.0\n", i)))
	}
	s.repo.Commit("main", "Move", fakegithub.Move("skills/page", "skills/ops/page"))
	gitRequests := func(pull *fakegithub.Pull, exit int) int {
		earlier := len(s.github.GitRequests())
		s.run(pull).want(exit, nil)
		return len(s.github.GitRequests()) - earlier
	}
	plain := gitRequests(s.repo.OpenPull(editDeploy("fetch-logs", "page")), 0)
	if current := gitRequests(s.repo.OpenPull(editDeploy("fetch-logs", "page@2.33.0")), 0); current != plain {
		t.Errorf("a current pin took %d git requests, and no pin %d", current, plain)
	}
	pull := s.repo.OpenPull(editDeploy("fetch-logs", "page@1.0.0, page@7.0.0"))
	if old := gitRequests(pull, 1); old > plain+12 {
		t.Errorf("old pins took %d git requests, and no pin %d", old, plain)
	}
	annotations := lastRun(t, pull, "failure").Annotations
	wantText(t, annotations[0].Message, "page@7.0.0", "never existed")
	wantText(t, annotations[1].Message, "older version", first[:7])
}
