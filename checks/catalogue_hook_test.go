package checks_test

import (
	"strconv"
	"testing"
	"testing/fstest"
)

func hooksRunning(command string) string {
	return `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": ` + strconv.Quote(command) + `}]}]}}`
}

func TestAHookThatCannotStartItsScript(t *testing.T) {
	const root, reported = "${CLAUDE_PLUGIN_ROOT}", "hook warning"
	plugin := pluginFiles{"kit/" + claudeManifest: `{"name": "kit"}`, "kit/hooks/run.sh": "true", "kit/.claude/own.sh": "true"}
	for command, want := range map[string]string{
		"./hooks/run.sh":                           reported,
		"bash hooks/run.sh --all":                  reported,
		`"` + root + `/hooks/run.sh"`:              reported,
		`node "$CLAUDE_PLUGIN_ROOT"/gone.js`:       reported,
		"sh " + root + "/Hooks/run.sh":             reported,
		`sh "` + root + `/hooks/run.sh"`:           "",
		"node " + root + "/dist/run.js":            "",
		"sh " + root + "/hooks/$NAME.sh":           "",
		"sh " + root + "/gone.sh || true":          "",
		"cd " + root + " && sh ./hooks/run.sh":     "",
		"./gradlew check":                          "",
		"sh .claude/own.sh":                        "",
		`sh "$CLAUDE_PROJECT_DIR/hooks/absent.sh"`: "",
		"node -e 'run()'":                          "",
	} {
		result := checkPlugins(t, plugin.with(pluginFiles{"kit/hooks/hooks.json": hooksRunning(command)}), nil)
		if got := catalogueVerdicts(result, result.Findings); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
	relative := hooksRunning("./hooks/run.sh")
	for name, test := range map[string]struct {
		files pluginFiles
		want  string
	}{
		"in the manifest":   {pluginFiles{"kit/" + claudeManifest: `{"name": "kit", "hooks": ` + relative + `}`}, reported},
		"in a named file":   {pluginFiles{"kit/" + claudeManifest: `{"name": "kit", "hooks": "./more.json"}`, "kit/more.json": relative}, reported},
		"not JSON":          {pluginFiles{"kit/hooks/hooks.json": relative + ","}, reported},
		"in a file unnamed": {pluginFiles{"kit/hooks/hooks-cursor.json": relative}, ""},
		"another host's":    {pluginFiles{"b/.cursor-plugin/plugin.json": `{"name": "b"}`, "b/hooks/hooks.json": relative, "b/hooks/run.sh": "true"}, ""},
	} {
		result := checkPlugins(t, plugin.with(test.files), nil)
		if got := catalogueVerdicts(result, result.Findings); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestAHookLosesItsScript(t *testing.T) {
	tree := func(script *fstest.MapFile) fstest.MapFS {
		files := indexedTree("skills/a", claudeManifest, `{"name": "kit"}`, "hooks/hooks.json", hooksRunning("${CLAUDE_PLUGIN_ROOT}/hooks/run.sh"))
		if script != nil {
			files["hooks/run.sh"] = script
		}
		return files
	}
	before := tree(&fstest.MapFile{Data: []byte("true"), Mode: 0o755})
	for want, after := range map[string]fstest.MapFS{
		"catalogue-hook hooks/hooks.json:1 warning": tree(&fstest.MapFile{Data: []byte("true")}),
		"path-removed hooks/hooks.json:1 warning":   tree(nil),
	} {
		if got := introducedBy(t, before, after, "catalogue-hook", "path-removed"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
