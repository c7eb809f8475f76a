package fakegithub

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-github/v60/github"
)

func TestPagination(t *testing.T) {
	f := newFixture(t)
	for n := range 130 {
		f.pull.AddComment(Person("ada"), fmt.Sprint(n))
	}
	f.client.BaseURL.Path = "/api/v3/"
	var pages []string
	for options := (github.ListOptions{PerPage: 500, Page: 1}); options.Page != 0; {
		comments, response, err := f.client.Issues.ListComments(t.Context(), owner, repoName, 1, &github.IssueListCommentsOptions{ListOptions: options})
		f.server.must(err)
		pages = append(pages, fmt.Sprintf("%d from %s", len(comments), comments[0].GetBody()))
		options.Page = response.NextPage
	}
	equal(t, "pages", strings.Join(pages, ", "), "100 from 0, 30 from 100")
	last := f.server.Requests()[1]
	equal(t, "logged request", fmt.Sprintf("%s %s %d", last.Operation, last.Path, last.Status),
		"issues/list-comments /repos/acme/skills/issues/1/comments 200")
}

func TestTokens(t *testing.T) {
	f := newFixture(t)
	fork := f.clientFor(f.server.ForkToken())
	person := f.clientFor(f.server.Token(Person("ada"), AllPermissions(WriteAccess)))

	equal(t, "unknown token", status(f.clientFor("wrong").Repositories.Get(t.Context(), owner, repoName)), http.StatusUnauthorized)
	equal(t, "read from a fork", status(fork.PullRequests.Get(t.Context(), owner, repoName, 1)), http.StatusOK)
	_, _, err := fork.Issues.CreateComment(t.Context(), owner, repoName, 1, &github.IssueComment{Body: new("hello")})
	if err == nil || !strings.Contains(err.Error(), "403 Resource not accessible by integration") {
		t.Errorf("write from a fork: %v", err)
	}
	equal(t, "check run by a person", status(person.Checks.CreateCheckRun(t.Context(), owner, repoName, f.checkRun(0))), http.StatusForbidden)
	equal(t, "/user as a person", result(person.Users.Get(t.Context(), "")).GetLogin(), "ada")
	equal(t, "/user as a bot", status(f.client.Users.Get(t.Context(), "")), http.StatusForbidden)

	request, err := f.client.NewRequest(http.MethodPost, "graphql", map[string]string{"query": "query { viewer { login } }"})
	f.server.must(err)
	var reply strings.Builder
	_, err = f.client.Do(t.Context(), request, &reply)
	f.server.must(err)
	equal(t, "viewer", reply.String(), `{"data":{"viewer":{"login":"github-actions[bot]"}}}`)
}

func TestFaults(t *testing.T) {
	f := newFixture(t)
	tests := []struct {
		name           string
		fault          Fault
		status, writes int
	}{
		{"none", Fault{}, http.StatusCreated, 1},
		{"502 before", Status(http.StatusBadGateway), http.StatusBadGateway, 0},
		{"502 after", Status(http.StatusBadGateway).AfterWrite(), http.StatusBadGateway, 1},
		{"429", TooManyRequests(time.Second), http.StatusTooManyRequests, 0},
		{"drop before", Drop(), 0, 0},
		{"drop after", Drop().AfterWrite(), 0, 1},
	}
	for _, tt := range tests {
		f.server.Intercept(func(Request) Fault { return tt.fault })
		before := len(f.pull.Comments())
		equal(t, tt.name+": status", status(f.client.Issues.CreateComment(t.Context(), owner, repoName, 1, &github.IssueComment{Body: new("hello")})), tt.status)
		equal(t, tt.name+": writes", len(f.pull.Comments())-before, tt.writes)
	}

	// A client that has met a rate limit refuses further calls, so each needs its own.
	get := func(ctx context.Context, fault Fault) error {
		f.server.Intercept(func(Request) Fault { return fault })
		_, _, err := f.clientFor(f.server.ForkToken()).Repositories.Get(ctx, owner, repoName)
		return err
	}
	err := get(t.Context(), SecondaryLimit(time.Minute))
	if limit, found := errors.AsType[*github.AbuseRateLimitError](err); !found || limit.GetRetryAfter() != time.Minute {
		t.Errorf("secondary limit: %v", err)
	}
	reset := time.Unix(2e9, 0)
	err = get(t.Context(), PrimaryLimit(reset))
	if limit, found := errors.AsType[*github.RateLimitError](err); !found || !limit.Rate.Reset.Time.Equal(reset) {
		t.Errorf("primary limit: %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if err := get(ctx, Hang()); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("hang: %v", err)
	}
}

// complaints is a test that records its errors instead of failing.
type complaints struct {
	testing.TB
	messages chan string
}

func (c complaints) Error(args ...any)                 { c.messages <- fmt.Sprint(args...) }
func (c complaints) Errorf(format string, args ...any) { c.messages <- fmt.Sprintf(format, args...) }

func TestBadRequestsFailTheTest(t *testing.T) {
	recorder := complaints{t, make(chan string, 10)}
	f := newFixture(recorder)
	expect := func(t *testing.T, want string) {
		t.Helper()
		select {
		case got := <-recorder.messages:
			if !strings.Contains(got, want) {
				t.Errorf("the test failed with %q, want %q", got, want)
			}
		default:
			t.Errorf("the test did not fail with %q", want)
		}
	}

	t.Run("unknown route", func(t *testing.T) {
		equal(t, "status", status(f.client.Repositories.ListTags(t.Context(), owner, repoName, nil)), http.StatusNotImplemented)
		expect(t, "unknown route GET /repos/acme/skills/tags")
	})
	t.Run("schema violation", func(t *testing.T) {
		if os.Getenv(specVariable) == "" {
			t.Skip(specVariable + " is not set")
		}
		equal(t, "status", status(f.client.Checks.CreateCheckRun(t.Context(), owner, repoName, f.checkRun(51))), http.StatusUnprocessableEntity)
		expect(t, "/output/annotations: maximum number of items is 50")
	})
}
