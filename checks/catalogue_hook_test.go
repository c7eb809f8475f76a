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
		"in the manifest":   {pluginFiles{"kit/" + claudeManifest: `{"name": "kit", ` + relative[1:]}, reported},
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

func TestAMalformedHook(t *testing.T) {
	const hook, reported = `{"type": "command", "command": "true"}`, "hook warning"
	const events = `{"Stop": [{"hooks": [` + hook + `]}]}`
	verdict := func(files pluginFiles) string {
		result := checkPlugins(t, pluginFiles{"kit/" + claudeManifest: `{"name": "kit"}`}.with(files), nil)
		return catalogueVerdicts(result, result.Findings)
	}
	for hooks, want := range map[string]string{
		events:                            "",
		`{}`:                              "",
		`{"Note": "none yet"}`:            "",
		`{"stop": [{"command": "true"}]}`: "",
		`{"Stop": [{"hooks": [{"type": "prompt", "prompt": "Done?"}]}]}`:    "",
		`{"hooks": ` + events + `}`:                                         reported,
		`{"Stop": {"hooks": [` + hook + `]}}`:                               reported,
		`{"Stop": [` + hook + `, ` + hook + `]}`:                            reported,
		`{"Stop": [{"hooks": [{"command": "true"}]}]}`:                      reported,
		`{"Stop": [{"hooks": [{"type": "command"}]}]}`:                      reported,
		`{"Stop": [{"hooks": [{"type": "command", "command": ["true"]}]}]}`: reported,
	} {
		if got := verdict(pluginFiles{"kit/hooks/hooks.json": `{"hooks": ` + hooks + `}`}); got != want {
			t.Errorf("in a file, %s: got %q, want %q", hooks, got, want)
		}
		if got := verdict(pluginFiles{"kit/" + claudeManifest: `{"name": "kit", "hooks": [` + hooks + `]}`}); got != want {
			t.Errorf("in the manifest, %s: got %q, want %q", hooks, got, want)
		}
	}
	for file, want := range map[string]string{events: reported, `[]`: reported, `{"hooks": [` + hook + `]}`: reported, `{"modules": []}`: ""} {
		if got := verdict(pluginFiles{"kit/hooks/hooks.json": file}); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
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
