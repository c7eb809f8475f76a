package app_test

import (
	"context"
	"errors"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
	"github.com/skillsteward/skillsteward/internal/testkit/testdb"
	"github.com/skillsteward/skillsteward/internal/testkit/testrun"
)

// binary is the real program, built once for all tests.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "skillsteward-test-")
	if err != nil {
		log.Fatal(err)
	}
	var flags []string
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		flags = append(flags, "-race")
	}
	binary = filepath.Join(dir, "skillsteward-app")
	if err := testrun.Build(context.Background(), "../../cmd/skillsteward-app", binary, flags...); err != nil {
		log.Fatal(errors.Join(err, os.RemoveAll(dir)))
	}
	defer func() { _ = os.RemoveAll(dir) }()
	testdb.Announce()
	testrun.Oversubscribe()
	m.Run()
}

// waitTimeout ends a test whose condition never comes true.
const waitTimeout = 3 * time.Minute

// eventually polls less often as time goes by, to leave the processor to the replicas.
func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(min(20*time.Millisecond+time.Since(start)/5, time.Second/4)) {
		if time.Since(start) > waitTimeout || t.Failed() {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// replica is a running skillsteward-app.
type replica struct {
	t                testing.TB
	url, dir, logged string
	cmd              *exec.Cmd
	exited           chan struct{}
}

// command is the program with none of this machine's settings.
func command(ctx context.Context, env []string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, binary, args...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "SKILLSTEWARD_") || strings.HasPrefix(variable, "GITHUB_")
	}), env...)
	return cmd
}

// launch does not wait for the replica to listen.
func (w *world) launch(dir string) *replica {
	w.t.Helper()
	logs, err := os.CreateTemp(w.logs, "replica")
	must(w.t, err)
	defer func() { _ = logs.Close() }()
	r := &replica{t: w.t, dir: dir, logged: logs.Name(), exited: make(chan struct{})}
	r.cmd = command(context.Background(), append(slices.Clone(w.env), "SKILLSTEWARD_DATA_DIR="+dir), "serve")
	r.cmd.Stderr = logs
	must(w.t, r.cmd.Start())
	go func() {
		_ = r.cmd.Wait()
		close(r.exited)
	}()
	w.t.Cleanup(func() {
		r.kill()
		text := r.log()
		for _, unwanted := range []string{w.app.WebhookSecret, "ghs_", "PRIVATE KEY", "DATA RACE", "panic"} {
			if strings.Contains(text, unwanted) {
				w.t.Errorf("the log holds %q", unwanted)
			}
		}
		if w.t.Failed() {
			w.t.Log(text[max(len(text)-3000, 0):])
		}
	})
	return r
}

var listening = regexp.MustCompile(`"msg":"listening","address":"([^"]+)"`)

// await makes the replica the one that GitHub delivers to.
func (w *world) await(r *replica) *replica {
	w.t.Helper()
	eventually(w.t, "the replica listens", func() bool {
		select {
		case <-r.exited:
			w.t.Fatal("the replica did not start")
		default:
		}
		return listening.MatchString(r.log())
	})
	r.url = "http://" + listening.FindStringSubmatch(r.log())[1]
	w.app.SetWebhookURL(r.url + "/webhook")
	return r
}

// start runs a replica on a data folder, and waits until it listens.
func (w *world) start(dir string) *replica {
	w.t.Helper()
	w.starting.Lock()
	defer w.starting.Unlock()
	return w.await(w.launch(dir))
}

// serve starts a replica with a new data folder, and lets it do its first tasks.
func (w *world) serve() *replica {
	w.t.Helper()
	r := w.start(w.t.TempDir())
	r.settle()
	return r
}

// holdRedelivery keeps a new replica from asking for deliveries before GitHub knows its port.
func (w *world) holdRedelivery(request fakegithub.Request) {
	if request.Path == "/app/hook/deliveries" {
		w.starting.Lock()
		defer w.starting.Unlock()
	}
}

func (r *replica) log() string {
	text, err := os.ReadFile(r.logged)
	must(r.t, err)
	return string(text)
}

// kill is kill -9.
func (r *replica) kill() {
	_ = r.cmd.Process.Kill() // It may have ended.
	<-r.exited
}

func (r *replica) terminate() {
	r.t.Helper()
	must(r.t, r.cmd.Process.Signal(syscall.SIGTERM))
}

func (r *replica) request(method, path string, header http.Header, body io.Reader) (status int, text string) {
	r.t.Helper()
	request, err := http.NewRequestWithContext(r.t.Context(), method, r.url+path, body)
	must(r.t, err)
	request.Header = header
	response, err := http.DefaultClient.Do(request)
	must(r.t, err)
	defer func() { _ = response.Body.Close() }()
	reply, err := io.ReadAll(response.Body)
	must(r.t, err)
	return response.StatusCode, string(reply)
}

func (r *replica) status(path string) int {
	status, _ := r.request(http.MethodGet, path, http.Header{}, nil)
	return status
}

// metric adds up the series that start with a name, and fails if there is none.
func (r *replica) metric(name string) (sum float64) {
	r.t.Helper()
	_, text := r.request(http.MethodGet, "/metrics", http.Header{"Accept-Encoding": {"identity"}}, nil)
	var found bool
	for line := range strings.SplitSeq(text, "\n") {
		if strings.HasPrefix(line, name) {
			value, err := strconv.ParseFloat(line[strings.LastIndex(line, " ")+1:], 64)
			must(r.t, err)
			sum, found = sum+value, true
		}
	}
	if !found {
		r.t.Fatalf("there is no metric %s", name)
	}
	return sum
}

// settle waits until no replica has work left.
func (r *replica) settle() {
	r.t.Helper()
	eventually(r.t, "the queue is empty", func() bool { return r.metric("skillsteward_queue_tasks") == 0 })
}

// cached counts the repositories in the git cache.
func (r *replica) cached() int {
	folders, err := os.ReadDir(filepath.Join(r.dir, "git-cache"))
	must(r.t, err)
	return len(folders)
}
