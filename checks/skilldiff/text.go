package skilldiff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/rogpeppe/go-internal/diff"

	"github.com/skillsteward/skillsteward/internal/plain"
)

// Lines counts the lines of a difference.
type Lines struct {
	Added   int `json:"added"`
	Removed int `json:"removed"`
}

// TextChange is the difference between two texts.
type TextChange struct {
	Lines Lines `json:"lines"`
	// SpacingOnly is set if the texts differ only in spacing, wrapping or line ends.
	SpacingOnly bool `json:"spacing_only,omitempty"`
	// HasSecret is set if a changed line may hold a credential, of which a piece would not be recognised and masked.
	HasSecret bool `json:"-"`
	// Hunks are the runs of lines that differ.
	Hunks []Hunk `json:"-"`
}

// Hunk is a run of lines and what replaces it.
type Hunk struct{ Old, New string }

// CompareText counts and lists the lines that differ.
func CompareText(before, after string) (change TextChange) {
	if before == after {
		return change
	}
	a, b := splitLines(before), splitLines(after)
	for _, d := range differences(a, b) {
		change.Lines.Removed += d.End - d.Start
		change.Lines.Added += d.ReplEnd - d.ReplStart
		change.Hunks = append(change.Hunks, Hunk{strings.Join(a[d.Start:d.End], "\n"), strings.Join(b[d.ReplStart:d.ReplEnd], "\n")})
	}
	change.HasSecret = slices.ContainsFunc(change.Hunks, func(h Hunk) bool { return plain.Mask(h.Old) != h.Old || plain.Mask(h.New) != h.New }) ||
		strings.Contains(before, "PRIVATE KEY") || strings.Contains(after, "PRIVATE KEY")
	change.SpacingOnly = before != "" && after != "" && sameWords(before, after)
	return change
}

func splitLines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// sameWords minds a space between two words or inside a path, but not one beside a Chinese character or a table's bar.
// In fenced code it also minds indentation and line breaks, which can change what the code does.
func sameWords(a, b string) bool {
	if a == b {
		return true
	}
	a, b = withoutPadding(a), withoutPadding(b)
	return strings.Join(strings.Fields(a), "") == strings.Join(strings.Fields(b), "") &&
		slices.Equal(spacedPiece.FindAllString(a, -1), spacedPiece.FindAllString(b, -1)) && slices.Equal(codeIndents(a), codeIndents(b))
}

// codeIndents gives the indentation of each line of fenced code, from that of its fence.
func codeIndents(text string) (indents []int) {
	fence := -1
	for line := range strings.Lines(text) {
		words := strings.TrimLeft(line, " \t")
		indent := len(line) - len(words)
		switch isFence := strings.HasPrefix(words, "```") || strings.HasPrefix(words, "~~~"); {
		case isFence && fence < 0:
			fence = indent
		case isFence:
			fence = -1
		case fence >= 0 && strings.TrimSpace(words) != "":
			indents = append(indents, indent-fence)
		}
	}
	return indents
}

// differences compares two lists whose items hold no line end. The search for the shortest
// difference gives up on long ones, so the lists are first cut at the items that are unique in both.
func differences(a, b []string) (found []lcs.Diff) {
	if len(a) == 0 || len(b) == 0 {
		return slices.DeleteFunc([]lcs.Diff{{End: len(a), ReplEnd: len(b)}}, func(d lcs.Diff) bool { return d == lcs.Diff{} })
	}
	var open lcs.Diff
	flush := func() {
		if open.End > open.Start || open.ReplEnd > open.ReplStart {
			for _, d := range lcs.DiffLines(a[open.Start:open.End], b[open.ReplStart:open.ReplEnd]) {
				found = append(found, lcs.Diff{Start: open.Start + d.Start, End: open.Start + d.End, ReplStart: open.ReplStart + d.ReplStart, ReplEnd: open.ReplStart + d.ReplEnd})
			}
		}
	}
	unified := diff.Diff("a", []byte(strings.Join(a, "\n")+"\n"), "b", []byte(strings.Join(b, "\n")+"\n"))
	_, hunks, _ := strings.Cut(string(unified), "+++ b\n")
	for line := range strings.Lines(hunks) {
		switch line[0] {
		case '-':
			open.End++
		case '+':
			open.ReplEnd++
		case ' ':
			flush()
			open = lcs.Diff{Start: open.End + 1, End: open.End + 1, ReplStart: open.ReplEnd + 1, ReplEnd: open.ReplEnd + 1}
		case '@':
			flush()
			var left, right, length int
			_, _ = fmt.Sscanf(line, "@@ -%d,%d +%d", &left, &length, &right) // The library always writes this form.
			open = lcs.Diff{Start: left - 1, End: left - 1, ReplStart: right - 1, ReplEnd: right - 1}
		}
	}
	flush()
	return found
}
