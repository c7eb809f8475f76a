package git_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"io/fs"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/skillsteward/skillsteward/internal/git"
)

const token = "test-token"

// serve offers the fixture over HTTP to holders of the token, and counts the
// conversations that git opens.
func (f fixture) serve() (git.Remote, *atomic.Int32) {
	f.git("config", "uploadpack.allowFilter", "true")
	backend := &cgi.Handler{
		Path: filepath.Join(f.git("--exec-path"), "git-http-backend"),
		Env:  []string{"GIT_PROJECT_ROOT=" + f.dir, "GIT_HTTP_EXPORT_ALL=1"},
	}
	var fetches atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "x-access-token" || password != token {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		if r.Method == http.MethodGet {
			fetches.Add(1)
		}
		backend.ServeHTTP(w, r)
	}))
	f.t.Cleanup(server.Close)
	return git.Remote{URL: server.URL + "/.git", Token: token}, &fetches
}

func (f fixture) emptyCommits(n int) {
	for range n {
		f.git("commit", "--quiet", "--allow-empty", "--message=Nothing")
	}
}

func openRemote(t *testing.T, dir string, remote git.Remote) *git.Repo {
	t.Helper()
	repo, err := git.OpenRemote(t.Context(), dir, remote)
	check(t, err)
	t.Cleanup(func() { check(t, repo.Close()) })
	return repo
}

func TestTreesThatPrefetchTogetherShareOneRequest(t *testing.T) {
	f := newFixture(t)
	f.diverge(files{"edited": "old", "other": "other"}, files{"base": "base"}, files{"edited": "new"})
	remote, fetches := f.serve()
	repo := openRemote(t, t.TempDir(), remote)
	base, head, err := repo.Fetch(t.Context(), "refs/heads/main", f.git("rev-parse", "topic"))
	check(t, err)
	before, err := repo.Tree(t.Context(), base)
	check(t, err)
	after, err := repo.Tree(t.Context(), head)
	check(t, err)
	git.PrefetchTogether(before, after)

	read := func(tree *git.Tree, name, want string, wantFetches int32) {
		t.Helper()
		fetches.Store(0)
		check(t, tree.Prefetch(t.Context(), []string{name}))
		prefetches := fetches.Load()
		if got, err := fs.ReadFile(tree, name); string(got) != want || prefetches != wantFetches || fetches.Load() != wantFetches {
			t.Errorf("%s = %q, %v, after %d fetches ahead and %d in all", name, got, err, prefetches, fetches.Load())
		}
	}
	read(before, "edited", "old", 1)
	read(after, "edited", "new", 0)
	read(after, "other", "other", 1)
}

func TestFetchThenPrefetchTakesOneRequestEach(t *testing.T) {
	f := newFixture(t)
	f.emptyCommits(40)
	f.diverge(files{"a": "a", "d/b": "b", "large": "unwanted"}, files{"base": "base"}, files{"head": "head"})
	remote, fetches := f.serve()
	dir := t.TempDir()
	repo := openRemote(t, dir, remote)
	wantFetches := func(step string, want int32) {
		t.Helper()
		if got := fetches.Swap(0); got != want {
			t.Errorf("%s made %d fetches, want %d", step, got, want)
		}
	}

	base, head, err := repo.Fetch(t.Context(), "refs/heads/main", f.git("rev-parse", "topic"))
	check(t, err)
	after, _, err := repo.Merge(t.Context(), base, head)
	check(t, err)
	_, err = after.ReadDir("d")
	check(t, err)
	wantFetches("fetching, merging and listing", 1)

	names := []string{"a", "d/b", "base", "head"}
	for range 2 {
		check(t, after.Prefetch(t.Context(), append([]string{"absent", "d"}, names...)))
	}
	for _, name := range names {
		if got, err := fs.ReadFile(after, name); string(got) != filepath.Base(name) {
			t.Errorf("%s = %q, %v", name, got, err)
		}
	}
	wantFetches("prefetching twice and reading", 1)

	if got, err := fs.ReadFile(after, "large"); string(got) != "unwanted" {
		t.Errorf("got %q, %v", got, err)
	}
	wantFetches("reading another file", 1)

	config, err := os.ReadFile(filepath.Join(dir, "config"))
	check(t, err)
	for _, secret := range []string{token, base64.StdEncoding.EncodeToString([]byte("x-access-token:" + token))} {
		if bytes.Contains(config, []byte(secret)) {
			t.Errorf("the token was stored:\n%s", config)
		}
	}
}

