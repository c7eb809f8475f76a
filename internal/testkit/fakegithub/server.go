// Package fakegithub is a stateful stand-in for GitHub, for tests. It serves real
// git repositories over smart HTTP and the part of the REST API that the bot
// uses, on loopback, and refuses what GitHub refuses.
//
// A test plays the people: it commits, opens pull requests and comments through
// this package, runs the code under test against [Server.URL], and reads back what
// a maintainer would see. Methods are safe for concurrent use, and fail the test
// instead of returning errors. The top of app.go shows how to test an App.
package fakegithub

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Server is one GitHub host.
type Server struct {
	// URL serves as both GITHUB_SERVER_URL and GITHUB_API_URL. The API also answers
	// under URL + "/api/v3", as it does on GitHub Enterprise Server.
	URL string

	t          testing.TB
	dir        string
	spec       *spec           // nil when requests are not validated
	alive      context.Context // ends with the test, releasing hanging requests
	background sync.WaitGroup  // redeliveries

	mu     sync.Mutex // guards what follows, and all state of repositories
	clock  func() time.Time
	lastID int64
	repos  map[string]*Repo
	tokens map[string]credential
	apps   []*App
	api    traffic
	git    traffic
}

// Request is a request that the server received.
type Request struct {
	// Index counts from 0, separately for API and git requests.
	Index int
	// Operation is the id in GitHub's OpenAPI description, such as
	// "issues/create-comment"; or "graphql", "git/info-refs" or "git/upload-pack".
	Operation string
	Method    string
	// Path is escaped as it was sent, and has no /api/v3 prefix.
	Path   string
	Query  url.Values
	Header http.Header
	Body   []byte
	// Status is that of the reply, or 0 if none was sent.
	Status int
}

// traffic is the log and the hook of one kind of request.
type traffic struct {
	log   []Request
	count int
	hook  Hook
}

// New starts a server that stops when the test ends. A request to a route that it
// does not know fails the test. So does one that violates the OpenAPI description
// named by the environment variable SKILLSTEWARD_OPENAPI, if that is set.
func New(t testing.TB) *Server {
	t.Helper()
	spec, err := specFromEnv()
	if err != nil {
		t.Fatalf("fakegithub: %v", err)
	}
	alive, end := context.WithCancel(context.Background())
	s := &Server{
		t:      t,
		dir:    t.TempDir(),
		spec:   spec,
		alive:  alive,
		clock:  tickingClock(),
		lastID: 1 << 32, // GitHub's ids outgrew 32 bits
		repos:  map[string]*Repo{},
		tokens: map[string]credential{},
	}
	server := httptest.NewUnstartedServer(s.handler())
	s.URL = "http://" + server.Listener.Addr().String()
	server.Start()
	t.Cleanup(func() {
		end()
		server.Close()
		s.background.Wait()
	})
	return s
}

// SetClock replaces the clock that dates commits, comments and all else. The
// default starts on 2026-01-01 and gains a second each time it is read, so that
// the same story gives the same commit ids.
func (s *Server) SetClock(now func() time.Time) {
	defer s.lock()()
	s.clock = now
}

// Requests returns the API requests received so far, oldest first: at least the
// last 5,000. The last one's Index tells how many there were.
func (s *Server) Requests() []Request {
	defer s.lock()()
	return slices.Clone(s.api.log)
}

// GitRequests returns the smart HTTP requests received so far, oldest first.
func (s *Server) GitRequests() []Request {
	defer s.lock()()
	return slices.Clone(s.git.log)
}

func (s *Server) handler() http.Handler {
	api, git := s.apiRoutes(), s.gitRoutes()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, pattern := git.Handler(r); pattern != "" {
			git.ServeHTTP(w, r)
			return
		}
		api.ServeHTTP(w, r)
	})
}

// exchange logs a request, offers it to the hook, and sends either the response
// that serve makes or the hook's fault.
func (s *Server) exchange(w http.ResponseWriter, r *http.Request, kind *traffic, operation string, serve func(Request) response) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client has gone
	}
	request := Request{
		Operation: operation,
		Method:    r.Method,
		Path:      strings.TrimPrefix(r.URL.EscapedPath(), enterprisePrefix),
		Query:     r.URL.Query(),
		Header:    r.Header.Clone(),
		Body:      body,
	}
	s.mu.Lock()
	request.Index = kind.count
	kind.count++
	kind.log = appendRecent(kind.log, request)
	hook := kind.hook
	s.mu.Unlock()

	var fault Fault
	if hook != nil {
		fault = hook(request)
	}
	var reply response
	if fault.effect == noFault || fault.afterWrite {
		reply = serve(request)
	}
	switch fault.effect {
	case noFault:
	case replace:
		reply = fault.reply
	case hang:
		select {
		case <-r.Context().Done():
		case <-s.alive.Done():
		}
		panic(http.ErrAbortHandler)
	case drop:
		panic(http.ErrAbortHandler)
	}

	s.mu.Lock()
	if n := request.Index - kind.log[0].Index; n >= 0 {
		kind.log[n].Status = reply.status
	}
	s.mu.Unlock()
	reply.send(w)
}

// appendRecent forgets old items, so that a long benchmark holds steady memory.
func appendRecent[T any](items []T, item T) []T {
	const kept = 5000
	if len(items) >= kept+kept/4 {
		items = slices.Delete(items, 0, len(items)-kept)
	}
	return append(items, item)
}

// lock takes the server's lock and returns its release: defer s.lock()().
func (s *Server) lock() func() {
	s.mu.Lock()
	return s.mu.Unlock
}

// must ends the test when a step of its own story cannot be taken.
func (s *Server) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatalf("fakegithub: %v", err)
	}
}

func (s *Server) nextID() int64 {
	s.lastID++
	return s.lastID
}

func (s *Server) now() time.Time {
	return s.clock().UTC().Truncate(time.Second)
}

func tickingClock() func() time.Time {
	now := time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
	return func() time.Time {
		now = now.Add(time.Second)
		return now
	}
}
