package host_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/host/hosttest"
)

func TestTableIsConsistent(t *testing.T) {
	traits := hosttest.Traits()
	for _, h := range host.All() {
		if host.ByID(h.ID) != h {
			t.Errorf("%s is in the table twice", h.ID)
		}
		if h.Name.IsZero() || h.Basis.Method == "" || h.Basis.Version == "" || h.Basis.Source == "" {
			t.Errorf("%s lacks its name or part of its evidence", h.ID)
		}
		if h.InstallName != "" && len(h.Home) == 0 {
			t.Errorf("%s has no home folder to install in", h.ID)
		}
		seen := map[host.Trait]bool{}
		for _, fact := range h.Facts {
			for _, trait := range fact.Traits {
				if seen[trait] {
					t.Errorf("%s has two facts about %s", h.ID, trait)
				}
				if seen[trait] = true; !slices.Contains(traits, trait) {
					t.Errorf("hosttest has no sample with %s", trait)
				}
			}
		}
		for _, trait := range traits {
			if h.Basis.Method == host.HostRun && !seen[trait] {
				t.Errorf("%s can be asked about %s; run .ci/hosts", h.ID, trait)
			}
		}
	}
}

func TestReading(t *testing.T) {
	for _, test := range []struct {
		dir  string
		id   host.ID
		want bool
	}{
		{".gemini/skills", host.Gemini, true},
		{".gemini/skills", host.VSCode, false},
		{"apps/web/.claude/skills/deploy", host.ClaudeCode, true},
		{".agents/skills", host.ClaudeCode, false},
		{".claude/skills-old", host.ClaudeCode, false},
		{"dotfiles/.config/opencode/skills", "opencode", true},
		{"skills", "openclaw", false},
	} {
		if got := slices.Contains(host.Reading(test.dir), host.ByID(test.id)); got != test.want {
			t.Errorf("%s reads %s: got %t", test.id, test.dir, got)
		}
	}
}

func TestVariableMovesHomeFolder(t *testing.T) {
	folder := host.ByID(host.ClaudeCode).Home[0]
	for value, want := range map[string]string{"": "home/.claude/skills", "work": "work/skills"} {
		got := folder.Dir("home", value)
		if got != filepath.FromSlash(want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
