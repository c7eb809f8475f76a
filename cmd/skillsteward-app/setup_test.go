package main

import (
	"bufio"
	"context"
	"html"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

// wizard is one run of `skillsteward-app setup`, with the test as its browser.
type wizard struct {
	*testing.T
	program, dataDir string
	github           *fakegithub.Server

	cmd    *exec.Cmd
	output *bufio.Reader
}

// runMain is a variable that makes the test binary act as the program, which saves building it.
const runMain = "SKILLSTEWARD_TEST_RUN_MAIN"

func TestMain(m *testing.M) {
	if os.Getenv(runMain) != "" {
		main()
	}
	m.Run()
}

func TestSetup(t *testing.T) {
	t.Parallel()
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for name, story := range setupStories {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			story(&wizard{T: t, program: program, dataDir: filepath.Join(t.TempDir(), "data"), github: fakegithub.New(t)})
		})
	}
}

func (w *wizard) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *wizard) run(env []string, args ...string) {
	ctx, cancel := context.WithTimeout(w.Context(), time.Minute)
	w.Cleanup(cancel)
	w.cmd = exec.CommandContext(ctx, w.program, args...)
	w.cmd.Env = append([]string{runMain + "=1", "PATH=" + os.Getenv("PATH"), "SKILLSTEWARD_DATA_DIR=" + w.dataDir}, env...)
	out, err := w.cmd.StdoutPipe()
	w.must(err)
	w.cmd.Stderr, w.output = w.cmd.Stdout, bufio.NewReader(out)
	w.must(w.cmd.Start())
}

func (w *wizard) setup(flags ...string) {
	w.run([]string{"GITHUB_SERVER_URL=" + w.github.URL}, append([]string{"setup", "--webhook-url", "http://127.0.0.1:1"}, flags...)...)
}

// await returns the first match of a pattern in what the program prints.
func (w *wizard) await(pattern string) string {
	w.Helper()
	var seen string
	for wanted := regexp.MustCompile(pattern); !wanted.MatchString(seen); {
		line, err := w.output.ReadString('\n')
		if seen += line; err != nil {
			w.Fatalf("no %s in:\n%s", pattern, seen)
		}
	}
	return regexp.MustCompile(pattern).FindString(seen)
}

func (w *wizard) address() string { return w.await(`http://\S+state=\w+`) }

// ends waits for an exit code, and returns what was printed and not yet read.
func (w *wizard) ends(code int, parts ...string) string {
	w.Helper()
	out, _ := io.ReadAll(w.output)
	if err := w.cmd.Wait(); w.cmd.ProcessState.ExitCode() != code {
		w.Errorf("%v: got %v, want exit code %d:\n%s", w.cmd.Args[1:], err, code, out)
	}
	w.shows(string(out), parts...)
	return string(out)
}

func (w *wizard) shows(text string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			w.Errorf("no %q in:\n%s", part, text)
		}
	}
}

// visit gets a page, or posts a form to it, and returns it and where it redirects.
func (w *wizard) visit(address string, form url.Values, status int) (page, next string) {
	w.Helper()
	request, err := http.NewRequestWithContext(w.Context(), http.MethodGet, address, strings.NewReader(form.Encode()))
	w.must(err)
	if form != nil {
		request.Method = http.MethodPost
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	reply, err := http.DefaultTransport.RoundTrip(request)
	w.must(err)
	defer func() { _ = reply.Body.Close() }()
	body, err := io.ReadAll(reply.Body)
	if err != nil || reply.StatusCode != status {
		w.Fatalf("%s gave %d, %v, want %d:\n%s", address, reply.StatusCode, err, status, body)
	}
	return string(body), reply.Header.Get("Location")
}

var manifestForm = regexp.MustCompile(`action="([^"]+)">\s*<input type="hidden" name="manifest" value="([^"]+)"`)

// confirm presses the first page's button, and returns that page and the address
// that GitHub sends the browser back to.
func (w *wizard) confirm() (page, callback string) {
	w.Helper()
	page, _ = w.visit(w.address(), nil, http.StatusOK)
	form := manifestForm.FindStringSubmatch(page)
	if form == nil {
		w.Fatalf("no form in:\n%s", page)
	}
	_, callback = w.visit(html.UnescapeString(form[1]), url.Values{"manifest": {html.UnescapeString(form[2])}}, http.StatusFound)
	return page, callback
}
