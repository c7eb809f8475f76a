package action_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// composite is action.yml, with the keys that the test knows how to honour.
type composite struct {
	Name, Description string
	Branding          map[string]string
	Inputs            map[string]struct{ Description, Default string }
	Outputs           map[string]struct{ Description, Value string }
	Runs              struct {
		Using string
		Steps []struct {
			ID, Name, Uses, Shell, Run string
			Env, With                  variables
		}
	}
}

var expression = regexp.MustCompile(`\$\{\{\s*(.*?)\s*\}\}`)

func expand(t *testing.T, text string, contexts variables) string {
	t.Helper()
	return expression.ReplaceAllStringFunc(text, func(match string) string {
		value, ok := contexts[expression.FindStringSubmatch(match)[1]]
		if !ok {
			t.Errorf("%s has no value", match)
		}
		return value
	})
}

// setUpGo stands in for actions/setup-go, with this machine's toolchain and caches.
func setUpGo(t *testing.T, env variables) {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "env", "-json", "GOROOT", "GOCACHE", "GOMODCACHE").Output()
	check(t, err)
	check(t, json.Unmarshal(out, &env))
	env["PATH"] = filepath.Join(env["GOROOT"], "bin") + string(os.PathListSeparator) + env["PATH"]
	env["GOTOOLCHAIN"], env["GOPROXY"] = "local", "off"
}

func TestActionYAMLRunsAsOnARunner(t *testing.T) {
	s := newStory(t)
	root, err := filepath.Abs("../..")
	check(t, err)
	file, err := os.Open(filepath.Join(root, "action.yml"))
	check(t, err)
	defer func() { check(t, file.Close()) }()
	var action composite
	decoder := yaml.NewDecoder(file)
	decoder.KnownFields(true)
	check(t, decoder.Decode(&action))
	if action.Runs.Using != "composite" {
		t.Fatalf("runs.using is %q", action.Runs.Using)
	}

	pull := s.repo.OpenPull(editDeploy("name: deploy", "name: ship"))
	env := s.runnerVariables(pull)
	env["GITHUB_ACTION_PATH"] = root
	env["GOOS"], env["GOFLAGS"] = "plan9", "-mod=vendor" // the calling job's own settings
	contexts := variables{"github.token": s.github.ActionsToken(), "github.action_path": root}
	for name, input := range action.Inputs {
		contexts["inputs."+name] = expand(t, input.Default, contexts)
	}
	for _, name := range []string{"attention", "dashboard", "issue"} {
		contexts["steps.review.outputs."+name] = ""
	}
	contexts["inputs.fail-on"], contexts["inputs.locale"] = "warning", "zh"

	var last job
	for _, step := range action.Runs.Steps {
		if strings.HasPrefix(step.Uses, "actions/setup-go@") {
			_, err := os.Stat(expand(t, step.With["go-version-file"], contexts))
			check(t, err)
			setUpGo(t, env)
			continue
		}
		if last.exit != 0 || step.Shell != "bash" || strings.Contains(step.Run, "${{") {
			t.Fatalf("step %q needs the steps before it to pass, `shell: bash`, and no expression in its script", step.Name)
		}
		stepEnv := maps.Clone(env)
		for name, value := range step.Env {
			stepEnv[name] = expand(t, value, contexts)
		}
		last = s.step(stepEnv, "bash", "--noprofile", "--norc", "-e", "-o", "pipefail", "-c", step.Run)
		for name, value := range last.outputs {
			contexts["steps."+step.ID+".outputs."+name] = value
		}
	}

	outputs := variables{}
	for name, output := range action.Outputs {
		outputs[name] = expand(t, output.Value, contexts)
	}
	last.want(1, variables{"verdict": "fail", "warnings": "1"})
	// A review leaves the outputs of a report empty.
	maps.Copy(last.outputs, variables{"attention": "", "dashboard": "", "issue": ""})
	if !maps.Equal(outputs, last.outputs) {
		t.Errorf("the action's outputs are %v, and the program's %v", outputs, last.outputs)
	}
	wantText(t, only(t, pull.Comments()).Body, "只改了元数据")
}
