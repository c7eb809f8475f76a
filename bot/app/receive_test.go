package app_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/bot/app/setup"
	"github.com/skillsteward/skillsteward/internal/testkit/testdb"
)

func TestAnswers(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.serve()
	pull := w.repo.OpenPull(deployNeeding("absent"))
	good := string(w.app.PullEvent(pull, "opened").Payload)
	sign := func(body string) string { return w.app.Sign([]byte(body)) }
	huge, padded := strings.Repeat(" ", 25<<20+1), good+strings.Repeat(" ", 3<<20)
	for _, c := range []struct {
		name, event, body, signature string
		want                         int
	}{
		{"unsigned", "pull_request", good, "-", http.StatusUnauthorized},
		{"tampered", "pull_request", good + " ", sign(good), http.StatusUnauthorized},
		{"SHA-1", "pull_request", good, "sha1=" + strings.Repeat("0", 40), http.StatusUnauthorized},
		{"too large", "pull_request", huge, "", http.StatusRequestEntityTooLarge},
		{"a form", "pull_request", "payload=%7B%7D", "", http.StatusBadRequest},
		{"about nothing", "pull_request", `{"action":"opened"}`, "", http.StatusBadRequest},
		{"not a commit", "merge_group", `{"action":"checks_requested","merge_group":{"head_sha":"--upload-pack=x"}}`, "", http.StatusBadRequest},
		{"ping", "ping", `{"zen":"Keep it simple."}`, "", http.StatusOK},
		{"unknown", "not_invented_yet", `[]`, "", http.StatusOK},
		// It has the same delivery id as all that were refused.
		{"large", "pull_request", padded, "", http.StatusAccepted},
	} {
		if c.signature == "" {
			c.signature = sign(c.body)
		}
		header := http.Header{"X-Github-Event": {c.event}, "X-Github-Delivery": {"one"}, "X-Hub-Signature-256": {c.signature}}
		// The reader hides the length, as a proxy may.
		if got, text := r.request(http.MethodPost, "/webhook", header, io.MultiReader(strings.NewReader(c.body))); got != c.want {
			t.Errorf("%s: got %d %s, want %d", c.name, got, text, c.want)
		}
	}
	r.settle()
	w.wantRuns(pull, 1)
	if _, text := r.request(http.MethodGet, "/metrics", http.Header{}, nil); strings.Contains(text, "not_invented_yet") {
		t.Error("a sender chose a label")
	}
}

func TestNothingIsAcknowledgedWithoutTheDatabase(t *testing.T) {
	t.Parallel()
	address := testdb.Postgres(t)
	w := newWorld(t, address, shortLease)
	r := w.serve()
	pull := w.repo.OpenPull(deployNeeding("absent"))
	event := w.app.PullEvent(pull, "opened")
	restore := testdb.Cut(t, address)
	w.deliver(event, http.StatusServiceUnavailable)
	if ready, healthy := r.status("/readyz"), r.status("/healthz"); ready != http.StatusServiceUnavailable || healthy != http.StatusOK {
		t.Errorf("readiness is %d and health %d", ready, healthy)
	}
	restore()
	eventually(t, "it is stored", func() bool { return w.app.Deliver(event).OK() })
	eventually(t, "it is reviewed", func() bool { return len(pull.Comments()) > 0 })
	w.wantReviewed(pull, "absent")
}

func TestRefusesToStart(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	running := w.serve()
	notAKey := filepath.Join(t.TempDir(), "key.pem")
	must(t, os.WriteFile(notAKey, []byte("hello"), 0o600))
	for _, c := range []struct {
		variable, want string
		code           int
	}{
		{"SKILLSTEWARD_WEBHOOK_SECRET= ", "set SKILLSTEWARD_WEBHOOK_SECRET", 2},
		{"SKILLSTEWARD_APP_ID=Iv1.abc", "SKILLSTEWARD_APP_ID must be a whole number", 2},
		{"SKILLSTEWARD_PRIVATE_KEY_FILE=" + notAKey, "holds no RSA private key", 2},
		{"SKILLSTEWARD_PRIVATE_KEY_FILE=" + w.app.PrivateKey, "cannot read the file", 2},
		{"GITHUB_SERVER_URL=", "go together", 2},
		{"SKILLSTEWARD_LEASE=30", "must be a duration", 2},
		{"SKILLSTEWARD_DATA_DIR=" + running.dir, "its own SKILLSTEWARD_DATA_DIR", 2},
		{"SKILLSTEWARD_LISTEN=" + strings.TrimPrefix(running.url, "http://"), "set SKILLSTEWARD_LISTEN", 2},
		{"SKILLSTEWARD_DATABASE_URL=postgres://me:hunter2@127.0.0.1:port/db", "postgres://USER@HOST/DATABASE", 1},
	} {
		ctx, stop := context.WithTimeout(t.Context(), waitTimeout)
		cmd := command(ctx, append(w.env[:len(w.env):len(w.env)], "SKILLSTEWARD_DATA_DIR="+t.TempDir(), c.variable), "serve")
		out, _ := cmd.CombinedOutput()
		stop()
		if cmd.ProcessState.ExitCode() != c.code || !bytes.Contains(out, []byte(c.want)) || bytes.Contains(out, []byte("hunter2")) || bytes.Contains(out, []byte("BEGIN")) {
			t.Errorf("with %.40s it exited with %d: %s", c.variable, cmd.ProcessState.ExitCode(), out)
		}
	}
}

func TestUsesStoredCredentials(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	dir := filepath.Join(t.TempDir(), "数据 100%#")
	must(t, setup.WriteCredentials(dir, setup.Credentials{
		ID: w.app.ID, Slug: w.app.Slug, PrivateKey: w.app.PrivateKey, WebhookSecret: "replaced since",
		APIURL: w.github.URL + "/api/v3", ServerURL: w.github.URL,
	}))
	w.env = []string{"SKILLSTEWARD_LISTEN=127.0.0.1:0", "SKILLSTEWARD_WEBHOOK_SECRET=" + w.app.WebhookSecret}
	r := w.start(dir)
	pull := w.open(w.repo, "absent")
	r.settle()
	w.wantReviewed(pull, "absent")
	_, err := os.Stat(filepath.Join(dir, "queue.db"))
	must(t, err)
}

func TestEachHelpHasAnExample(t *testing.T) {
	t.Parallel()
	for _, args := range []string{"--help", "serve --help", "setup --help", "version --help"} {
		if out, err := command(t.Context(), nil, strings.Fields(args)...).Output(); err != nil || !bytes.Contains(out, []byte("Examples:")) {
			t.Errorf("%s: %v\n%s", args, err, out)
		}
	}
}

func TestTheCommandLineHasNoDatabase(t *testing.T) {
	t.Parallel()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "../../cmd/skillsteward").Output()
	must(t, err)
	for _, unwanted := range []string{"sqlite", "jackc", "prometheus"} {
		if bytes.Contains(out, []byte(unwanted)) {
			t.Errorf("skillsteward imports %s", unwanted)
		}
	}
}
