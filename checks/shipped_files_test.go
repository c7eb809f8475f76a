package checks_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks"
)

// countOf checks a skill with some frontmatter, a body and further files, and counts one rule's findings.
func countOf(t *testing.T, rule, front, body string, files ...string) int {
	t.Helper()
	tree := demoTree("---\n" + demoName + demoDescription + front + "---\n" + body + "\n")
	for i := 0; i < len(files); i += 2 {
		tree["skills/demo/"+files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	result, err := checks.Run(t.Context(), tree, &checks.Config{}, checks.Options{Only: []string{rule}})
	if err != nil {
		t.Fatal(err)
	}
	return len(result.Findings)
}

func TestAScriptThatIsRunDirectly(t *testing.T) {
	for body, want := range map[string]int{
		"```sh\nscripts/go.sh\n```":                             1,
		"```sh\ncd x && ./scripts/go.sh\n```":                   1,
		"```\n${CLAUDE_SKILL_DIR}/scripts/go.sh --all\n```":     1,
		"Run `./scripts/go.sh`.":                                1,
		"```sh\nbash scripts/go.sh\n```":                        0,
		"```sh\nbash \\\n  scripts/go.sh\n```":                  0,
		"```sh\nchmod +x scripts/go.sh\nscripts/go.sh\n```":     0,
		"```\nscripts/go.sh   # does the work\n```":             0,
		"```sh\n./scripts/go.sh.bak\n./other/scripts/go.s\n```": 0,
		"The work is in `scripts/go.sh`.":                       0,
	} {
		if got := countOf(t, "script-not-executable", "", body, "scripts/go.sh", "#!/bin/sh\n"); got != want {
			t.Errorf("%q: got %d findings, want %d", body, got, want)
		}
	}
}

func TestTheBytesOfSupportingFiles(t *testing.T) {
	conflict := strings.Repeat("<", 7) + " HEAD\na\n" + strings.Repeat("=", 7) + "\nb\n" + strings.Repeat(">", 7) + " main\n"
	for _, test := range []struct {
		rule, name, text string
		want             int
	}{
		{"script-line-ends", "bin/go", "#!/usr/bin/env bash\r\nls\r\n", 1},
		{"script-line-ends", "go.py", "#!/usr/bin/env python3\r\nprint()\r\n", 0},
		{"script-encoding", "go.ps1", "Write-Host 'done'\n", 0},
		{"script-encoding", "go.ps1", "#Requires -Version 7\nWrite-Host '完成'\n", 0},
		{"file-conflict", "go.py", strings.ReplaceAll(conflict, "\n", "\r\n"), 1},
		{"file-conflict", "guide.md", "```\n" + conflict + "```\n", 0},
		{"file-conflict", "guide.md", strings.Replace(conflict, "HEAD", "SEARCH", 1), 0},
		{"file-encoding", "guide.md", "A dash \x96 here.\n", 1},
		{"file-encoding", "guide.md", "浣犲ソ锛屼笘鐣屻€�\n", 1},
		{"file-encoding", "guide.md", "鍏堝啓鏍囬鍐嶅啓鏃ユ湡\n", 1},
		{"file-encoding", "guide.md", "關鍵的供應鏈已鎖定，鏡像也是。\n", 0},
		{"file-encoding", "guide.md", "Mojibake looks like `Ã©`.\n", 0},
		{"file-encoding", "guide.md", "São Paulo, café, 错误，钱。\n", 0},
		{"file-encoding", "go.py", "# coding: latin-1\n# \xe9\n", 0},
		{"file-encoding", "data.csv", "caf\xe9\n", 0},
		{"file-portability", "aux.md", "", 1},
		{"file-portability", "notes./a.md", "", 1},
		{"file-portability", "skill.md", "", 1},
		{"file-portability", "console.md", "", 0},
		{"codex-metadata", "agents/openai.yaml", "interface:\n  display_name: [\n", 1},
		{"codex-metadata", "agents/openai.yaml", "interface:\n  allow_implicit_invocation: false\n", 1},
		{"codex-metadata", "agents/openai.yaml", "version: 1\npolicy:\n  allow_implicit_invocation: false\n", 0},
	} {
		if got := countOf(t, test.rule, "", "Steps.", test.name, test.text); got != test.want {
			t.Errorf("%s on %s %q: got %d findings, want %d", test.rule, test.name, test.text, got, test.want)
		}
	}
}

func TestWhatAllowedToolsGrants(t *testing.T) {
	for _, test := range []struct {
		rule, tools, command string
		want                 int
	}{
		{"allowed-tools-pattern", "Bash(git:*, npm:*)", "ls", 1},
		{"allowed-tools-pattern", "\n  - Read\n  - Bash(gh:pr:view)", "ls", 1},
		{"allowed-tools-pattern", "Bash(git:*), Bash(npm run test:*), Bash(npm run a:b), NewTool", "ls", 0},
		{"body-command-denied", "Bash(git *)", "git log | npm x", 1},
		{"body-command-denied", "[Read, Bash(npm:*)]", "npm x 2>/dev/null || echo none", 0},
		{"body-command-denied", "Bash(npm *)", "git status --short | head -3", 0},
		{"body-command-denied", "Read, Bash", "npm x", 0},
		{"body-command-denied", "Bash(git *)", "command -v git", 1},
		{"body-command-denied", "Bash(git *)", "node -v", 0},
		{"body-command-denied", "Read", "npm x", 0},
	} {
		if got := countOf(t, test.rule, "allowed-tools: "+test.tools+"\n", "State: !`"+test.command+"`"); got != test.want {
			t.Errorf("%s on %q and %q: got %d findings, want %d", test.rule, test.tools, test.command, got, test.want)
		}
	}
}

func TestAGeneratedFileFollowsItsTemplate(t *testing.T) {
	state := func(page, generator string) fstest.MapFS {
		return indexedTree("skills/a", "skills/a/guide.md", page, "skills/a/guide.md.tmpl", "one", "build.js", generator)
	}
	if got := introducedBy(t, state("one", "1"), state("two", "1"), "generated-stale"); got != "generated-stale skills/a/guide.md:1 warning" {
		t.Errorf("an edit by hand: got %q", got)
	}
	if got := introducedBy(t, state("one", "1"), state("two", "2"), "generated-stale"); got != "" {
		t.Errorf("a new generator: got %q", got)
	}
}
