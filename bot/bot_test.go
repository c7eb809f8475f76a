package bot_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/bot"
	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
	"github.com/skillsteward/skillsteward/report"
)

// Whole stories are told in package action. These tests cover what only another caller can set.

const skillPath = "skills/greet/SKILL.md"

// asApp opens a pull request that adds a broken skill, and returns a bot to review it.
func asApp(t *testing.T) (*bot.Bot, *fakegithub.Pull, *fakegithub.Server) {
	t.Helper()
	github := fakegithub.New(t)
	repo := github.CreateRepo("acme/skills")
	repo.Commit("main", "Start", fakegithub.Write("README.md", "# Skills\n"))
	return newBot(github), repo.OpenPull(fakegithub.Write(skillPath, "---\nname: [\n---\n")), github
}

func newBot(github *fakegithub.Server) *bot.Bot {
	app := fakegithub.AppBot("steward")
	token := github.Token(app, fakegithub.AllPermissions(fakegithub.WriteAccess))
	return &bot.Bot{
		ServerURL: github.URL,
		APIURL:    github.URL,
		Token:     func(context.Context) (string, error) { return token, nil },
		Login:     app.Login,
		MaxWait:   time.Millisecond,
	}
}

func review(t *testing.T, b *bot.Bot, pull *fakegithub.Pull) *bot.Result {
	t.Helper()
	result, err := b.Review(t.Context(), bot.PullRequest{
		Repository: "acme/skills", Number: pull.Number, BaseBranch: pull.BaseBranch, HeadSHA: pull.HeadSHA(),
	})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

type countingTransport struct{ requests atomic.Int32 }

func (c *countingTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	c.requests.Add(1)
	return http.DefaultTransport.RoundTrip(r)
}

func TestAnAppBringsItsOwnTransportIdentityAndFolder(t *testing.T) {
	t.Parallel()
	b, pull, github := asApp(t)
	var transport countingTransport
	b.Transport, b.GitDir = &transport, t.TempDir()

	first := review(t, b, pull)
	pull.Push(fakegithub.Write(skillPath, "---\nname: greet\ndescription: Welcome a new contributor.\n---\n\nSay hello.\n"))
	second := review(t, b, pull)

	if first.Review.Verdict != report.Fail || second.Review.Verdict != report.Pass {
		t.Errorf("got verdicts %s (%v) and %s (%v)", first.Review.Verdict, first.Cause, second.Review.Verdict, second.Cause)
	}
	if comments := pull.Comments(); len(comments) != 1 || comments[0].Edits != 1 {
		t.Errorf("got comments %+v, want one that was edited once", comments)
	}
	if got, want := int(transport.requests.Load()), len(github.Requests()); got != want {
		t.Errorf("the transport carried %d requests of %d", got, want)
	}
	if kept, err := os.ReadDir(b.GitDir); len(kept) == 0 {
		t.Errorf("the git folder was not kept: %v", err)
	}
}

func TestAFailedTokenSourceIsIncomplete(t *testing.T) {
	b, pull, _ := asApp(t)
	suspended := errors.New("the installation is suspended")
	b.Token = func(context.Context) (string, error) { return "", suspended }
	if result := review(t, b, pull); result.Review.Verdict != report.Unfinished || !errors.Is(result.Cause, suspended) {
		t.Errorf("got %s because of %v", result.Review.Verdict, result.Cause)
	}
}

func TestRedirectsNeitherLeakTheTokenNorFakeAWrite(t *testing.T) {
	t.Parallel()
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("another host received %s %s", r.Method, r.URL)
	}))
	defer other.Close()
	for want, redirect := range map[string]http.Handler{
		"another host": http.RedirectHandler(other.URL, http.StatusTemporaryRedirect),
		"renamed":      http.RedirectHandler("/repositories/1", http.StatusMovedPermanently),
	} {
		b, pull, _ := asApp(t)
		moved := httptest.NewServer(redirect)
		b.APIURL = moved.URL
		result := review(t, b, pull)
		moved.Close()
		if len(result.Unpublished) == 0 || !strings.Contains(result.Unpublished[0].Error(), want) || len(result.Unannotated) == 0 {
			t.Errorf("got %q and %d findings to annotate, want failures with %q and the findings", result.Unpublished, len(result.Unannotated), want)
		}
	}
}
