package lsp

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/testrun"
)

// TestNeovim drives a real Neovim, set up as the manual says, against the real program.
func TestNeovim(t *testing.T) {
	if exec.CommandContext(t.Context(), "nvim", "--clean", "--headless", "+if !has('nvim-0.11') | cquit | endif", "+quit").Run() != nil {
		t.Skip("needs nvim 0.11 or later on the PATH")
	}
	manual, err := os.ReadFile("../../../../docs/editors.md")
	must(t, err)
	_, setup, _ := strings.Cut(string(manual), "```lua\n")
	setup, _, _ = strings.Cut(setup, "```")
	home := writeFiles(t, t.TempDir(), map[string]string{"init.lua": setup})
	script, err := filepath.Abs("testdata/neovim.lua")
	must(t, err)
	run := func(dir string, args ...string) {
		t.Helper()
		command := exec.CommandContext(t.Context(), args[0], args[1:]...)
		command.Dir = dir
		out, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", args[0], err, out)
		}
	}
	must(t, testrun.Build(t.Context(), "../..", filepath.Join(home, "skillsteward")))

	dir := writeFiles(t, t.TempDir(), map[string]string{
		deployPath:  entry("deploy", "argument_hint: 环境🚀\n", "先登录🚀：[cloud-login](../cloud-login/SKILL.md)。"),
		loginPath:   entry("cloud-login", "", "Sign in and keep the token."),
		"README.md": "See [the skill](skills/cloud-login/SKILL.md).\n",
	})
	commitAll(t, dir)
	t.Setenv("PATH", home+string(os.PathListSeparator)+os.Getenv("PATH"))
	for _, variable := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(variable, home)
	}
	run(dir, "nvim", "--headless", "-n", "-u", filepath.Join(home, "init.lua"), "-l", script)
	run(dir, "skillsteward", "check", "--fail-on", "notice")
	if content, _ := os.ReadFile(filepath.Join(dir, deployPath)); !strings.Contains(string(content), "depends_on: [sign-in]") {
		t.Errorf("the caller is\n%s", content)
	}
}