// Merging a short old branch into the base gives a shallow clone a common
// ancestor, while the true merge base is still out of sight.
func TestFetchDeepensPastAFalseMergeBase(t *testing.T) {
	f := newFixture(t)
	f.commit(files{"a": "a"})
	f.git("branch", "old")
	want := f.commit(files{"b": "b"})
	f.git("switch", "--quiet", "--create", "topic")
	f.commit(files{"c": "c"})
	f.git("switch", "--quiet", "old")
	f.commit(files{"d": "d"})
	f.git("switch", "--quiet", "main")
	f.emptyCommits(40)
	f.git("merge", "--quiet", "--no-edit", "old")
	remote, _ := f.serve()

	repo := openRemote(t, t.TempDir(), remote)
	base, head, err := repo.Fetch(t.Context(), "refs/heads/main", "refs/heads/topic")
	check(t, err)
	if got, err := repo.MergeBase(t.Context(), base, head); got != want {
		t.Errorf("merge base = %q, %v; want %q", got, err, want)
	}
}

func TestFetchIntoAKeptFolder(t *testing.T) {
	f := newFixture(t)
	f.diverge(files{"a": "1\n2\n3\n4\n5\n"}, files{"a": "one\n2\n3\n4\n5\n"}, files{"a": "1\n2\n3\n4\nfive\n"})
	remote, _ := f.serve()
	dir := t.TempDir()
	for _, text := range []string{"first", "second"} {
		f.commit(files{"b": text})
		repo := openRemote(t, dir, remote)
		base, head, err := repo.Fetch(t.Context(), "refs/heads/main", "refs/heads/topic")
		check(t, err)
		after, _, err := repo.Merge(t.Context(), base, head)
		check(t, err)
		wantFiles(t, after, files{"a": "one\n2\n3\n4\nfive\n", "b": text})
		check(t, repo.Close())
	}
}

func TestFetchSaysWhatWentWrong(t *testing.T) {
	f := newFixture(t)
	commit := f.commit(files{"a": "a"})
	remote, _ := f.serve()
	repo := openRemote(t, t.TempDir(), remote)
	for name, want := range map[string]string{
		"refs/heads/deleted":    "no longer has",
		strings.Repeat("1", 40): "no longer has",
		"--all":                 "nor a valid ref",
		"refs/heads/*":          "nor a valid ref",
		"refs/heads/a:refs/b":   "nor a valid ref",
		"refs/heads/a\nb":       "nor a valid ref",
	} {
		_, _, err := repo.Fetch(t.Context(), name, commit)
		wantError(t, err, want)
	}

	remote.Token = "expired"
	_, _, err := openRemote(t, t.TempDir(), remote).Fetch(t.Context(), commit, commit)
	wantError(t, err, "`contents: read`")

	_, err = git.OpenRemote(t.Context(), t.TempDir(), git.Remote{URL: f.dir})
	wantError(t, err, "http or https")
}

func TestFetchFollowsNoRedirect(t *testing.T) {
	f := newFixture(t)
	commit := f.commit(files{"a": "a"})
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("git followed the redirect")
	}))
	defer other.Close()
	moved := httptest.NewServer(http.RedirectHandler(other.URL+"/repo.git/info/refs?service=git-upload-pack", http.StatusMovedPermanently))
	defer moved.Close()
	repo := openRemote(t, t.TempDir(), git.Remote{URL: moved.URL + "/repo.git", Token: token})
	_, _, err := repo.Fetch(t.Context(), commit, commit)
	wantError(t, err, "301")
}

func TestFetchEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	silent := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		cancel()
		<-t.Context().Done()
	}))
	t.Cleanup(silent.Close)
	repo := openRemote(t, t.TempDir(), git.Remote{URL: silent.URL + "/repo.git"})
	if _, _, err := repo.Fetch(ctx, "refs/heads/main", "refs/heads/topic"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
