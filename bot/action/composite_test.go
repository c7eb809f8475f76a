package action_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

// composite is action.yml, with the keys that the test knows how to honour.
type composite struct {
	Name, Description string
	Branding          map[string]string
	Inputs            map[string]struct{ Description, Default string }
	Outputs           map[string]struct{ Description, Value string }
	Runs              struct {
		Using string
		Steps []compositeStep
	}
}

type compositeStep struct {
	ID, Name, If, Uses, Shell, Run string
	Env, With                      variables
}

// runner plays action.yml with only the variables that a real runner would set.
type runner struct {
	*story
	action composite
	// env overrides the runner's variables, and contexts holds what ${{ }} may name.
	env, contexts variables
	// cache stands in for GitHub's, and maps a key to a copy of a folder.
	cache variables
	// temp is the last part of RUNNER_TEMP.
	temp string
	// ran names the last job's steps, and log is what they printed.
	ran []string
	log string
}

const (
	downloadStep = "Download skillsteward"
	restoreStep  = "Restore an earlier build"
	buildStep    = "Build skillsteward"
	saveStep     = "Save the build"
	reviewStep   = "Review or report"
)

func newRunner(t *testing.T, ref string) *runner {
	t.Helper()
	r := &runner{story: newStory(t), cache: variables{}, temp: "临时 文件"}
	root, err := filepath.Abs("../..")
	check(t, err)
	decoder := yaml.NewDecoder(bytes.NewReader(read(t, root, "action.yml")))
	decoder.KnownFields(true)
	check(t, decoder.Decode(&r.action))
	if r.action.Runs.Using != "composite" {
		t.Fatalf("runs.using is %q", r.action.Runs.Using)
	}
	if ref != "" {
		downloaded := filepath.Join(t.TempDir(), "_actions", "tools", "skillsteward", ref)
		check(t, os.MkdirAll(filepath.Dir(downloaded), 0o750))
		check(t, os.Symlink(root, downloaded))
		root = downloaded
	}
	r.env = variables{"GITHUB_ACTION_PATH": root, "RUNNER_OS": "Linux", "RUNNER_ARCH": "X64", "GOPROXY": "off"}
	// Inside another composite action, these contexts name that one.
	r.contexts = variables{"github.token": r.github.ActionsToken(), "github.action_ref": "v9.9.9", "github.action_repository": "tools/wrapper"}
	for name, input := range r.action.Inputs {
		r.contexts["inputs."+name] = r.expand(input.Default)
	}
	return r
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return content
}

var (
	expression = regexp.MustCompile(`\$\{\{\s*(.*?)\s*\}\}`)
	condition  = regexp.MustCompile(`^(\S+) != '(\w*)'$`)
	shortForm  = regexp.MustCompile(`(?m)^([\w-]+)=(.*)$`)
)

func (r *runner) expand(text string) string {
	return expression.ReplaceAllStringFunc(text, func(match string) string { return r.value(expression.FindStringSubmatch(match)[1]) })
}

// value is empty for an output that its step did not set.
func (r *runner) value(name string) string {
	value, known := r.contexts[name]
	if !known && !slices.ContainsFunc(r.action.Runs.Steps, func(step compositeStep) bool { return strings.HasPrefix(name, "steps."+step.ID+".outputs.") }) {
		r.t.Errorf("%s has no value", name)
	}
	return value
}

func (r *runner) holds(test string) bool {
	for clause := range strings.SplitSeq(test, " && ") {
		parts := condition.FindStringSubmatch(clause)
		if parts == nil {
			r.t.Fatalf("the test cannot evaluate %q", clause)
		}
		if r.value(parts[1]) == parts[2] {
			return false
		}
	}
	return true
}

