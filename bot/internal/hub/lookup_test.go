package hub_test

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

// The tests of package bot cover retries, limits and redirects.

func TestLookUpsForCommands(t *testing.T) {
	github := fakegithub.New(t)
	repo := github.CreateRepo("acme/skills")
	repo.Commit("main", "Start", fakegithub.Write("README.md", "# Skills\n"))
	token := github.Token(fakegithub.AppBot("steward"), fakegithub.AllPermissions(fakegithub.WriteAccess))
	api, err := hub.Access{
		APIURL: github.URL, RetryPolicy: hub.RetryPolicy{MaxWait: time.Millisecond},
		Token: func(context.Context) (string, error) { return token, nil },
	}.Connect("acme/skills")
	if err != nil {
		t.Fatal(err)
	}

	repo.OpenPull(fakegithub.Write("a.txt", "Bow."))
	pull := repo.OpenPullWith(fakegithub.PullOptions{Fork: true}, fakegithub.Write("a.txt", "Wave."))
	if found, err := api.PullsAt(t.Context(), pull.HeadSHA()); err != nil || !slices.Equal(found, []int{pull.Number}) {
		t.Errorf("got %v, %v", found, err)
	}
	pull.Close()
	if now, err := api.Pull(t.Context(), pull.Number); err != nil || now.IsOpen() || now.User.Login != "contributor" || now.Base.Ref != "main" {
		t.Errorf("got %+v, %v", now, err)
	}
	for role, want := range map[string]bool{"triage": false, "maintain": true, "admin": true} {
		repo.SetRole(fakegithub.Person(role), role)
		if got, err := api.CanWrite(t.Context(), role); got != want || err != nil {
			t.Errorf("%s: got %t, %v", role, got, err)
		}
	}

	id := pull.AddComment(pull.Author, "/skillsteward review").ID
	var requests atomic.Int32
	github.Intercept(func(fakegithub.Request) (fault fakegithub.Fault) {
		if requests.Add(1) == 1 {
			return fakegithub.Drop().AfterWrite()
		}
		return fault
	})
	if err := api.React(t.Context(), id, "eyes"); err != nil || len(repo.Reactions(id)) != 1 {
		t.Errorf("got %+v, %v", repo.Reactions(id), err)
	}
}
