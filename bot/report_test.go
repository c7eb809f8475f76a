package bot_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/bot"
	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

const dashboardMarker = "<!-- skillsteward:dashboard -->"

func greeting(body string) fakegithub.Change {
	return fakegithub.Write(skillPath, "---\nname: greet\ndescription: Welcome a new contributor.\n---\n\n"+body+"\n")
}

// calendar is a library with one sound skill, on a clock that the test moves.
type calendar struct {
	*testing.T
	github *fakegithub.Server
	repo   *fakegithub.Repo
	bot    *bot.Bot
	days   atomic.Int64
}

func newCalendar(t *testing.T) *calendar {
	t.Helper()
	t.Parallel()
	c := &calendar{T: t, github: fakegithub.New(t)}
	c.github.SetClock(c.now)
	c.repo, c.bot = c.github.CreateRepo("acme/skills"), newBot(c.github)
	c.repo.Commit("main", "Start", greeting("Say hello."))
	return c
}

func (c *calendar) now() time.Time {
	return time.Date(2026, 3, 2+int(c.days.Load()), 9, 0, 0, 0, time.UTC)
}

// nextWeek reports a week later, and requires that only the outcomes that write did so.
func (c *calendar) nextWeek(want bot.IssueOutcome) *bot.ReportResult {
	c.Helper()
	c.days.Add(7)
	earlier := len(c.github.Requests())
	result, err := c.bot.Report(c.Context(), bot.Dashboard{Repository: "acme/skills", Now: c.now()})
	if err != nil || result.Outcome != want {
		c.Fatalf("got %+v and %v, want the issue %s", result, err, want)
	}
	for _, r := range c.github.Requests()[earlier:] {
		if r.Method != http.MethodGet && (want == bot.IssueUnchanged || want == bot.IssueClosed) {
			c.Errorf("wrote %s to an issue that is %s", r.Operation, want)
		}
	}
	return result
}

func (c *calendar) fail(issue *fakegithub.Issue, reason string, logins ...string) {
	for _, login := range logins {
		issue.AddComment(fakegithub.Person(login), "/skillsteward feedback greet fail "+reason)
	}
}

