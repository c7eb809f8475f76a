package app

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/google/go-github/v60/github"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
)

const (
	// maxTokenAge leaves a token half of its hour, since git keeps the one that a review starts with.
	maxTokenAge = 30 * time.Minute
	// idleTimeout outlasts both a token and a rate limit.
	idleTimeout = 2 * time.Hour
	// suspended is the only thing in a 403 reply that identifies a suspension.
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
	created time.Time
}

func newGitHub(s settings, m *metrics) *gitHub {
	return &gitHub{settings: s, metrics: m, installations: map[int64]installation{}}
}

// signer is new each time, because sharing one between installations is a data race.
func (g *gitHub) signer(next http.RoundTripper) *ghinstallation.AppsTransport {
	signer := ghinstallation.NewAppsTransportFromPrivateKey(next, g.appID, g.key)
	signer.BaseURL = g.apiURL
	return signer
}

// appClient is signed in as the App itself.
func (g *gitHub) appClient() *github.Client { return g.client(g.signer(g.transport(0)), nil) }

// client leaves retries to the queue.
func (g *gitHub) client(transport http.RoundTripper, token func(context.Context) (string, error)) *github.Client {
	client, _ := hub.Access{APIURL: g.apiURL, Transport: transport, Token: token}.Client() // The address was checked at start.
	return client
}

// login is fetched on first use, so that deliveries are stored even while GitHub's API is down.
func (g *gitHub) login(ctx context.Context) (string, error) {
	if g.slug.Load() == nil {
		app, _, err := g.appClient().Apps.Get(ctx, "")
		if err != nil {
			return "", asTransient(fmt.Errorf("could not sign in as App %d; check its id, its private key, GITHUB_API_URL and the clock: %w", g.appID, err))
		}
		g.slug.Store(new(app.GetSlug()))
	}
	return *g.slug.Load() + "[bot]", nil
}

func (g *gitHub) tokenSource(id int64) *ghinstallation.Transport {
	g.mu.Lock()
	defer g.mu.Unlock()
	if cached := g.installations[id]; time.Since(cached.created) > maxTokenAge {
		// ghinstallation sends its own request, so it gets the client's transport.
		signer := g.signer(g.client(g.transport(0), nil).Client().Transport)
		g.installations[id] = installation{ghinstallation.NewFromAppsTransport(signer, id), time.Now()}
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
		if now.Sub(cached.created) > idleTimeout {
			delete(g.installations, id)
			g.metrics.forget(id)
		}
	}
}

func (g *gitHub) token(ctx context.Context, id int64) (string, error) {
	token, err := g.tokenSource(id).Token(ctx)
	if httpErr, ok := errors.AsType[*ghinstallation.HTTPError](err); ok && httpErr.Response != nil {
		defer func() { _ = httpErr.Response.Body.Close() }()
		err = fmt.Errorf("could not get a token: %w", github.CheckResponse(httpErr.Response))
		switch status := httpErr.Response.StatusCode; {
		case status == http.StatusNotFound:
			err = errUninstalled
		case status == http.StatusForbidden && strings.Contains(err.Error(), suspended):
			err = errSuspended
		default:
			return "", asTransient(err)
		}
		g.dropToken(id)
		g.metrics.forget(id)
	}
	return token, asTransient(err)
}

// asTransient marks any failure as transient: the App's own requests
// keep failing only until an operator fixes a setting.
func asTransient(err error) error {
	if err == nil {
		return nil
	}
	_, retryAt := hub.Retry(err)
	return transientError{err, retryAt}
}

// transport carries an installation's requests and watches the replies.
type transport struct {
	github       *gitHub
	installation int64
	// tokenRejected is set once GitHub rejects a token before it expires. A new one may work.
	tokenRejected atomic.Bool
}

func (g *gitHub) transport(installation int64) *transport {
	return &transport{github: g, installation: installation}
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	t.github.metrics.requested(t.installation, response)
	if err == nil && isTokenRejected(response) {
		t.tokenRejected.Store(true)
		t.github.dropToken(t.installation)
	}
	return response, err
}

// isTokenRejected leaves the body readable from its start.
func isTokenRejected(response *http.Response) bool {
	if response.StatusCode != http.StatusForbidden {
		return response.StatusCode == http.StatusUnauthorized
	}
	head, _ := io.ReadAll(io.LimitReader(response.Body, 512)) // The next reader meets the error too.
	response.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(head), response.Body), response.Body}
	return bytes.Contains(head, []byte(suspended))
}
