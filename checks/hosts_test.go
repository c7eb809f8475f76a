package checks_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/host/hosttest"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// The real hosts are asked about the same fixtures, so this ties the rules to what hosts do.
func TestErrorsNameTheHostsThatSuffer(t *testing.T) {
	var defaults []*host.Host
	for _, h := range host.All() {
		if !h.OptIn {
			defaults = append(defaults, h)
		}
	}
	for _, fixture := range hosttest.Fixtures() {
		t.Run(string(fixture.Trait), func(t *testing.T) {
			expectHosts(t, fixture, "", defaults)
			for _, h := range defaults {
				expectHosts(t, fixture, "hosts: ["+string(h.ID)+"]", []*host.Host{h})
			}
		})
	}
}

func TestOptInHostsJoinTheDefaults(t *testing.T) {
	spec, upload, claudeCode := host.ByID(host.Spec), host.ByID(host.ClaudeUpload), host.ByID(host.ClaudeCode)
	traits := []host.Trait{host.ByteOrderMark, host.NoName, host.ColonInName, host.ReservedName, host.NameMismatch, host.TagInDescription, host.UnknownKey, host.NonSpecValue}
	for _, fixture := range hosttest.Fixtures() {
		if slices.Contains(traits, fixture.Trait) {
			expectHosts(t, fixture, "hosts: [spec, claude-upload]", host.All())
			expectHosts(t, fixture, "hosts: [spec, claude-code]", []*host.Host{spec, claudeCode})
			expectHosts(t, fixture, "hosts: [claude-code, claude-upload]", []*host.Host{claudeCode, upload})
		}
	}
}

// expectHosts requires the errors to name exactly those of the targeted hosts that drop or misread the fixture.
func expectHosts(t *testing.T, fixture hosttest.Fixture, settings string, targeted []*host.Host) {
	t.Helper()
	var dropped, misread string
	for _, f := range loadFindings(t, fixture.Tree("skills"), settings) {
		// The loss of a mere placeholder is a warning, which names its hosts in the same way.
		if f.Severity != checks.Error && (f.Severity != checks.Warning || f.Rule != "description-tag") {
			continue
		}
		verdict := f.Message[strings.LastIndex(f.Message, ": ")+1:]
		switch before, after, found := strings.Cut(verdict, " the skill,"); {
		case found:
			dropped, misread = dropped+before, misread+after
		case strings.HasSuffix(verdict, " the skill"):
			dropped += verdict
		case strings.Contains(verdict, " misread"):
			misread += verdict
		default:
			t.Errorf("with %q, an error names no host that suffers: %s", settings, f.Message)
		}
	}
	for _, h := range host.All() {
		got, want := host.Loads, host.Loads
		if name := h.Name.In(lang.English); strings.Contains(dropped, name) {
			got = host.Drops
		} else if strings.Contains(misread, name) {
			got = host.Misreads
		}
		if outcome := h.Outcome(fixture.Trait); slices.Contains(targeted, h) && outcome >= host.Misreads {
			want = outcome
		}
		if got != want {
			t.Errorf("%q with %q: by the errors %s %s it, and by the table it %s it", fixture.Text, settings, h.ID, got, want)
		}
	}
}

func TestSeverityFollowsWhatIsLost(t *testing.T) {
	const both = demoName + demoDescription
	describe := func(text string) string { return fenced(demoName + "description: " + text + "\n") }
	for name, test := range map[string]struct{ content, settings, want string }{
		"cut in a key that no host reads": {fenced(both + "steps:\n  prompt: |\n    a\n    ---\n    b\n    ---\nowner: me\n"), "", ""},
		"cut in a comment":                {fenced(demoName + "description: \"Shows a thing.\" # --- end\n"), "", ""},
		"cut before a key that is read": {fenced(both + "# --- Claude Code\ndisable-model-invocation: false\n"), "",
			"warning: `---` ends the frontmatter early, even within a line: Claude Code loses all or part of `disable-model-invocation`"},
		"cut for another host": {fenced(both + "# --- Claude Code\nmodel: small\n"), "hosts: codex", ""},
		"host has stopped before the quotes": {fenced(both + "a: b --- c\nd: \"e\n  ---\n  f\"\n"), "",
			"error: a `---` line inside a value ends the frontmatter early: Codex drops the skill"},
		"respelled name": {fenced("name: kit:demo\n" + demoDescription), "", "warning: the name `kit:demo` holds a colon: Gemini CLI and the skills CLI respell it"},
		"name that is too long": {fenced("name: " + strings.Repeat("a", 65) + "\n" + demoDescription), "",
			"error: the name has 65 characters, and the limit is 64: Codex and Copilot CLI drop the skill"},
		"switch that its host reads": {fenced(both + "user-invocable: yes\n"), "hosts: claude-code", ""},
		"switch that no host reads":  {fenced(both + "user-invocable: maybe\n"), "hosts: claude-code", "warning: `user-invocable` is neither true nor false"},
		"description at the limit":   {describe(strings.Repeat("文", 1024)), "", ""},
		"description past the limit": {describe(strings.Repeat("a", 1025)), "",
			"error: the description has 1025 characters, and the limit is 1,024: Copilot CLI drops the skill, and Codex, VS Code and Hermes misread it"},
		"emoji counts twice": {describe("😀" + strings.Repeat("a", 1023)), "",
			"error: the description has 1025 UTF-16 units, as emoji count twice, and the limit is 1,024: Copilot CLI drops the skill, and VS Code misreads it"},
		"limit of the chosen host": {describe(strings.Repeat("a", 1537)), "hosts: claude-code",
			"error: the description has 1537 characters, and the limit is 1,536: Claude Code misreads it"},
		"when_to_use counts": {describe(strings.Repeat("a", 1000) + "\nwhen_to_use: " + strings.Repeat("b", 537)), "",
			"error: `description` and `when_to_use` have 1537 characters together, and the limit is 1,536: Claude Code misreads it"},
		"limit not known": {describe(strings.Repeat("a", 1025)), "hosts: cursor",
			"notice: the description has 1025 characters, and the limit is 1,024: other hosts drop such a skill, and it is not known whether it loads in Cursor"},
		"large file": {fenced(both) + strings.Repeat("\n", 256_001-len(fenced(both))), "", "error: the file has 256001 bytes, and the limit is 256,000: OpenClaw drops the skill"},
		"large frontmatter": {fenced(both + "x: " + strings.Repeat("a", 70_000-len(both+"x: \n")) + "\n"), "",
			"error: the frontmatter has 70000 characters, and the limit is 65,536: Claude Code drops the skill"},
		"only our own limit": {fenced(both + "x: " + strings.Repeat("文", 90_000) + "\n"), "hosts: codex", "warning: the frontmatter is over 256 KiB, so it was not checked"},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, f := range loadFindings(t, demoTree(test.content), test.settings) {
				if f.Rule != "name-mismatch" {
					got = append(got, f.Severity.String()+": "+f.Message)
				}
			}
			if strings.Join(got, "\n") != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
