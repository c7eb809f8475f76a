package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestTheManualsHookHandsFindingsBack(t *testing.T) {
	if _, err := exec.LookPath("jq"); err != nil {
		t.Skip("the hook needs jq")
	}
	_, settings, _ := strings.Cut(readPage(t, filepath.Join(checkout, "docs", "authors.md")).source, "```json\n")
	hook := gjson.Get(settings, "hooks.PostToolUse.0.hooks.0.command").String()
	library := filepath.Join(t.TempDir(), "my library")
	for _, c := range []struct {
		name, content, says string
		code                int
	}{
		{"skills/good/SKILL.md", "---\nname: good\ndescription: Deploys the service.\n---\nRoll out.\n", "", 0},
		{"skills/bad/SKILL.md", "---\nname: bad\n---\nRoll out.\n", "description-missing", 2},
		{"README.md", "A library.\n", "", 0},
		{".skillsteward.yml", "no-such-key: 1\n", "no-such-key", 1},
	} {
		file := filepath.Join(library, c.name)
		if err := os.MkdirAll(filepath.Dir(file), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		quoted, _ := json.Marshal(file)
		var stderr strings.Builder
		command := exec.CommandContext(t.Context(), "sh", "-c", hook)
		command.Dir, command.Stderr = library, &stderr
		command.Stdin = strings.NewReader(`{"tool_name": "Write", "tool_input": {"file_path": ` + string(quoted) + `}}`)
		_ = command.Run() // Its exit code is compared.
		if code := command.ProcessState.ExitCode(); code != c.code || !strings.Contains(stderr.String(), c.says) {
			t.Errorf("%s: exit code %d, want %d and %q in:\n%s", c.name, code, c.code, c.says, &stderr)
		}
	}
}
