package action_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

func TestABranchIsBuiltOnceAndLeavesTheJobsGoAlone(t *testing.T) {
	r := newRunner(t, "main")
	// The job's own Go is too old, and set up for other work.
	r.shadow("go", "echo go version go1.19.13 linux/amd64")
	own, toolCache := t.TempDir(), t.TempDir()
	maps.Copy(r.env, variables{
		"GOOS": "plan9", "GOFLAGS": "-mod=vendor", "GOTOOLCHAIN": "go1.19.13", "RUNNER_TOOL_CACHE": toolCache,
		"GOROOT": own, "GOPATH": own, "GOCACHE": own, "GOMODCACHE": own,
	})
	check(t, os.MkdirAll(filepath.Join(toolCache, "go", "1.26.0"), 0o750))
	check(t, os.Symlink(goSettings(t)["GOROOT"], filepath.Join(toolCache, "go", "1.26.0", "x64")))
	r.contexts["inputs.fail-on"], r.contexts["inputs.locale"] = "warning", "zh"

	pull := r.repo.OpenPull(editDeploy("name: deploy", "name: ship"))
	review := r.play(pull)
	r.wantSteps(downloadStep, restoreStep, buildStep, saveStep, reviewStep)
	review.want(1, variables{"verdict": "fail", "warnings": "1"})
	wantText(t, only(t, pull.Comments()).Body, "只改了元数据")
	written, err := os.ReadDir(own)
	check(t, err)
	wantNone(t, written)

	outputs := variables{}
	for name, output := range r.action.Outputs {
		outputs[name] = r.expand(output.Value)
	}
	// A review leaves the outputs of a report empty.
	maps.Copy(review.outputs, variables{"attention": "", "dashboard": "", "issue": ""})
	if !maps.Equal(outputs, review.outputs) {
		t.Errorf("the action's outputs are %v, and the program's %v", outputs, review.outputs)
	}

	// The build has no other command, and must not take one for `action`.
	other := r.step(variables{}, filepath.Join(r.value("runner.temp"), "skillsteward-bin", "skillsteward"), "check")
	other.want(2, nil)
	wantText(t, other.log, "install skillsteward")

	// The next job needs no Go at all.
	delete(r.env, "RUNNER_TOOL_CACHE")
	r.play(pull).want(1, variables{"verdict": "fail"})
	r.wantSteps(downloadStep, restoreStep, reviewStep)
}

func TestTheCacheKeyFollowsTheActionsSources(t *testing.T) {
	r := newRunner(t, "main")
	r.shadow("go", "exit 127")
	pull := r.repo.OpenPull(misspell())
	script := string(read(t, r.env["GITHUB_ACTION_PATH"], "action.sh"))
	key := func(changes variables) string {
		files := variables{"action.sh": script, "go.sum": "one", "checks/rule.go": "one", "checks/examples/a b.txtar": "one"}
		maps.Copy(files, changes)
		r.env["GITHUB_ACTION_PATH"] = t.TempDir()
		for name, content := range files {
			path := filepath.Join(r.env["GITHUB_ACTION_PATH"], name)
			check(t, os.MkdirAll(filepath.Dir(path), 0o750))
			check(t, os.WriteFile(path, []byte(content), 0o600))
		}
		r.play(pull)
		return r.value("steps.download.outputs.source-key")
	}
	first := key(nil)
	for name, matters := range map[string]bool{
		"go.sum": true, "checks/rule.go": true, "checks/examples/a b.txtar": true, "new/new.go": true,
		"checks/rule_test.go": false, "checks/testdata/a": false, "docs/a.md": false,
	} {
		if changed := key(variables{name: "two"}) != first; changed != matters {
			t.Errorf("editing %s changes the key: %t", name, changed)
		}
	}
	if r.env["RUNNER_ARCH"] = "ARM64"; key(nil) == first {
		t.Error("two kinds of runner share a key")
	}
}

func TestARunnerWithoutGoIsToldWhatToDo(t *testing.T) {
	r := newRunner(t, "main")
	r.shadow("go", "exit 127")
	r.play(r.repo.OpenPull(misspell())).want(3, nil)
	r.wantSteps(downloadStep, restoreStep, buildStep)
	wantText(t, r.log, "::error", "release tag", "actions/setup-go")
}

func TestEveryActionThatWeUseIsPinned(t *testing.T) {
	workflows, err := filepath.Glob("../../.github/workflows/*.yml")
	check(t, err)
	uses, pinned := regexp.MustCompile(`(?m)^[ -]*uses: (.*)$`), regexp.MustCompile(`^\./|@[0-9a-f]{40} # v[\d.]+$`)
	for _, name := range append(workflows, "../../action.yml") {
		for _, match := range uses.FindAllStringSubmatch(string(read(t, name)), -1) {
			if !pinned.MatchString(match[1]) {
				t.Errorf("%s uses %s; pin a commit, and name its version in a comment", name, match[1])
			}
		}
	}
}
