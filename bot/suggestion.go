package bot

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/plain"
)

const (
	// maxSuggestions stays clear of the secondary rate limit, which large reviews trip.
	maxSuggestions = 20
	// maxSuggestionFiles bounds the search for them, which costs a diff for each file.
	maxSuggestionFiles = 100
	maxSuggestionBytes = 10_000
)

// suggestion is a finding's fix as GitHub takes it: new text for some of the head's lines.
type suggestion struct {
	finding checks.Finding
	git.Lines
	replacement []string
}

// suggest picks the fixes that lie inside the pull request's diff, worst first.
// What was posted before plays no part, or each rerun would post the next few.
func suggest(ctx context.Context, repo *git.Repo, base, head string, findings []checks.Finding) ([]suggestion, error) {
	findings = slices.DeleteFunc(checks.Unfold(findings), func(f checks.Finding) bool { return len(f.Fix) == 0 })
	if len(findings) == 0 {
		return nil, nil
	}
	diff, err := repo.Diff(ctx, base, head)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, f := range findings {
		if len(paths) < maxSuggestionFiles && diff.Changes(f.Path) && utf8.ValidString(f.Path) && !slices.Contains(paths, f.Path) {
			paths = append(paths, f.Path)
		}
	}
	if err := diff.Prefetch(ctx, paths); err != nil {
		return nil, err
	}
	var chosen []suggestion
	files := map[string]diffFile{}
	for _, f := range findings {
		if len(chosen) == maxSuggestions || !slices.Contains(paths, f.Path) {
			continue
		}
		file, known := files[f.Path]
		if !known {
			if file, err = readDiffFile(ctx, diff, f.Path); err != nil {
				return nil, err
			}
			files[f.Path] = file
		}
		// Of two fixes to one line, the second is offered once the first is committed.
		if s, ok := file.suggestionFor(f); ok && !slices.ContainsFunc(chosen, s.overlaps) {
			chosen = append(chosen, s)
		}
	}
	return chosen, nil
}

func (s suggestion) overlaps(other suggestion) bool {
	return s.finding.Path == other.finding.Path && s.First <= other.Last && other.First <= s.Last
}

// diffFile is a file of the head, without line ends, and the parts that the diff shows.
type diffFile struct {
	lines []string
	// masked are the same lines without their secrets, some of which only the lines above give away.
	masked []string
	hunks  []git.Lines
}

func readDiffFile(ctx context.Context, diff *git.Diff, path string) (file diffFile, err error) {
	content, err := fs.ReadFile(diff.Head, path)
	if err != nil {
		return file, err
	}
	file.lines, file.masked = splitLines(string(content)), splitLines(plain.Mask(string(content)))
	file.hunks, err = diff.Hunks(ctx, path)
	return file, err
}

func splitLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
	}
	return lines
}

// suggestionFor makes one suggestion of all the edits of a fix, since a part of them would not fix the finding.
func (file diffFile) suggestionFor(f checks.Finding) (suggestion, bool) {
	edits := slices.SortedStableFunc(slices.Values(f.Fix), func(a, b skill.Edit) int { return a.Line - b.Line })
	s := suggestion{finding: f, Lines: git.Lines{First: edits[0].Line, Last: edits[0].Line - 1}}
	for _, edit := range edits {
		if edit.Line <= s.Last || edit.Line < 1 || edit.Line-1+edit.Remove > len(file.lines) {
			return s, false
		}
		s.replacement = slices.Concat(s.replacement, file.lines[s.Last:edit.Line-1], edit.Insert)
		s.Last = edit.Line - 1 + edit.Remove
	}
	if slices.Equal(s.replacement, file.lines[s.First-1:s.Last]) {
		return s, false
	}
	// Lines that stay as they are need not be inside the diff.
	for s.First <= s.Last && len(s.replacement) > 0 && s.replacement[0] == file.lines[s.First-1] {
		s.First, s.replacement = s.First+1, s.replacement[1:]
	}
	for s.First <= s.Last && len(s.replacement) > 0 && s.replacement[len(s.replacement)-1] == file.lines[s.Last-1] {
		s.Last, s.replacement = s.Last-1, s.replacement[:len(s.replacement)-1]
	}
	// A suggestion has to cover a line, so an insertion takes in a neighbour.
	switch {
	case s.First <= s.Last:
	case file.inOneHunk(git.Lines{First: s.Last, Last: s.Last}):
		s.First, s.replacement = s.Last, slices.Concat(file.lines[s.Last-1:s.Last], s.replacement)
	case s.First <= len(file.lines):
		s.Last, s.replacement = s.First, slices.Concat(s.replacement, file.lines[s.First-1:s.First])
	default:
		return s, false
	}
	hasSecret := !slices.Equal(file.lines[s.First-1:s.Last], file.masked[s.First-1:s.Last])
	return s, !hasSecret && file.inOneHunk(s.Lines) && isSafeInComment(strings.Join(s.replacement, "\n"))
}

// inOneHunk requires one hunk to hold all the lines, or GitHub refuses the whole review.
func (file diffFile) inOneHunk(lines git.Lines) bool {
	return slices.ContainsFunc(file.hunks, func(hunk git.Lines) bool { return hunk.First <= lines.First && lines.Last <= hunk.Last })
}

// isSafeInComment is false for text that would have to be altered to be shown: a click commits it as it stands.
func isSafeInComment(text string) bool {
	return len(text) <= maxSuggestionBytes && utf8.ValidString(text) && plain.Mask(text) == text &&
		!strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) })
}
