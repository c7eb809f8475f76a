package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

var checkout = os.DirFS(filepath.Join("..", ".."))

// TestDockerfile runs the build stage's commands without Docker, and starts what the
// last stage would copy from it.
func TestDockerfile(t *testing.T) {
	if testing.Short() {
		t.Skip("builds both programs")
	}
	t.Parallel()
	stages := strings.Split("\n"+strings.ReplaceAll(readSource(t, "Dockerfile"), "\\\n", " "), "\nFROM ")
	root := t.TempDir()
	dir, lastRun, env := root, "", os.Environ()
	buildArgs := map[string]string{"TARGETOS": runtime.GOOS, "TARGETARCH": runtime.GOARCH}
	shell := func(script string, extra ...string) ([]byte, error) {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
		cmd.Dir, cmd.Env = dir, slices.Concat(env, extra)
		return cmd.CombinedOutput()
	}
	for _, line := range strings.Split(stages[1], "\n")[1:] {
		verb, rest, _ := strings.Cut(line, " ")
		switch args := strings.Fields(rest); verb {
		case "", "#":
		case "ENV":
			env = append(env, args...)
		case "ARG":
			for _, name := range args {
				env = append(env, name+"="+buildArgs[name])
			}
		case "WORKDIR":
			dir = filepath.Join(root, rest)
		case "COPY":
			copyContext(t, args[:len(args)-1], filepath.Join(dir, args[len(args)-1]))
		case "RUN":
			if out, err := shell(rest); err != nil {
				t.Fatalf("%s: %v\n%s", line, err, out)
			}
			lastRun = rest
		default:
			t.Fatalf("this test cannot run %s", line)
		}
	}
	// A second build would take long; Go's refusal shows that the target reaches it.
	if out, _ := shell(lastRun, "TARGETOS=plan9", "TARGETARCH=s390x"); !strings.Contains(string(out), "plan9/s390x") {
		t.Errorf("the build ignores the target platform:\n%s", out)
	}

	instruction := func(prefix string) string {
		_, rest, found := strings.Cut(stages[2], "\n"+prefix+" ")
		if !found {
			t.Fatalf("the image has no %s", prefix)
		}
		value, _, _ := strings.Cut(rest, "\n")
		return value
	}
	var command []string
	if err := json.Unmarshal([]byte(instruction("CMD")), &command); err != nil {
		t.Fatalf("CMD needs the JSON form, or a shell swallows SIGTERM: %v", err)
	}
	dir = filepath.Join(root, strings.Fields(instruction("COPY --from=build"))[0])
	for _, script := range []string{"./skillsteward rules", "./" + strings.Join(command, " ") + " --help"} {
		if out, err := shell(script); err != nil {
			t.Errorf("%s: %v\n%s", script, err, out)
		}
	}
	if user, _, _ := strings.Cut(instruction("USER"), ":"); user == "0" || user == "root" {
		t.Error("the image runs as root")
	}
	if !strings.Contains(instruction("ENV"), "SKILLSTEWARD_DATA_DIR="+instruction("VOLUME")+" ") {
		t.Error("the data folder is not the volume")
	}
}

// copyContext copies those of the sources that .dockerignore lets through.
func copyContext(t *testing.T, sources []string, to string) {
	t.Helper()
	ignored := strings.Fields(readSource(t, ".dockerignore"))
	for _, source := range sources {
		err := fs.WalkDir(checkout, source, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			hidden := slices.ContainsFunc(ignored, func(pattern string) bool {
				return doublestar.MatchUnvalidated(strings.TrimPrefix(pattern, "/"), name)
			})
			switch {
			case hidden && entry.IsDir():
				return fs.SkipDir
			case hidden || !entry.Type().IsRegular():
				return nil
			}
			if err := os.MkdirAll(filepath.Join(to, path.Dir(name)), 0o750); err != nil {
				return err
			}
			return os.WriteFile(filepath.Join(to, name), []byte(readSource(t, name)), 0o600)
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func readSource(t *testing.T, name string) string {
	t.Helper()
	data, err := fs.ReadFile(checkout, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
