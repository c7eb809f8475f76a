//go:build unix

package install

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestNothingIsOpenedUp(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o022))
	chmod := func(dir string, modes map[string]fs.FileMode) {
		for name, mode := range modes {
			must(t, os.Chmod(filepath.Join(dir, name), mode))
		}
	}
	from, to := t.TempDir(), t.TempDir()
	expect := func(modes map[string]fs.FileMode) {
		t.Helper()
		for name, want := range modes {
			info, err := os.Stat(filepath.Join(to, name))
			must(t, err)
			if info.Mode().Perm() != want {
				t.Errorf("%s has mode %o, want %o", name, info.Mode().Perm(), want)
			}
		}
	}
	put(t, from, map[string]string{"login/SKILL.md": text("login", "", "Old.\n"), "login/keys/token": "t", "login/run.sh": "", "login/settings": "", "login/locked": ""})
	modes := map[string]fs.FileMode{"login": 0o755, "login/SKILL.md": 0o644, "login/keys": 0o700, "login/keys/token": 0o600, "login/run.sh": 0o750, "login/settings": 0o644}
	chmod(from, modes)
	chmod(from, map[string]fs.FileMode{"login/locked": 0o444})
	must(t, run(t.Context(), from, to, "login"))
	modes["login/locked"] = 0o644
	expect(modes)

	// What the user closed stays closed.
	modes["login"], modes["login/settings"], modes[recordFile] = 0o700, 0o600, 0o600
	chmod(to, modes)
	must(t, run(t.Context(), put(t, from, map[string]string{"login/SKILL.md": text("login", "", "New.\n")}), to, "login"))
	expect(modes)

	// Force closes what an earlier release left open.
	chmod(to, map[string]fs.FileMode{"login/keys/token": 0o644})
	_, err := Install(t.Context(), Request{Skills: []string{"login"}, From: from, Targets: []string{to}, Force: true})
	must(t, err)
	expect(modes)
}
