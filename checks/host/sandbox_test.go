package host_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/checks/host"
)

// installHosts has npm put the hosts that can be asked in the cache, and returns its node_modules.
// It skips the test unless .ci/hosts started it.
func installHosts(t *testing.T) string {
	t.Helper()
	cache := os.Getenv("SKILLSTEWARD_HOSTS_CACHE")
	if cache == "" {
		t.Skip("run .ci/hosts to ask the real hosts")
	}
	modules := filepath.Join(cache, "node_modules")
	var missing []string
	for _, h := range askedHosts() {
		version := h.Basis.Version
		if os.Getenv("SKILLSTEWARD_HOSTS_LATEST") != "" {
			version = "latest"
		}
		if installedVersion(modules, h) != version {
			missing = append(missing, h.Basis.Source+"@"+version)
		}
	}
	if len(missing) > 0 {
		// No install script runs, since this step has the network.
		args := append([]string{"install", "--prefix", cache, "--ignore-scripts", "--save-exact", "--no-audit", "--no-fund"}, missing...)
		if out, err := exec.CommandContext(t.Context(), "npm", args...).CombinedOutput(); err != nil {
			t.Fatalf("npm %q: %v\n%s", args, err, out)
		}
	}
	return modules
}

func askedHosts() []*host.Host {
	return slices.DeleteFunc(host.All(), func(h *host.Host) bool { return h.Basis.Method != host.HostRun })
}

func installedVersion(modules string, h *host.Host) string {
	var manifest struct{ Version string }
	text, err := os.ReadFile(filepath.Join(modules, h.Basis.Source, "package.json"))
	if err != nil || json.Unmarshal(text, &manifest) != nil {
		return ""
	}
	return manifest.Version
}

// sandbox runs a host's program with no network, a scratch home and project, and no other environment.
type sandbox struct {
	t                      *testing.T
	modules, home, project string
	env                    []string
}

func newSandbox(t *testing.T, modules string) *sandbox {
	t.Helper()
	return &sandbox{t: t, modules: modules, home: t.TempDir(), project: t.TempDir()}
}

// command takes the program's path within node_modules.
func (s *sandbox) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(s.t.Context(), 5*time.Minute)
	s.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "unshare", append([]string{"--net", "--map-root-user", filepath.Join(s.modules, program)}, args...)...)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = s.project, &bytes.Buffer{}, time.Second
	cmd.Env = append([]string{"HOME=" + s.home, "PATH=" + os.Getenv("PATH"), "NO_COLOR=1"}, s.env...)
	return cmd
}

// output goes through a file, since some hosts exit before a pipe has taken all of it.
func (s *sandbox) output(cmd *exec.Cmd) []byte {
	s.t.Helper()
	file, err := os.Create(filepath.Join(s.t.TempDir(), "stdout"))
	s.must(cmd, err)
	cmd.Stdout = file
	s.must(cmd, cmd.Run())
	s.must(cmd, file.Close())
	out, err := os.ReadFile(file.Name())
	s.must(cmd, err)
	return out
}

// converse sends lines and keeps standard input open until isAnswer accepts a JSON value.
func (s *sandbox) converse(cmd *exec.Cmd, lines string, isAnswer func(json.RawMessage) bool) {
	s.t.Helper()
	stdin, err := cmd.StdinPipe()
	s.must(cmd, err)
	stdout, err := cmd.StdoutPipe()
	s.must(cmd, err)
	s.must(cmd, cmd.Start())
	_, err = io.WriteString(stdin, lines)
	for decoder := json.NewDecoder(stdout); err == nil; {
		var message json.RawMessage
		if err = decoder.Decode(&message); err == nil && isAnswer(message) {
			break
		}
	}
	// The host is a server, so how it ends says nothing.
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	s.must(cmd, err)
}

func (s *sandbox) must(cmd *exec.Cmd, err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatalf("%s: %v\n%s", cmd, err, cmd.Stderr)
	}
}
