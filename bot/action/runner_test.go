package action_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
	"github.com/skillsteward/skillsteward/internal/testkit/testrun"
)

// binary is the real program, built once for all stories.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "skillsteward-test-")
	if err != nil {
		log.Fatal(err)
	}
	binary = filepath.Join(dir, "skillsteward")
	if err := testrun.Build(context.Background(), "../../cmd/skillsteward", binary); err != nil {
		log.Fatal(errors.Join(err, os.RemoveAll(dir)))
	}
	defer func() { _ = os.RemoveAll(dir) }()
	testrun.Oversubscribe()
	m.Run()
}

const (
	deployPath = fakegithub.DeployPath
	deploy     = fakegithub.Deploy
	fetchLogs  = fakegithub.FetchLogs
)

// editDeploy replaces text in the deploy skill, given as old and new in pairs.
func editDeploy(pairs ...string) fakegithub.Change {
	return fakegithub.Write(deployPath, strings.NewReplacer(pairs...).Replace(deploy))
}

// misspell gives deploy one error, on line 6.
func misspell() fakegithub.Change { return editDeploy("fetch-logs", "fetch-log") }

// story is a repository with two sound skills, and a runner for its workflow.
type story struct {
	t      *testing.T
	github *fakegithub.Server
	repo   *fakegithub.Repo
}

func newStory(t *testing.T) *story {
	t.Helper()
	t.Parallel()
	s := &story{t: t, github: fakegithub.New(t)}
	s.repo = s.github.CreateLibrary("acme/skills")
	// go-github cannot decode these, so every story would fail if it were asked to.
	s.repo.Configure(fakegithub.Settings{MultiSelectProperties: map[string][]string{"teams": {"docs", "ops"}}})
	return s
}

type variables map[string]string

func (v variables) list() []string {
	var list []string
	for name, value := range v {
		list = append(list, name+"="+value)
	}
	return list
}

// runnerVariables are what the runner gives every step of a new job.
func (s *story) runnerVariables(pull *fakegithub.Pull) variables {
	temp := s.t.TempDir()
	v := variables{
		"PATH":                os.Getenv("PATH"),
		"HOME":                s.t.TempDir(),
		"RUNNER_TEMP":         temp,
		"CI":                  "true",
		"GITHUB_ACTIONS":      "true",
		"GITHUB_WORKSPACE":    s.t.TempDir(),
		"GITHUB_SERVER_URL":   s.github.URL,
		"GITHUB_API_URL":      s.github.URL + "/api/v3",
		"GITHUB_GRAPHQL_URL":  s.github.URL + "/api/graphql",
		"GITHUB_REPOSITORY":   s.repo.FullName,
		"GITHUB_RUN_ID":       "42",
		"GITHUB_SHA":          pull.MergeSHA(),
		"GITHUB_EVENT_NAME":   "pull_request",
		"GITHUB_EVENT_PATH":   pull.EventFile("synchronize"),
		"GITHUB_OUTPUT":       filepath.Join(temp, "output"),
		"GITHUB_STEP_SUMMARY": filepath.Join(temp, "summary"),
	}
	for _, file := range []string{"GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY"} {
		check(s.t, os.WriteFile(v[file], nil, 0o600))
	}
	return v
}

// job is what a finished step leaves behind.
type job struct {
	t       *testing.T
	exit    int
	log     string
	summary string
	outputs variables
	writes  []string // the API operations that changed something
}

// run runs `skillsteward action` for the pull request as it is now.
func (s *story) run(pull *fakegithub.Pull, overrides ...variables) job {
	s.t.Helper()
	env := s.runnerVariables(pull)
	env["INPUT_TOKEN"] = s.github.ActionsToken()
	env["INPUT_MAX_WAIT"] = "1ms"
	env["TMPDIR"] = s.t.TempDir()
	for _, override := range overrides {
		maps.Copy(env, override)
	}
	j := s.step(env, binary, "action")
	if left, err := os.ReadDir(env["TMPDIR"]); err != nil || len(left) > 0 {
		s.t.Errorf("temporary files were left: %v, %v", left, err)
	}
	return j
}

