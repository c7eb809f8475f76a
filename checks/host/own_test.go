package host_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestRealHostsListOurSkill installs this repository's skill with the real command.
func TestRealHostsListOurSkill(t *testing.T) {
	modules := installHosts(t)
	program := filepath.Join(t.TempDir(), "skillsteward")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "../../cmd/skillsteward").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	for _, h := range askedHosts() {
		t.Run(string(h.ID), func(t *testing.T) {
			s := newSandbox(t, modules)
			dir := filepath.Join(s.project, "skills")
			if len(h.Home) > 0 {
				dir = h.Home[0].Dir(s.home, "")
			}
			install := exec.CommandContext(t.Context(), program, "install", "skillsteward", "--from", "../..", "--to", dir)
			install.Env = []string{"HOME=" + s.home, "PATH=" + os.Getenv("PATH")}
			if out, err := install.CombinedOutput(); err != nil {
				t.Fatalf("install: %v\n%s", err, out)
			}
			skills := listers[h.ID](s)
			if !slices.ContainsFunc(skills, func(s listed) bool { return s.Name == "skillsteward" && strings.Contains(s.Description, "translates") }) {
				t.Errorf("it lists %.80q", skills)
			}
		})
	}
}
