package app

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/google/go-github/v60/github"
)

const (
	requestTime = 30 * time.Second
	// tokenAge leaves a token half of its hour, since git keeps the one that a review starts with.
	tokenAge = 30 * time.Minute
	// idleAge outlasts both a token and a rate limit.
	idleAge = 2 * time.Hour
	// suspended is all that tells a suspension from any other 403.
	suspended = "suspended"
)

var (
	errUninstalled = errors.New("the installation is gone")
	errSuspended   = errors.New("the installation is suspended; this task resumes if that ends within a day")
)

// gitHub holds the App's identity and its installations' tokens.
type gitHub struct {
	settings
	metrics *metrics
	slug    atomic.Pointer[string]

	mu            sync.Mutex
	installations map[int64]installation
}

type installation struct {
	*ghinstallation.Transport
	made time.Time
}

func newGitHub(s settings, m *metrics) *gitHub {
	return &gitHub{settings: s, metrics: m, installations: map[int64]installation{}}
}

// signer is new each time, because installations that share one race.
func (g *gitHub) signer() *ghinstallation.AppsTransport {
	signer := ghinstallation.NewAppsTransportFromPrivateKey(g.wire(0), g.appID, g.key)
	signer.BaseURL = g.apiURL
	return signer
}

// client follows no redirect, which would take the credentials along.
func (g *gitHub) client(transport http.RoundTripper) *github.Client {
	client := github.NewClient(&http.Client{
		Transport: transport, Timeout: requestTime,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	})
	client.BaseURL, _ = url.Parse(g.apiURL + "/") // checked at start
	client.UserAgent = "skillsteward"
	return client
}

// login is asked for on first use, so that deliveries are stored even while GitHub's API is down.
func (g *gitHub) login(ctx context.Context) (string, error) {
	if g.slug.Load() == nil {
		app, _, err := g.client(g.signer()).Apps.Get(ctx, "")
		if err != nil {
			return "", retried(fmt.Errorf("could not sign in as App %d; check its id, its private key, GITHUB_API_URL and the clock: %w", g.appID, err))
		}
		g.slug.Store(new(app.GetSlug()))
	}
	return *g.slug.Load() + "[bot]", nil
}

func (g *gitHub) transport(id int64) *ghinstallation.Transport {
	g.mu.Lock()
	defer g.mu.Unlock()
	if cached := g.installations[id]; time.Since(cached.made) > tokenAge {
		g.installations[id] = installation{ghinstallation.NewFromAppsTransport(g.signer(), id), time.Now()}
	}
	return g.installations[id].Transport
}

func (g *gitHub) dropToken(id int64) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.installations, id)
}

// dropIdle keeps tokens and metrics from piling up for installations that are gone.
func (g *gitHub) dropIdle(now time.Time) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for id, cached := range g.installations {
		if now.Sub(cached.made) > idleAge {
			delete(g.installations, id)
			g.metrics.forget(id)
		}
	}
}

func (g *gitHub) token(ctx context.Context, id int64) (string, error) {
	ctx, stop := context.WithTimeout(ctx, requestTime)
	defer stop()
	token, err := g.transport(id).Token(ctx)
	if refusal, ok := errors.AsType[*ghinstallation.HTTPError](err); ok && refusal.Response != nil {
		defer func() { _ = refusal.Response.Body.Close() }()
		err = fmt.Errorf("could not get a token: %w", github.CheckResponse(refusal.Response))
		switch status := refusal.Response.StatusCode; {
		case status == http.StatusNotFound:
			err = errUninstalled
		case status == http.StatusForbidden && strings.Contains(err.Error(), suspended):
			err = errSuspended
		default:
			return "", retried(err)
		}
		g.dropToken(id)
		g.metrics.forget(id)
	}
	return token, retried(err)
}

// retried makes any failure of go-github temporary: the App's own requests
// fail for good only until an operator mends a setting.
func retried(err error) error {
	if err == nil {
		return nil
	}
	failure := temporary{error: err}
	if limit, ok := errors.AsType[*github.RateLimitError](err); ok {
		failure.notBefore = limit.Rate.Reset.Add(time.Second)
	} else if limit, ok := errors.AsType[*github.AbuseRateLimitError](err); ok {
		failure.notBefore = time.Now().Add(cmp.Or(limit.GetRetryAfter(), time.Minute))
	} else if refusal, ok := errors.AsType[*github.ErrorResponse](err); ok && refusal.Response.StatusCode == http.StatusTooManyRequests {
		seconds, _ := strconv.ParseUint(refusal.Response.Header.Get("Retry-After"), 10, 31)
		failure.notBefore = time.Now().Add(cmp.Or(time.Duration(seconds)*time.Second, time.Minute))
	}
	return failure
}

// wire carries an installation's requests and watches the replies.
type wire struct {
	github       *gitHub
	installation int64
	// refused is set once a token was refused before its time, which a new one may mend.
	refused atomic.Bool
}

func (g *gitHub) wire(installation int64) *wire { return &wire{github: g, installation: installation} }

func (w *wire) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	w.github.metrics.requested(w.installation, response)
	if err == nil && isTokenDead(response) {
		w.refused.Store(true)
		w.github.dropToken(w.installation)
	}
	return response, err
}

// isTokenDead leaves the body as it found it.
func isTokenDead(response *http.Response) bool {
	if response.StatusCode != http.StatusForbidden {
		return response.StatusCode == http.StatusUnauthorized
	}
	opening, _ := io.ReadAll(io.LimitReader(response.Body, 512)) // The next reader meets the error too.
	response.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(opening), response.Body), response.Body}
	return bytes.Contains(opening, []byte(suspended))
}
