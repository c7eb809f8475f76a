package action_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

var scheduled = variables{"GITHUB_EVENT_NAME": "schedule"}

func TestTheScheduledReport(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(translate())
	line := `{"time": "` + time.Now().Format(time.DateOnly) + `", "skill": "fetch-logs", "kind": "fail", "reason": "times out"}` + "\r\n"
	s.repo.Commit("main", "Break", misspell(), fakegithub.Write(".skillsteward.yml", "usage: [team.jsonl]\n"), fakegithub.Write("team.jsonl", line))

	j := s.run(pull, scheduled, variables{"INPUT_ISSUE": "false"})
	j.want(0, variables{"attention": "1", "dashboard": "none", "issue": ""})
	wantNone(t, j.writes)

	j = s.run(pull, scheduled, variables{"INPUT_TOKEN": s.github.Token(fakegithub.Actions(), fakegithub.Permissions{Contents: fakegithub.ReadAccess})})
	j.want(0, variables{"dashboard": "none"})
	wantText(t, only(t, j.commands()), "::warning", "issues: write")
	wantText(t, j.summary, "fetch-log", "comments is left out")

	s.repo.Configure(fakegithub.Settings{IssuesDisabled: true})
	j = s.run(pull, scheduled)
	j.want(0, variables{"dashboard": "none"})
	wantNone(t, j.commands())
	wantText(t, j.summary, "fetch-log")

	s.repo.Configure(fakegithub.Settings{})
	file := filepath.Join(t.TempDir(), "more.jsonl")
	dispatched := variables{"GITHUB_EVENT_NAME": "workflow_dispatch", "INPUT_USAGE": file + "\r\n\r\n"}
	s.run(pull, dispatched).want(2, nil)
	check(t, os.WriteFile(file, []byte(line), 0o600))
	s.run(pull, dispatched).want(0, variables{"verdict": "pass", "attention": "2", "dashboard": "created", "issue": "2"})
	wantText(t, only(t, s.repo.Issues()).Body(), "times out", "fetch-log")

	s.repo.Commit("main", "Mistype", fakegithub.Write(".skillsteward.yml", "usag: []\n"))
	j = s.run(pull, scheduled)
	j.want(2, variables{"verdict": "incomplete"})
	wantNone(t, j.writes)
}

func TestAPersonalTokenKeepsOneDashboardToo(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(translate())
	personal := variables{"INPUT_TOKEN": s.github.Token(fakegithub.Person("maintainer"), fakegithub.AllPermissions(fakegithub.WriteAccess))}
	s.run(pull, scheduled, personal).want(0, variables{"dashboard": "created"})
	only(t, s.repo.Issues()).ClearLabels()
	s.run(pull, scheduled, personal).want(0, variables{"dashboard": "unchanged"})
}

func TestFeedbackFromTheCommandLineReachesTheReport(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(translate())
	home := t.TempDir()
	installed := filepath.Join(home, ".claude", "skills", "deploy")
	check(t, os.MkdirAll(installed, 0o700))
	check(t, os.WriteFile(filepath.Join(installed, "SKILL.md"), []byte(deploy), 0o600))
	feedback := func(user fakegithub.User, issues fakegithub.Access) job {
		return s.step(variables{
			"PATH": os.Getenv("PATH"), "HOME": home, "GITHUB_WORKSPACE": t.TempDir(), "GITHUB_SERVER_URL": s.github.URL,
			"GH_TOKEN": s.github.Token(user, fakegithub.Permissions{Issues: issues}),
		}, binary, "feedback", "deploy", "fail", "skips @everyone's region", "--repo", "acme/skills")
	}
	user := fakegithub.Person("user-a")

	decoy := s.repo.OpenIssue(fakegithub.Person("stranger"), "Skills that need attention", "<!-- skillsteward:dashboard -->")
	decoy.AddLabels("skillsteward")
	wantText(t, feedback(user, fakegithub.WriteAccess).log, "has no dashboard issue")
	s.run(pull, scheduled)
	issue := s.repo.Issues()[1]
	wantText(t, feedback(user, fakegithub.ReadAccess).log, "issues: write")

	s.failing("issues/create-comment", fakegithub.Drop().AfterWrite())
	j := feedback(user, fakegithub.WriteAccess)
	j.want(0, nil)
	wantText(t, j.log, only(t, issue.Comments()).URL)
	s.github.Intercept(nil)
	wantText(t, feedback(fakegithub.Actions(), fakegithub.WriteAccess).log, "does not count bots")
	issue.ClearLabels()
	feedback(fakegithub.Person("user-b"), fakegithub.WriteAccess).want(0, nil)
	wantNone(t, decoy.Comments())
	s.run(pull, scheduled).want(0, variables{"attention": "1", "dashboard": "updated"})

	issue.Close()
	j = feedback(user, fakegithub.WriteAccess)
	j.want(3, nil)
	wantText(t, j.log, "reopen")
}

func TestAReviewIsSilentAboutADashboardThatItMayNotRead(t *testing.T) {
	s := newStory(t)
	permissions := fakegithub.AllPermissions(fakegithub.WriteAccess)
	permissions.Issues = fakegithub.NoAccess
	j := s.run(s.repo.OpenPull(editDeploy("one region", "one zone")), variables{"INPUT_TOKEN": s.github.Token(fakegithub.Actions(), permissions)})
	j.want(0, nil)
	if strings.Contains(j.summary, "needs-attention") || len(j.commands()) > 0 {
		t.Errorf("got:\n%s\n%s", j.log, j.summary)
	}
}

func TestABusyReviewStaysWithinItsRequests(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(translate())
	pull.AddLabels("metadata-only")
	pull.Push(editDeploy("fetch-logs", "fetch-log", "description: Ship", "description: Use when: you ship"),
		fakegithub.Write("skills/fetch-logs/SKILL.md", strings.Replace(fetchLogs, "metadata:", "depends_on: gone\nmetadata:", 1)))
	s.run(pull)
	only(t, pull.Reviews())
	t.Log(len(s.github.Requests()))
	if requests := len(s.github.Requests()); requests > 15 {
		t.Errorf("made %d requests", requests)
	}
}
