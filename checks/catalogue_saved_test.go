package checks_test

import (
	"strings"
	"testing"
)

// Each manifest has a fault that shows only if the file is read. host is the one that a refusal names.
var faultyManifests = []struct{ path, members, host string }{
	{marketplace, `"name": "acme"|"owner": {"name": "Zoë"}|"plugins": [{"name": "x", "source": "./gone"}]`, "Claude Code"},
	{claudeManifest, `"name": "kit"|"skills": ["./gone"]`, "Claude Code"},
	{codexMarketplace, `"name": "acme"|"plugins": [{"name": "x", "source": "./gone"}]`, "Codex"},
	{codexManifest, `"name": "kit"|"skills": ["./gone"]`, "Codex"},
	{".github/plugin/marketplace.json", `"name": "acme"|"plugins": []`, "Copilot CLI"},
	{".github/plugin/plugin.json", `"name": "kit"|"skills": ["./gone"]`, "Copilot CLI"},
	{".cursor-plugin/marketplace.json", `"name": "acme"|"plugins": [{"name": "x", "source": "./gone"}]`, "Cursor"},
	{".cursor-plugin/plugin.json", `"name": "kit"|"skills": ["./gone"]`, "Cursor"},
	{"gemini-extension.json", `"name": "a_b"|"version": "1.0.0"`, "Gemini CLI"},
	{"plugin.json", `"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"|"name": "Kit"`, "Agent Plugins"},
}

func TestManifestsAsPeopleSaveThem(t *testing.T) {
	for _, m := range faultyManifests {
		said := func(text string) string {
			result := checkPlugins(t, pluginFiles{m.path: text, "skills": "skills/a"}, nil)
			var lines []string
			for _, f := range result.Findings {
				lines = append(lines, f.Rule+": "+f.Message)
			}
			for _, skipped := range result.Skipped {
				lines = append(lines, "skipped: "+skipped.Reason)
			}
			return strings.Join(lines, "\n")
		}
		object := func(members string) string { return "{\n  " + strings.ReplaceAll(members, "|", ",\n  ") + "\n}\n" }
		text := object(m.members)
		want := said(text)
		if want == "" {
			t.Fatalf("%s has no finding to compare", m.path)
		}
		first, rest, _ := strings.Cut(m.members, "|")
		for name, saved := range map[string]string{
			"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "tabs": strings.ReplaceAll(text, "  ", "\t"), "one line": strings.ReplaceAll(text, "\n", ""),
			"reordered": object(rest + "|" + first), "escaped slashes": strings.ReplaceAll(text, "/", `\/`),
		} {
			if got := said(saved); got != want {
				t.Errorf("%s, %s: got %q, want %q", m.path, name, got, want)
			}
		}
		if got := said("\uFEFF" + text); (got != want) != (m.host == "Codex") || got != want && !strings.Contains(got, "byte-order mark") {
			t.Errorf("%s, with a byte-order mark: got %q", m.path, got)
		}
		for saved, cause := range map[string]string{
			object(m.members + ","): "comma after the last", "// Ours.\n" + text: "no comments", text + "/* Ours. */": "no comments",
			strings.Replace(text, ",", "，", 1): "full-width", strings.Replace(text, " ", "\u00a0", 1): "U+00A0",
			"\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00": "not UTF-8",
		} {
			if got := said(saved); !strings.Contains(got, m.host+" cannot read") || !strings.Contains(got, cause) {
				t.Errorf("%s: got %q, want %s and %q", m.path, got, m.host, cause)
			}
		}
		if got := said(object(m.members + `|"x": ` + strings.Repeat("[", 1000))); !strings.HasPrefix(got, "skipped: ") || !strings.Contains(got, "50 levels") {
			t.Errorf("%s, deeply nested: got %q", m.path, got)
		}
	}
}

func TestManifestPastALimitIsIncomplete(t *testing.T) {
	for want, text := range map[string]string{
		"50 levels": strings.Repeat("[", 1<<20), "2 MiB": strings.Repeat(" ", 3<<20),
		"200000 values": "[" + strings.Repeat("1,", 200_000) + "1]", "10000 entries": withEntries(strings.Repeat("{},", 10_000) + "{}"),
	} {
		result := checkPlugins(t, pluginFiles{marketplace: text, "skills": "skills/a"}, nil)
		if len(result.Findings) > 0 || len(result.Skipped) != 1 || !strings.Contains(result.Skipped[0].Reason, want) {
			t.Errorf("%s: got %v and %v", want, result.Findings, result.Skipped)
		}
	}
}

func TestManyByteOrderMarksAreOneFinding(t *testing.T) {
	files := pluginFiles{}
	for name := range strings.FieldsSeq("a b c d") {
		files[name+"/"+codexManifest] = "\uFEFF" + `{"name": "` + name + `"}`
	}
	result := checkPlugins(t, files, nil)
	if got := catalogueVerdicts(result, result.Findings); got != "syntax error" || len(result.Findings) != len(files) {
		t.Errorf("got %q for %d findings", got, len(result.Findings))
	}
}