// play runs a new job until a step fails, and returns the last script that ran.
func (r *runner) play(pull *fakegithub.Pull) (last job) {
	r.t.Helper()
	env := r.runnerVariables(pull)
	maps.Copy(env, r.env)
	env["RUNNER_TEMP"] = filepath.Join(env["RUNNER_TEMP"], r.temp)
	check(r.t, os.Mkdir(env["RUNNER_TEMP"], 0o750))
	maps.DeleteFunc(r.contexts, func(name, _ string) bool { return strings.HasPrefix(name, "steps.") })
	r.contexts["runner.temp"], r.ran, r.log = env["RUNNER_TEMP"], nil, ""
	for _, step := range r.action.Runs.Steps {
		if last.exit != 0 || step.If != "" && !r.holds(step.If) {
			continue
		}
		r.ran = append(r.ran, step.Name)
		if step.Uses != "" {
			r.useCache(step)
			continue
		}
		last = r.script(step, maps.Clone(env))
		r.log += last.log
		for name, value := range last.outputs {
			r.contexts["steps."+step.ID+".outputs."+name] = value
		}
	}
	if left, _ := filepath.Glob(filepath.Join(filepath.Dir(env["RUNNER_TEMP"]), "*", "skillsteward-work")); len(left) > 0 {
		r.t.Errorf("%s was left behind", left)
	}
	return last
}

func (r *runner) script(step compositeStep, env variables) job {
	r.t.Helper()
	if step.Shell != "bash" || strings.Contains(step.Run, "${{") {
		r.t.Fatalf("step %q needs `shell: bash`, and no expression in its script", step.Name)
	}
	for name, value := range step.Env {
		env[name] = r.expand(value)
	}
	files := r.t.TempDir()
	for _, name := range []string{"GITHUB_OUTPUT", "GITHUB_ENV", "GITHUB_PATH"} {
		env[name] = filepath.Join(files, name)
		check(r.t, os.WriteFile(env[name], nil, 0o600))
	}
	if step.Name == buildStep {
		lendGoCaches(r.t, filepath.Join(env["RUNNER_TEMP"], "skillsteward-work"))
	}
	j := r.step(env, "bash", "--noprofile", "--norc", "-e", "-o", "pipefail", "-c", step.Run)
	for _, record := range shortForm.FindAllStringSubmatch(string(read(r.t, env["GITHUB_OUTPUT"])), -1) {
		j.outputs[record[1]] = record[2]
	}
	if changes := slices.Concat(read(r.t, env["GITHUB_ENV"]), read(r.t, env["GITHUB_PATH"])); len(changes) > 0 {
		r.t.Errorf("step %q changes the job's later steps: %s", step.Name, changes)
	}
	return j
}

// useCache stands in for the only actions allowed, which leave the job's environment alone.
func (r *runner) useCache(step compositeStep) {
	r.t.Helper()
	path, key := r.expand(step.With["path"]), r.expand(step.With["key"])
	switch name, _, _ := strings.Cut(step.Uses, "@"); name {
	case "actions/cache/restore":
		if saved, hit := r.cache[key]; hit {
			check(r.t, os.CopyFS(path, os.DirFS(saved)))
			r.contexts["steps."+step.ID+".outputs.cache-hit"] = "true"
		}
	case "actions/cache/save":
		r.cache[key] = r.t.TempDir()
		check(r.t, os.CopyFS(r.cache[key], os.DirFS(path)))
	default:
		r.t.Fatalf("the test cannot play %s", step.Uses)
	}
}

// lendGoCaches links this machine's caches where the build keeps its own, so it needs no network.
func lendGoCaches(t *testing.T, work string) {
	t.Helper()
	check(t, os.MkdirAll(work, 0o750))
	settings := goSettings(t)
	check(t, os.Symlink(settings["GOCACHE"], filepath.Join(work, "cache")))
	check(t, os.Symlink(settings["GOMODCACHE"], filepath.Join(work, "modules")))
}

func goSettings(t *testing.T) (settings variables) {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "env", "-json", "GOROOT", "GOCACHE", "GOMODCACHE").Output()
	check(t, err)
	check(t, json.Unmarshal(out, &settings))
	return settings
}

func (r *runner) wantSteps(names ...string) {
	r.t.Helper()
	if !slices.Equal(r.ran, names) {
		r.t.Errorf("ran %q, want %q", r.ran, names)
	}
}

// shadow puts a shell script ahead of a program on the runner's PATH.
func (r *runner) shadow(program, script string) {
	r.t.Helper()
	dir := r.t.TempDir()
	check(r.t, os.WriteFile(filepath.Join(dir, program), []byte("#!/bin/sh\n"+script+"\n"), 0o700)) //nolint:gosec // it is to be run
	r.env["PATH"] = dir + string(os.PathListSeparator) + os.Getenv("PATH")
}
