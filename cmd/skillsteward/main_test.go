package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"skillsteward": main,
	})
}

// TestScripts runs the real command, and real git, through the stories in testdata/script.
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:                filepath.Join("testdata", "script"),
		RequireUniqueNames: true,
		Setup:              isolateGit,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":      exits,
			"json":       matchJSON,
			"skill":      writeSkill,
			"replace":    replace,
			"commit":     commit,
			"embeddings": serveEmbeddings,
			"judge":      serveJudge,
		},
	})
}

// isolatedGit hides the user's git configuration.
var isolatedGit = []string{
	"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
	"GIT_AUTHOR_NAME=Tester", "GIT_AUTHOR_EMAIL=tester@example.com",
	"GIT_COMMITTER_NAME=Tester", "GIT_COMMITTER_EMAIL=tester@example.com",
}

// isolateGit also hides any repository above the script's folder.
func isolateGit(env *testscript.Env) error {
	env.Vars = append(env.Vars, isolatedGit...)
	env.Vars = append(env.Vars,
		"GORACE=atexit_sleep_ms=0", // or each run under the race detector lasts a second
		"GOGC=1600",                // the heap that TuneGC allows, without the huge pages that so short a run never repays
		"GIT_CEILING_DIRECTORIES="+filepath.Dir(env.WorkDir),
	)
	return nil
}

func expectForm(ts *testscript.TestScript, wrong bool, form string) {
	if wrong {
		ts.Fatalf("usage: %s", form)
	}
}

// exits runs a program and requires one exit code, where `! exec` would accept any failure.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	expectForm(ts, negated || len(args) < 2, "exits CODE PROGRAM [ARG...]")
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit code %d, want %d", got, want)
	}
}

// matchJSON compares what a GJSON path selects from the last stdout with compact JSON.
// Scripts must quote a path that holds a '#', which would otherwise open a comment.
func matchJSON(ts *testscript.TestScript, negated bool, args []string) {
	expectForm(ts, negated || len(args) != 2, "json PATH WANT")
	document := ts.ReadFile("stdout")
	if !gjson.Valid(document) {
		ts.Fatalf("stdout is not JSON")
	}
	if got := gjson.Get(gjson.Get(document, args[0]).Raw, "@ugly").Raw; got != args[1] {
		ts.Fatalf("%s\n got: %s\nwant: %s", args[0], got, args[1])
	}
}

// writeSkill writes a sound skill into a folder, with any further lines of frontmatter.
func writeSkill(ts *testscript.TestScript, negated bool, args []string) {
	expectForm(ts, negated || len(args) < 1, "skill FOLDER [FIELD...]")
	folder := ts.MkAbs(args[0])
	slug := filepath.Base(folder)
	lines := append([]string{"---", "name: " + slug, "description: Does the work of " + slug + "."}, args[1:]...)
	lines = append(lines, "---", "", "Steps for "+slug+".", "")
	ts.Check(os.MkdirAll(folder, 0o750))
	ts.Check(os.WriteFile(filepath.Join(folder, "SKILL.md"), []byte(strings.Join(lines, "\n")), 0o600))
}

// replace changes the first occurrence of a text in a file. `\n` stands for a line end.
func replace(ts *testscript.TestScript, negated bool, args []string) {
	expectForm(ts, negated || len(args) != 3, "replace FILE OLD NEW")
	lineEnds := strings.NewReplacer(`\n`, "\n")
	before, after, found := strings.Cut(ts.ReadFile(args[0]), lineEnds.Replace(args[1]))
	if !found {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+lineEnds.Replace(args[2])+after), 0o600))
}

// commit records the whole current folder, which becomes a repository on branch main if it is none yet.
func commit(ts *testscript.TestScript, negated bool, args []string) {
	expectForm(ts, negated || len(args) != 1, "commit MESSAGE")
	if _, err := os.Stat(ts.MkAbs(".git")); err != nil {
		ts.Check(ts.Exec("git", "init", "--quiet", "--initial-branch=main", "--template="))
	}
	ts.Check(ts.Exec("git", "add", "--all"))
	ts.Check(ts.Exec("git", "-c", "maintenance.auto=false", "commit", "--quiet", "--allow-empty", "--message", args[0]))
}