var outputRecord = regexp.MustCompile(`(?m)^(\w+)<<.+\n(.*)\n`)

func (s *story) step(env variables, program string, args ...string) job {
	s.t.Helper()
	earlier := len(s.github.Requests())
	var log bytes.Buffer
	cmd := exec.CommandContext(s.t.Context(), program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = env["GITHUB_WORKSPACE"], env.list(), &log, &log
	if err := cmd.Run(); cmd.ProcessState == nil {
		s.t.Fatal(err)
	}
	s.t.Logf("log:\n%s", &log)

	// A story may take these files away, and then expects nothing in them.
	summary, _ := os.ReadFile(env["GITHUB_STEP_SUMMARY"])
	outputs, _ := os.ReadFile(env["GITHUB_OUTPUT"])
	j := job{t: s.t, exit: cmd.ProcessState.ExitCode(), log: log.String(), summary: string(summary), outputs: variables{}}
	for _, record := range outputRecord.FindAllStringSubmatch(string(outputs), -1) {
		j.outputs[record[1]] = record[2]
	}
	for _, request := range s.github.Requests()[earlier:] {
		if request.Method != http.MethodGet && request.Operation != "graphql" && request.Status < http.StatusMultipleChoices {
			j.writes = append(j.writes, request.Operation)
		}
	}
	if token := env["INPUT_TOKEN"]; token != "" && strings.Contains(j.log+j.summary, token) {
		s.t.Error("the token was printed")
	}
	return j
}

// failing makes every request for one API operation fail.
func (s *story) failing(operation string, fault fakegithub.Fault) {
	s.github.Intercept(fakegithub.On(operation, fault))
}

func (j job) want(exit int, outputs variables) {
	j.t.Helper()
	if j.exit != exit {
		j.t.Errorf("exit code %d, want %d", j.exit, exit)
	}
	for name, want := range outputs {
		if got := j.outputs[name]; got != want {
			j.t.Errorf("output %s = %q, want %q", name, got, want)
		}
	}
}

// commands are the lines of the log that the runner would obey.
func (j job) commands() []string {
	lines := strings.FieldsFunc(j.log, func(r rune) bool { return r == '\n' || r == '\r' })
	return slices.DeleteFunc(lines, func(line string) bool {
		return !strings.HasPrefix(strings.TrimSpace(line), "::") && !strings.Contains(line, "##[")
	})
}

// lastRun is the newest check run of the head, which must have ended as given.
func lastRun(t *testing.T, pull *fakegithub.Pull, conclusion string) fakegithub.CheckRun {
	t.Helper()
	runs := pull.CheckRuns()
	if len(runs) == 0 {
		t.Fatal("the head has no check run")
	}
	run := runs[len(runs)-1]
	if run.Name != "skillsteward" || run.Status != "completed" || run.Conclusion != conclusion {
		t.Errorf("check run %q is %s with %q, want %q", run.Name, run.Status, run.Conclusion, conclusion)
	}
	return run
}

func wantAnnotations(t *testing.T, run fakegithub.CheckRun, want ...string) {
	t.Helper()
	var got []string
	for _, a := range run.Annotations {
		got = append(got, fmt.Sprintf("%s:%d %s %s", a.Path, a.StartLine, a.Level, a.Title))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got annotations %q, want %q", got, want)
	}
}

func only[T any](t *testing.T, list []T) T {
	t.Helper()
	if len(list) != 1 {
		t.Fatalf("got %d, want exactly one: %+v", len(list), list)
	}
	return list[0]
}

func wantNone[T any](t *testing.T, list []T) {
	t.Helper()
	if len(list) > 0 {
		t.Errorf("got %+v, want none", list)
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
