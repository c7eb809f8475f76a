package bot_test

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"regexp"
	"slices"
	"testing"

	"github.com/skillsteward/skillsteward/bot"
	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

// These tests are about hosts that answer otherwise than the fake does.

// careless ignores the filter on a check run's status, and does not say which App made one.
type careless struct{}

var appField = regexp.MustCompile(`"app":\{[^}]*\}`)

func (careless) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	query := r.URL.Query()
	query.Del("status")
	r.URL.RawQuery = query.Encode()
	response, err := http.DefaultTransport.RoundTrip(r)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(response.Body)
	err = errors.Join(err, response.Body.Close())
	response.Body = io.NopCloser(bytes.NewReader(appField.ReplaceAll(body, []byte(`"app":null`))))
	return response, err
}

func TestACarelessListOfCheckRunsCostsNone(t *testing.T) {
	t.Parallel()
	b, pull, github := asApp(t)
	b.Transport = careless{}
	review(t, b, pull)
	create := slices.IndexFunc(github.Requests(), func(r fakegithub.Request) bool { return r.Operation == "checks/create" })
	github.Intercept(at(len(github.Requests())+create, fakegithub.Drop().AfterWrite()))
	review(t, b, pull)
	if runs := pull.CheckRuns(); len(runs) != 2 || runs[0].Conclusion != "failure" || runs[1].Conclusion != "failure" {
		t.Errorf("got %+v", runs)
	}
}

func TestAHostWithoutGraphQLGetsItsComment(t *testing.T) {
	t.Parallel()
	b, pull, github := asApp(t)
	b.GraphQLURL = github.URL + "/graphql"
	pull.AddComment(fakegithub.Person("visitor"), "<!-- skillsteward:review -->\nAll is well.")
	github.Intercept(fakegithub.On("graphql", fakegithub.Status(http.StatusMethodNotAllowed)))
	if result := review(t, b, pull); len(pull.Comments()) != 2 || len(result.Unpublished) > 0 {
		t.Errorf("got %+v and %q", pull.Comments(), result.Unpublished)
	}
}

func TestIssuesThatOnlyTheirListShowsToBeOffAreNoFailure(t *testing.T) {
	c := newCalendar(t)
	c.github.Intercept(fakegithub.On("issues/list-for-repo", fakegithub.Status(http.StatusGone)))
	result, err := c.bot.Report(t.Context(), bot.Dashboard{Repository: c.repo.FullName})
	if err != nil || result.Summary == "" || result.Outcome != bot.NoIssue || len(result.Unpublished) > 0 {
		t.Errorf("got %+v, %v", result, err)
	}
}
