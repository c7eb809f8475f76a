package fakegithub

import (
	"context"
	"crypto/x509"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/golang-jwt/jwt/v4"
	"github.com/google/go-github/v60/github"
)

// clientsOf authenticates with the real library, as the App and as an installation.
func (f fixture) clientsOf(t *testing.T, i *Installation) (asApp, asInstallation *github.Client) {
	t.Helper()
	transport, err := ghinstallation.NewAppsTransportKeyFromFile(http.DefaultTransport, i.app.ID, i.app.KeyFile)
	if err != nil {
		t.Fatal(err)
	}
	transport.BaseURL = f.server.URL
	asApp = github.NewClient(&http.Client{Transport: transport})
	asInstallation = github.NewClient(&http.Client{Transport: ghinstallation.NewFromAppsTransport(transport, i.ID)})
	asApp.BaseURL, asInstallation.BaseURL = f.client.BaseURL, f.client.BaseURL
	return asApp, asInstallation
}

func TestAppMustSignItsJWT(t *testing.T) {
	f := newFixture(t)
	app, other := f.server.CreateApp("steward"), f.server.CreateApp("other")
	key, err := jwt.ParseRSAPrivateKeyFromPEM([]byte(app.PrivateKey))
	f.server.must(err)
	in := func(minutes int64) int64 { return time.Now().Unix() + 60*minutes }
	get := func(method jwt.SigningMethod, key any, claims jwt.MapClaims) int {
		token, err := jwt.NewWithClaims(method, claims).SignedString(key)
		f.server.must(err)
		return status(f.clientFor(token).Apps.Get(t.Context(), ""))
	}
	good := jwt.MapClaims{"iss": app.ID, "iat": in(-1), "exp": in(9)}
	equal(t, "a good JWT", get(jwt.SigningMethodRS256, key, good), 200)
	equal(t, "HS256", get(jwt.SigningMethodHS256, x509.MarshalPKCS1PublicKey(&key.PublicKey), good), 401)
	equal(t, "a token", status(f.clientFor(app.Install(f.repo).Token()).Apps.Get(t.Context(), "")), 401)
	for name, claims := range map[string]jwt.MapClaims{
		"another App's id": {"iss": other.ID, "iat": in(-1), "exp": in(9)},
		"expired":          {"iss": app.ID, "iat": in(-5), "exp": in(-1)},
		"too long":         {"iss": app.ID, "iat": in(-1), "exp": in(11)},
		"not yet issued":   {"iss": app.ID, "iat": in(1), "exp": in(9)},
		"no iat":           {"iss": app.ID, "exp": in(9)},
	} {
		equal(t, name, get(jwt.SigningMethodRS256, key, claims), 401)
	}
}

func TestInstallationTokenReachesOnlyItsOwn(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	app, second := f.server.CreateApp("steward"), f.server.CreateRepo(owner+"/second")
	installation := app.Install(f.repo)
	asApp, client := f.clientsOf(t, installation)
	reach := func(token string, repo *Repo) [2]int {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, repo.URL+".git/info/refs?service=git-upload-pack", nil)
		f.server.must(err)
		request.SetBasicAuth("x-access-token", token)
		reply, err := http.DefaultClient.Do(request)
		f.server.must(err)
		f.server.must(reply.Body.Close())
		return [2]int{status(f.clientFor(token).Repositories.Get(ctx, owner, repo.Name)), reply.StatusCode}
	}
	token := installation.Token()
	equal(t, "its own", reach(token, f.repo), [2]int{200, 200})
	equal(t, "another", reach(token, second), [2]int{404, 404})
	installation.Add(second)
	equal(t, "once added", reach(token, second), [2]int{200, 200})
	equal(t, "repositories", result(client.Apps.ListRepos(ctx, nil)).GetTotalCount(), 2)
	equal(t, "installations", result(asApp.Apps.ListInstallations(ctx, nil))[0].GetID(), installation.ID)
	equal(t, "a repository's", result(asApp.Apps.FindRepositoryInstallation(ctx, owner, "second")).GetID(), installation.ID)
	narrow := result(asApp.Apps.CreateInstallationToken(ctx, installation.ID, &github.InstallationTokenOptions{Repositories: []string{repoName}}))
	equal(t, "narrowed", reach(narrow.GetToken(), second), [2]int{404, 404})
	installation.Suspend()
	equal(t, "suspended", reach(token, f.repo), [2]int{403, 404})
	installation.Unsuspend()
	app.SetTokenLifetime(0)
	equal(t, "expired", reach(installation.Token(), f.repo), [2]int{401, 401})
	installation.Uninstall()
	equal(t, "uninstalled", reach(token, f.repo), [2]int{401, 401})
	equal(t, "minting afterwards", status(asApp.Apps.CreateInstallationToken(ctx, installation.ID, nil)), 404)
}

