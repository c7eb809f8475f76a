package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestReadInputTakesWhatEditorsAndShellsSave(t *testing.T) {
	s := &session{dir: t.TempDir()}
	for saved, want := range map[string]string{"hi": "hi", "\uFEFFhi": "hi", "\xff\xfeh\x00i\x00": "hi", "\xc4\xe3\xba": ""} {
		if err := os.WriteFile(filepath.Join(s.dir, "input"), []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := s.readInput("apply", "input"); string(got) != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q (%v), want %q", saved, got, err, want)
		}
	}
}
