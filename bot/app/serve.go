// Package app is the GitHub App: it stores each webhook as a task, and has
// package bot do the tasks.
package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/skillsteward/skillsteward/bot/app/internal/gitcache"
	"github.com/skillsteward/skillsteward/bot/app/internal/queue"
	"github.com/skillsteward/skillsteward/internal/build"
	"github.com/skillsteward/skillsteward/internal/models"
)

// server is one replica.
type server struct {
	settings
	log      *slog.Logger
	queue    *queue.Queue
	cache    *gitcache.Cache[queue.Scope]
	github   *gitHub
	metrics  *metrics
	embedder models.Embedder
	judge    models.Judge
	// largeBodies has a slot for each large delivery that may be in memory.
	largeBodies chan struct{}
	stopping    atomic.Bool
}

// Serve runs the App until ctx ends, and then stops gracefully. Its settings are
// the variables in docs/app.md, and its logs are lines of JSON.
func Serve(ctx context.Context, getenv func(string) string, logs io.Writer) error {
	settings, err := readSettings(getenv)
	if err != nil {
		return err
	}
	s := &server{
		settings: settings, log: newLog(logs, settings), embedder: models.EmbedderFromEnvironment(getenv), judge: models.JudgeFromEnvironment(getenv),
		largeBodies: make(chan struct{}, maxLargeBodies),
	}
	lock, err := lockFolder(s.dataDir)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrSettings, err)
	}
	defer func() { _ = lock.Close() }()

	if s.cache, err = gitcache.Open[queue.Scope](filepath.Join(s.dataDir, "git-cache"), s.cacheMiB<<20); err != nil {
		return fmt.Errorf("%w: %w; set SKILLSTEWARD_DATA_DIR to a folder that can be written", ErrSettings, err)
	}
	defer func() { _ = s.cache.Close() }() // The next start removes what is left.

	if s.queue, err = queue.Open(ctx, queue.Options{
		PostgresURL: s.databaseURL, SQLiteFile: filepath.Join(s.dataDir, "queue.db"),
		Workers: int(s.workers), Lease: s.lease, Log: s.log,
	}); err != nil {
		return err
	}
	defer func() { _ = s.queue.Close() }()
	s.metrics = newMetrics(s.queue, s.cache.Size)
	s.github = newGitHub(settings, s.metrics)

	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.listen)
	if err != nil {
		return fmt.Errorf("%w: %w; set SKILLSTEWARD_LISTEN to a free HOST:PORT", ErrSettings, err)
	}
	defer func() { _ = listener.Close() }()
	return s.run(ctx, listener)
}

// lockFolder keeps a second process from the git cache and the SQLite file.
func lockFolder(dir string) (*flock.Flock, error) {
	lock, locked := flock.New(filepath.Join(dir, "lock")), false
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		locked, err = lock.TryLock()
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w; set SKILLSTEWARD_DATA_DIR to a folder that can be written", err)
	case !locked:
		return nil, fmt.Errorf("another process is serving from %s; give each replica its own SKILLSTEWARD_DATA_DIR", dir)
	}
	return lock, nil
}

func (s *server) run(ctx context.Context, listener net.Listener) error {
	// The listener is open by now, so what is redelivered finds it.
	if _, err := s.queue.Submit(ctx, queue.Change{Want: []queue.Task{redeliveryTask(), installationsTask()}}); err != nil {
		return err
	}
	s.queue.Start(ctx, s.work)
	web := &http.Server{
		Handler: s.routes(), ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, WriteTimeout: time.Minute,
		IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
	}
	ctx, fail := context.WithCancel(ctx)
	defer fail()
	var background sync.WaitGroup
	var serveErr error
	background.Go(func() {
		defer fail()
		if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			serveErr = err
		}
	})
	background.Go(func() { s.purge(ctx) })
	s.log.Info("listening", "address", listener.Addr().String(), "version", build.Version(), "app", s.appID, "postgres", s.databaseURL != "")

	<-ctx.Done()
	s.stop(context.WithoutCancel(ctx), web)
	background.Wait()
	return serveErr
}

// stop goes on storing deliveries while the last tasks finish, since GitHub would not repeat them.
func (s *server) stop(ctx context.Context, web *http.Server) {
	s.log.Info("stopping")
	s.stopping.Store(true)
	if !s.queue.Stop(s.stopGrace) {
		s.log.Warn("some tasks did not end; they resume when their leases do")
	}
	closing, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	if web.Shutdown(closing) != nil {
		_ = web.Close()
	}
	s.log.Info("stopped")
}

// purge is how every replica learns of an uninstall that only one of them received.
func (s *server) purge(ctx context.Context) {
	ticker := time.NewTicker(s.lease / 4)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case now := <-ticker.C:
			s.github.dropIdle(now)
		}
		err := s.cache.Keep(func() ([]queue.Scope, error) { return s.queue.Scopes(ctx, kindReport) })
		if err != nil && ctx.Err() == nil {
			s.log.Error("could not purge the git cache", "error", err)
		}
	}
}

func (s *server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /webhook", s.webhook)
	mux.Handle("GET /metrics", s.metrics.handler())
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { answer(w, http.StatusOK, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		ctx, stop := context.WithTimeout(r.Context(), 2*time.Second)
		defer stop()
		switch {
		case s.stopping.Load():
			answer(w, http.StatusServiceUnavailable, "stopping")
		case s.queue.Ping(ctx) != nil:
			answer(w, http.StatusServiceUnavailable, "the database does not answer")
		default:
			answer(w, http.StatusOK, "ready")
		}
	})
	return mux
}

func answer(w http.ResponseWriter, status int, text string) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, text+"\n")
}