func TestAppWritesAsItsBot(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	app := f.server.CreateApp("steward")
	installation := app.Install(f.repo)
	_, client := f.clientsOf(t, installation)

	run := result(client.Checks.CreateCheckRun(ctx, owner, repoName, github.CreateCheckRunOptions{Name: "check", HeadSHA: f.pull.HeadSHA()}))
	equal(t, "the run's App", run.GetApp().GetID(), app.ID)
	equal(t, "another App's update", status(f.client.Checks.UpdateCheckRun(ctx, owner, repoName, run.GetID(), github.UpdateCheckRunOptions{Name: "check"})), 403)
	comment := f.pull.AddComment(Person("reader"), "/skillsteward review")
	for _, want := range []int{201, 200} {
		equal(t, "reacting", status(client.Reactions.CreateIssueCommentReaction(ctx, owner, repoName, comment.ID, "eyes")), want)
	}
	equal(t, "who reacted", f.repo.Reactions(comment.ID)[0].User.Login, "steward[bot]")
	f.repo.SetRole(Person("Keeper"), "maintain")
	for login, want := range map[string]string{"keeper": "write", "reader": "read"} {
		equal(t, login, result(client.Repositories.GetPermissionLevel(ctx, owner, repoName, login)).GetPermission(), want)
	}
	equal(t, "the tip", result(client.Git.GetRef(ctx, owner, repoName, "heads/main")).GetObject().GetSHA(), f.repo.SHA("main"))
	equal(t, "tokens minted", installation.TokensMinted(), 1)
}

func TestRateLimitIsPerInstallation(t *testing.T) {
	f := newFixture(t)
	app := f.server.CreateApp("steward")
	limited, free := app.Install(f.repo), app.Install(f.server.CreateRepo("other/"+repoName))
	limited.SetRateLimit(2, time.Hour)
	get := func(i *Installation) [2]int {
		_, reply, _ := f.clientFor(i.Token()).Repositories.Get(t.Context(), i.account.Login, repoName)
		return [2]int{reply.StatusCode, reply.Rate.Remaining}
	}
	for _, want := range [][2]int{{200, 1}, {200, 0}, {403, 0}} {
		equal(t, "status and remainder", get(limited), want)
	}
	equal(t, "the other installation", get(free), [2]int{200, defaultQuota - 1})
	limited.ExhaustRateLimit(-time.Second)
	equal(t, "after the reset", get(limited), [2]int{200, 1})
}

func TestFailedDeliveriesAreRedelivered(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	app := f.server.CreateApp("steward")
	installation := app.Install(f.repo)
	asApp, _ := f.clientsOf(t, installation)
	f.repo.AddCheckRun(CheckRun{Name: "check", HeadSHA: f.pull.HeadSHA(), Creator: app.Bot})
	events := []Event{
		installation.CreatedEvent(), installation.Add(), app.PullEvent(f.pull, "opened"), app.MergeGroupEvent(f.pull),
		app.CommentEvent(f.pull.Issue, f.pull.AddComment(Person("reader"), "hello"), "created"),
		app.RerunEvent(f.repo, f.pull.CheckRuns()[0]), app.RerunAllEvent(f.repo, f.pull.HeadSHA()),
	}
	for _, event := range events {
		equal(t, "with nobody listening", app.Deliver(event).Status, 0)
	}

	received := make(chan string, len(events))
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		badSignature := github.ValidateSignature(r.Header.Get(github.SHA256SignatureHeader), body, []byte(app.WebhookSecret))
		parsed, badPayload := github.ParseWebHook(github.WebHookType(r), body)
		id := parsed.(interface{ GetInstallation() *github.Installation }).GetInstallation().GetID()
		received <- fmt.Sprintln(github.DeliveryID(r), id, badSignature, badPayload)
	}))
	defer receiver.Close()
	app.SetWebhookURL(receiver.URL)

	for options := (&github.ListCursorOptions{PerPage: 3}); ; {
		page, reply, err := asApp.Apps.ListHookDeliveries(ctx, options)
		f.server.must(err)
		for _, delivery := range page {
			equal(t, "redelivery", status(asApp.Apps.RedeliverHookDelivery(ctx, delivery.GetID())), 202)
			equal(t, "received", <-received, fmt.Sprintln(events[len(events)-1].ID, installation.ID, nil, nil))
			events = events[:len(events)-1]
		}
		if options.Cursor = reply.Cursor; reply.Cursor == "" {
			break
		}
	}
	equal(t, "events never listed", len(events), 0)
}

func TestLogForgetsOldRequests(t *testing.T) {
	s := New(t)
	const sent = 7000
	for range sent {
		s.exchange(httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/user", nil), &s.api, "", func(Request) response { return notFound() })
	}
	log := s.Requests()
	if last := log[len(log)-1]; len(log) < 5000 || len(log) == sent || last.Index != sent-1 || last.Status != 404 {
		t.Errorf("kept %d requests, of which the last is %+v", len(log), last)
	}
}

func TestClientsThatVanishDisturbNobody(t *testing.T) {
	f := newFixture(t)
	installation := f.server.CreateApp("steward").Install(f.repo)
	var clients sync.WaitGroup
	for n := range 8 {
		_, client := f.clientsOf(t, installation)
		clients.Go(func() {
			for patience := range 20 {
				ctx, cancel := context.WithTimeout(t.Context(), time.Duration(patience*n)*20*time.Microsecond)
				_, _, _ = client.PullRequests.Get(ctx, owner, repoName, f.pull.Number) // may be cut off at any point
				cancel()
			}
			equal(t, "a patient request", status(client.Issues.CreateComment(t.Context(), owner, repoName, f.pull.Number, &github.IssueComment{Body: new("here")})), 201)
		})
	}
	f.pull.Push(Write(skillPath, "pushed meanwhile\n"))
	clients.Wait()
	equal(t, "comments", len(f.pull.Comments()), 8)
}
