package skill

import (
	"crypto/sha256"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/skillsteward/skillsteward/internal/document"
)

const revisedEntry = "---\nname: weekly\ndescription: Writes the weekly report.\nversion: 1.10\n---\n\n# Weekly\n\nRun `scripts/run.sh`.\n"

// revisionWith is the revision of a small skill, with some of its files replaced or added.
func revisionWith(t *testing.T, changed map[string]string) string {
	t.Helper()
	files := map[string]string{EntryName: revisedEntry, "scripts/run.sh": "#!/bin/sh\necho 周报\n", "logo.bin": "\x00\x01\x02"}
	maps.Copy(files, changed)
	tree := fstest.MapFS{}
	for name, content := range files {
		tree["skills/weekly/"+name] = &fstest.MapFile{Data: []byte(content)}
	}
	lib, err := Load(t.Context(), tree, Options{})
	if err != nil {
		t.Fatal(err)
	}
	revision, err := lib.At("skills/weekly/SKILL.md").Revision()
	if err != nil {
		t.Fatal(err)
	}
	return revision
}

func entryWith(old, replacement string) map[string]string {
	return map[string]string{EntryName: strings.ReplaceAll(revisedEntry, old, replacement)}
}

// Users store revisions, so this value must never change.
const goldenRevision = "d1b0aa6fef0b"

func TestRevisionIsPinned(t *testing.T) {
	for name, changed := range map[string]map[string]string{
		"as it is":               nil,
		"CRLF in the entry":      entryWith("\n", "\r\n"),
		"CRLF in a script":       {"scripts/run.sh": "#!/bin/sh\r\necho 周报\r\n"},
		"top-level translations": entryWith("version:", "description_zh: 写周报。\ntitle-en: Weekly\nversion:"),
		"nested translations":    entryWith("version:", "metadata:\n  description_zh: >\n    写周报。\n  title_zh: 周报\nversion:"),
		"flow-style translation": entryWith("version:", "metadata: {description-zh: \"写周报。\"}\nversion:"),
		"install footer":         {EntryName: revisedEntry + "\n" + document.FooterStart + "\nFrom somewhere.\n" + document.FooterEnd + "\n"},
		"litter":                 {".DS_Store": "x", "scripts/__pycache__/run.pyc": "x"},
		"nested skill":           {"child/SKILL.md": revisedEntry, "child/notes.md": "x"},
	} {
		if got := revisionWith(t, changed); got != goldenRevision {
			t.Errorf("%s: revision %s, want %s", name, got, goldenRevision)
		}
	}
}

func TestRevisionFollowsEveryOtherChange(t *testing.T) {
	huge := strings.Repeat("x", document.MaxFileBytes)
	seen := map[string]string{goldenRevision: "the original"}
	for name, changed := range map[string]map[string]string{
		"body":                    entryWith("Run", "Skip"),
		"description":             entryWith("Writes", "Reads"),
		"version as written":      entryWith("1.10", "1.1"),
		"beside a translation":    entryWith("version:", "metadata: {title_zh: 周报, team: ops}\nversion:"),
		"text after the footer":   {EntryName: revisedEntry + "\n" + document.FooterStart + "\n" + document.FooterEnd + "\nMore.\n"},
		"script":                  {"scripts/run.sh": "#!/bin/sh\necho 月报\n"},
		"carriage return as data": {"logo.bin": "\x00\x01\r\x02"},
		"empty file":              {"a.md": ""},
		"its name":                {"b.md": ""},
		"oversized entry":         {EntryName: huge + "a"},
		"another oversized entry": {EntryName: huge + "b"},
	} {
		revision := revisionWith(t, changed)
		if other, found := seen[revision]; found {
			t.Errorf("%s has the same revision as %s", name, other)
		}
		seen[revision] = name
	}
}

func TestTextHashIgnoresWhereWritesEnd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOf(rapid.StringMatching(`[a\r\n]{0,4}`)).Draw(t, "parts")
		hash := newTextHash()
		for _, part := range parts {
			_, _ = hash.Write([]byte(part))
		}
		if *hash.sum() != sha256.Sum256([]byte(strings.ReplaceAll(strings.Join(parts, ""), "\r\n", "\n"))) {
			t.Fatal("the hash is not that of the text with LF line ends")
		}
	})
}
