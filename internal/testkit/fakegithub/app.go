package fakegithub

// A test of an App goes like this:
//
//	github := fakegithub.New(t)
//	repo := github.CreateRepo("acme/skills")
//	app := github.CreateApp("skillsteward")
//	installation := app.Install(repo)
//
//	cmd.Env = append(cmd.Env, app.Env()...) // id, key file, secret and both URLs
//	app.SetWebhookURL("http://127.0.0.1:PORT/webhook")
//
//	event := app.PullEvent(repo.OpenPull(...), "opened")
//	delivery := app.Deliver(event)   // Status is 0 if nobody answered
//	app.DeliverTo(replicaURL, event) // the same delivery id again
//
// Events are made in app_event.go, and delivered or redelivered in app_delivery.go.
// An [Installation] can be limited, suspended and removed, and its tokens expired.
// Tokens, quotas and deliveries follow the real clock, as the client does.

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/golang-jwt/jwt/v4"
)

const maxJWTLifetime = 10 * time.Minute

// App is a registered GitHub App.
type App struct {
	ID   int64
	Slug string
	// Bot is SLUG[bot], as whom its installations write.
	Bot User
	// PrivateKey is in PEM form, and KeyFile holds it too.
	PrivateKey, KeyFile string
	WebhookSecret       string
	// Manifest and Organization are set if the manifest flow made the App.
	Manifest     Manifest
	Organization string

	server        *Server
	key           *rsa.PublicKey
	perms         Permissions
	code          string // of the manifest flow, until it is converted
	tokenLifetime time.Duration
	webhookURL    string
	installations []*Installation
	deliveries    []Delivery
}

// CreateApp registers an App that may read contents and write checks, issues and
// pull requests.
func (s *Server) CreateApp(slug string) *App {
	s.t.Helper()
	defer s.lock()()
	app, err := s.createApp(slug, Permissions{Contents: ReadAccess, Checks: WriteAccess, Issues: WriteAccess, PullRequests: WriteAccess})
	s.must(err)
	return app
}

// Apps returns the registered Apps, oldest first.
func (s *Server) Apps() []*App {
	defer s.lock()()
	return slices.Clone(s.apps)
}

// Env returns the variables that make skillsteward-app serve as this App.
func (a *App) Env() []string {
	return []string{
		"SKILLSTEWARD_APP_ID=" + strconv.FormatInt(a.ID, 10),
		"SKILLSTEWARD_PRIVATE_KEY_FILE=" + a.KeyFile,
		"SKILLSTEWARD_WEBHOOK_SECRET=" + a.WebhookSecret,
		"GITHUB_API_URL=" + a.server.URL,
		"GITHUB_SERVER_URL=" + a.server.URL,
	}
}

func (s *Server) createApp(slug string, perms Permissions) (*App, error) {
	key, err := nthKey(len(s.apps))
	if err != nil {
		return nil, err
	}
	encoded := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})
	id := s.nextID()
	app := &App{
		ID: id, Slug: slug, Bot: AppBot(slug), WebhookSecret: rand.Text(),
		PrivateKey: string(encoded), KeyFile: filepath.Join(s.dir, strconv.FormatInt(id, 10)+".pem"),
		server: s, key: &key.PublicKey, perms: perms, tokenLifetime: time.Hour,
	}
	s.apps = append(s.apps, app)
	return app, os.WriteFile(app.KeyFile, encoded, 0o600)
}

// appClaims are stricter than the library's: each one is required.
type appClaims struct {
	Issuer    json.Number `json:"iss"`
	IssuedAt  int64       `json:"iat"`
	ExpiresAt int64       `json:"exp"`
}

func (c *appClaims) Valid() error {
	now := time.Now()
	switch {
	case c.IssuedAt == 0 || c.IssuedAt > now.Unix():
		return errors.New("'Issued at' claim ('iat') must be an Integer representing a time in the past")
	case c.ExpiresAt <= now.Unix():
		return errors.New("'Expiration time' claim ('exp') must be a numeric value representing the future time at which the assertion expires")
	case c.ExpiresAt > now.Add(maxJWTLifetime).Unix():
		return errors.New("'Expiration time' claim ('exp') is too far in the future")
	}
	return nil
}

// authenticateApp returns the App that signed the request's JWT.
func (s *Server) authenticateApp(header http.Header) (*App, error) {
	var claims appClaims
	var app *App
	_, err := jwt.ParseWithClaims(bearer(header), &claims, func(*jwt.Token) (any, error) {
		if app = find(s.apps, func(a *App) bool { return strconv.FormatInt(a.ID, 10) == claims.Issuer.String() }); app == nil {
			return nil, errors.New("'Issuer' claim ('iss') names no App")
		}
		return app.key, nil
	}, jwt.WithValidMethods([]string{"RS256"}))
	return app, err
}

// appID returns the id of the App behind a bot account. One that was never
// registered shares the account's.
func (s *Server) appID(bot User) int64 {
	if app := find(s.apps, func(a *App) bool { return a.Bot == bot }); app != nil {
		return app.ID
	}
	return bot.ID
}

type fullAppJSON struct {
	appJSON
	Name        string          `json:"name"`
	HTMLURL     string          `json:"html_url"`
	Permissions permissionsJSON `json:"permissions"`
}

func (a *App) json() fullAppJSON {
	return fullAppJSON{appJSON{a.ID, a.Slug}, a.Slug, a.server.URL + "/apps/" + a.Slug, a.perms.json()}
}

func getApp(c *call) response { return ok(c.app.json()) }

func find[T any](items []*T, wanted func(*T) bool) *T {
	if i := slices.IndexFunc(items, wanted); i >= 0 {
		return items[i]
	}
	return nil
}

// asApp guards a handler that takes the App's JWT instead of a token.
func asApp(handle func(*call) response) func(*call) response {
	return func(c *call) response {
		var err error
		if c.app, err = c.server.authenticateApp(c.Header); err != nil {
			return failure(http.StatusUnauthorized, "A JSON web token could not be decoded: "+err.Error())
		}
		return handle(c)
	}
}