func (c *calendar) want(text string, parts ...string) {
	c.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			c.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// failOnce spoils the next request for an operation.
func (c *calendar) failOnce(operation string, fault fakegithub.Fault) {
	c.github.Intercept(fakegithub.Once(operation, fault))
}

func TestWeeksOfADashboard(t *testing.T) {
	c := newCalendar(t)
	c.nextWeek(bot.IssueCreated)
	issue := c.repo.Issues()[0]

	c.fail(issue, "wrong language", "user-a", "user-a")
	issue.AddComment(fakegithub.AppBot("other"), "/skillsteward feedback greet fail echo")
	if items := c.nextWeek(bot.IssueUpdated).Attention.Items; len(items) != 0 {
		t.Errorf("one account and a bot made a skill fail: %+v", items)
	}

	for range 100 {
		issue.AddComment(fakegithub.Person("user-c"), "Thanks.")
	}
	c.fail(issue, "greets twice", "user-b")
	c.nextWeek(bot.IssueUpdated)
	c.want(issue.Body(), "New since the last report:** `greet` (failing)", "greets twice")
	t.Log(issue.Body())

	fix := c.repo.OpenPull(greeting("Say hello once, in their language."))
	review(t, c.bot, fix)
	c.want(fix.Comments()[0].Body, "greets twice", "wrong language")
	fix.Merge()
	c.nextWeek(bot.IssueUpdated)
	c.want(issue.Body(), "Resolved since the last report:** `greet` (failing)")

	c.repo.Commit("main", "Unrelated", fakegithub.Write("README.md", "# Skills\n"))
	c.nextWeek(bot.IssueUnchanged)

	issue.Close()
	c.fail(issue, "too formal", "user-a", "user-b")
	c.want(c.nextWeek(bot.IssueClosed).Summary, "too formal")
	issue.Reopen()
	c.nextWeek(bot.IssueUpdated)
	if len(c.repo.Issues()) != 1 {
		t.Errorf("got %d issues", len(c.repo.Issues()))
	}
}

func TestTheDashboardIsFoundCheaplyWhateverPeopleDoToIt(t *testing.T) {
	c := newCalendar(t)
	c.repo.OpenIssue(fakegithub.Person("stranger"), "Skills that need attention", dashboardMarker)
	c.failOnce("issues/create", fakegithub.Drop().AfterWrite())
	if result := c.nextWeek(bot.IssueCreated); len(c.repo.Issues()) != 2 || result.Issue != 2 {
		t.Fatalf("got %d issues and %+v", len(c.repo.Issues()), result)
	}
	for i := range 3000 {
		c.repo.OpenIssue(fakegithub.Person("user-a"), fmt.Sprint("Question ", i), "")
	}
	issue := c.repo.Issues()[1]
	issue.Retitle("Ours")
	issue.ClearLabels()
	issue.Close()
	earlier := len(c.github.Requests())
	c.nextWeek(bot.IssueClosed)
	if requests := len(c.github.Requests()) - earlier; requests > 4 {
		t.Errorf("made %d requests", requests)
	}

	issue.Reopen()
	duplicate := c.repo.OpenIssue(issue.Author, "Twin", dashboardMarker)
	c.fail(issue, "rude", "user-a")
	c.nextWeek(bot.IssueUpdated)
	if issue.Title() != "Ours" || len(issue.Labels()) > 0 || duplicate.State() != "closed" {
		t.Errorf("got %q with %q, and a twin that is %s", issue.Title(), issue.Labels(), duplicate.State())
	}
	duplicate.AddLabels("skillsteward")
	c.nextWeek(bot.IssueUnchanged)
}

func TestAFailureToReadLeavesTheDashboardAlone(t *testing.T) {
	c := newCalendar(t)
	c.nextWeek(bot.IssueCreated)
	issue := c.repo.Issues()[0]
	c.fail(issue, "rude", "user-a", "user-b")
	c.nextWeek(bot.IssueUpdated)
	body := issue.Body()
	for _, operation := range []string{"repos/get", "issues/list-for-repo", "issues/list-comments", "git/upload-pack"} {
		hook := fakegithub.On(operation, fakegithub.Status(http.StatusBadGateway))
		c.github.Intercept(hook)
		c.github.InterceptGit(hook)
		if again, _ := c.nextWeek(bot.NoIssue).Retry(); !again || issue.Body() != body || len(c.repo.Issues()) != 1 {
			t.Errorf("without %s: retry is %t, and the issue says:\n%s", operation, again, issue.Body())
		}
	}
}

func TestAnAppReportsOnlyWhereItIsAsked(t *testing.T) {
	c := newCalendar(t)
	for _, want := range []bot.IssueOutcome{bot.NoIssue, bot.IssueCreated} {
		result, err := c.bot.Report(t.Context(), bot.Dashboard{Repository: "acme/skills", OnlyIfScheduled: true})
		if err != nil || result.Cause != nil || result.Outcome != want || want == bot.NoIssue && len(c.github.Requests()) != 1 {
			t.Fatalf("got %+v and %v after %d requests, want %s", result, err, len(c.github.Requests()), want)
		}
		c.repo.Commit("main", "Ask", fakegithub.Write(".skillsteward.yml", "attention: true\n"), fakegithub.Write("week", string(want)))
	}
}

func TestOnlyWriteAccessLetsOneAccountMakeASkillFail(t *testing.T) {
	c := newCalendar(t)
	c.nextWeek(bot.IssueCreated)
	issue := c.repo.Issues()[0]
	c.repo.SetRole(fakegithub.Person("user-a"), "triage")
	c.fail(issue, "slow", "user-a")
	c.days.Add(1)
	c.fail(issue, "slow", "user-a")
	if items := c.nextWeek(bot.IssueUpdated).Attention.Items; len(items) != 0 {
		t.Errorf("got %+v", items)
	}
	c.repo.SetRole(fakegithub.Person("user-a"), "write")
	c.nextWeek(bot.IssueUpdated)
	c.want(issue.Body(), "`greet` (failing)")
}
