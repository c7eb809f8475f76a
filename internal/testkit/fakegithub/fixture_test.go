package fakegithub

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-github/v60/github"
)

const (
	owner     = "acme"
	repoName  = "skills"
	skillPath = "skills/deploy/SKILL.md"
)

// fixture is a repository with an open pull request that edits lines 5 and 25 of a
// 30-line file, so its hunks are lines 2 to 8 and 22 to 28.
type fixture struct {
	server *Server
	repo   *Repo
	pull   *Pull
	client *github.Client
}

func newFixture(t testing.TB) fixture {
	t.Helper()
	server := New(t)
	repo := server.CreateRepo(owner + "/" + repoName)
	var lines strings.Builder
	for n := 1; n <= 30; n++ {
		fmt.Fprintf(&lines, "line %d\n", n)
	}
	repo.Commit(DefaultBranch, "Start", Write(skillPath, lines.String()))
	edited := strings.NewReplacer("line 5\n", "five\n", "line 25\n", "twenty-five\n").Replace(lines.String())
	f := fixture{server: server, repo: repo, pull: repo.OpenPull(Write(skillPath, edited))}
	f.client = f.clientFor(server.ActionsToken())
	return f
}

func (f fixture) clientFor(token string) *github.Client {
	// Without keep-alives the transport never resends a request by itself.
	client := github.NewClient(&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).WithAuthToken(token)
	client.BaseURL = &url.URL{Scheme: "http", Host: strings.TrimPrefix(f.server.URL, "http://"), Path: "/"}
	return client
}

// status returns the HTTP status of a go-github call, or 0 if it had no reply.
func status[T any](_ T, response *github.Response, _ error) int {
	if response == nil {
		return 0
	}
	return response.StatusCode
}

// result returns the value of a go-github call that must succeed.
func result[T any](value T, _ *github.Response, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}
