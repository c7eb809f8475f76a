package bot_test

import (
	"bytes"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
	"github.com/skillsteward/skillsteward/report"
)

// packs counts the requests for git objects since an earlier one.
func packs(github *fakegithub.Server, since int) (count int) {
	for _, r := range github.GitRequests()[since:] {
		if bytes.Contains(r.Body, []byte("command=fetch")) {
			count++
		}
	}
	return count
}

func TestARepositoryWithoutSkillsHearsNothing(t *testing.T) {
	t.Parallel()
	github := fakegithub.New(t)
	repo, b := github.CreateRepo("acme/skills"), newBot(github)
	b.QuietWithoutSkills = true
	repo.Commit("main", "Start", fakegithub.Write("a.txt", "1\n2\n3\n"), fakegithub.Write(".skillsteward.yml", "locale: en\n"))
	pull := repo.OpenPull(fakegithub.Write("a.txt", "0\n2\n3\n"))
	repo.Commit("main", "Move on", fakegithub.Write("a.txt", "1\n2\n4\n"))

	result := review(t, b, pull)
	if !result.Quiet || result.Review.Verdict != report.Pass || len(pull.Comments())+len(repo.CheckRuns()) > 0 || packs(github, 0) != 1 || len(github.Requests()) > 2 {
		t.Errorf("got %+v after %d fetches and %d requests", result, packs(github, 0), len(github.Requests()))
	}

	pull.Push(fakegithub.Write(skillPath, "---\nname: [\n---\n"))
	review(t, b, pull)
	complaint := pull.Comments()[0].Body
	pull.Push(fakegithub.Delete(skillPath))
	review(t, b, pull)
	if runs := repo.CheckRuns(); len(runs) != 2 || runs[0].Conclusion != "failure" || pull.Comments()[0].Body == complaint {
		t.Errorf("a skill that came and went left %+v and %+v", runs, pull.Comments())
	}
}

func TestAKeptFolderSparesTheBlobFetches(t *testing.T) {
	c := newCalendar(t)
	c.bot.GitDir = t.TempDir()
	pull := c.repo.OpenPull(greeting("Wave."))
	review(t, c.bot, pull)
	cold, earlier := packs(c.github, 0), len(c.github.GitRequests())
	review(t, c.bot, pull)
	if warm := packs(c.github, earlier); warm > 1 || cold <= warm {
		t.Errorf("fetched %d times cold and %d warm", cold, warm)
	}
}
