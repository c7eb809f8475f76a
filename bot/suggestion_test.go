package bot

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/git"
)

func TestASuggestionDoesWhatItsEditDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.SampledFrom([]string{"a", "b", "", "```"})
		lines := rapid.SliceOfN(line, 1, 6).Draw(t, "lines")
		edit := skill.Edit{Line: rapid.IntRange(1, len(lines)+1).Draw(t, "line"), Insert: rapid.SliceOfN(line, 0, 3).Draw(t, "insert")}
		edit.Remove = rapid.IntRange(0, len(lines)+1-edit.Line).Draw(t, "remove")
		want := slices.Concat(lines[:edit.Line-1], edit.Insert, lines[edit.Line-1+edit.Remove:])

		s, ok := diffFile{lines, lines, []git.Lines{{First: 1, Last: len(lines)}}}.suggestionFor(checks.Finding{Fix: []skill.Edit{edit}})
		if ok == slices.Equal(lines, want) {
			t.Fatalf("suggested: %t", ok)
		}
		if ok && (s.First > s.Last || !slices.Equal(slices.Concat(lines[:s.First-1], s.replacement, lines[s.Last:]), want)) {
			t.Fatalf("lines %v become %q, want the file %q", s.Lines, s.replacement, want)
		}
	})
}

func TestNoSuggestionRepeatsALineOfASecret(t *testing.T) {
	file := diffFile{[]string{"signing_key: |", "  first"}, []string{"signing_key: |", "  *****"}, []git.Lines{{First: 1, Last: 2}}}
	if s, ok := file.suggestionFor(checks.Finding{Fix: []skill.Edit{{Line: 3, Insert: []string{"name: a"}}}}); ok {
		t.Errorf("got %q", s.replacement)
	}
}
