package report

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// InHead reports whether the findings in a file carry the head's line numbers.
// They do not for text that only the base branch has, which cannot be annotated.
func (r *Review) InHead(path string) bool { return !r.baseOnly[path] }

// lineMap is how the lines of a merged file differ from the head's.
type lineMap []lcs.Diff

// toHead gives the head's number for a line. It is not exact for a line that the head lacks.
func (m lineMap) toHead(line int) (headLine int, exact bool) {
	headLine = line
	for _, diff := range m {
		if line <= diff.Start {
			break
		}
		if line <= diff.End {
			return max(diff.ReplStart, 1), false
		}
		headLine = line + diff.ReplEnd - diff.End
	}
	return headLine, true
}

func (m lineMap) moveFix(edits []skill.Edit) []skill.Edit {
	edits = slices.Clone(edits)
	for i, edit := range edits {
		first, _ := m.toHead(edit.Line)
		for offset := range edit.Remove {
			if line, exact := m.toHead(edit.Line + offset); !exact || line != first+offset {
				return nil
			}
		}
		edits[i].Line = first
	}
	return edits
}

// moveToHead renumbers the new findings from the merged files to the head's.
func (r *Review) moveToHead(head fs.FS) error {
	r.baseOnly = map[string]bool{}
	maps := map[string]lineMap{}
	consider := func(path string, line int) error {
		if _, known := maps[path]; !known {
			var err error
			if maps[path], err = r.mapLines(head, path); err != nil {
				return err
			}
		}
		if _, exact := maps[path].toHead(line); !exact && r.after.File(path).Same(r.before.File(path)) {
			r.baseOnly[path] = true
		}
		return nil
	}
	var findings []*checks.Finding
	for i := range r.New {
		findings = append(findings, &r.New[i])
		for j := range r.New[i].Folded {
			findings = append(findings, &r.New[i].Folded[j])
		}
	}
	for _, f := range findings {
		err := consider(f.Path, f.Line)
		for _, related := range f.Related {
			err = errors.Join(err, consider(related.Path, related.Line))
		}
		if err != nil {
			return err
		}
	}
	for i, comment := range r.Suppressions {
		if err := consider(comment.Path, comment.Line); err != nil {
			return err
		}
		r.Suppressions[i].Line, _ = maps[comment.Path].toHead(comment.Line)
	}
	for _, change := range r.Changes {
		for i, gain := range change.Gains {
			if err := consider(gain.Path, gain.Line); err != nil {
				return err
			}
			change.Gains[i].Line, _ = maps[gain.Path].toHead(gain.Line)
		}
		for i, section := range change.Sections {
			if section.IsGone() {
				continue
			}
			if err := consider(change.Path, section.Line); err != nil {
				return err
			}
			change.Sections[i].Line, _ = maps[change.Path].toHead(section.Line)
		}
	}
	for _, f := range findings {
		if r.InHead(f.Path) {
			f.Line, _ = maps[f.Path].toHead(f.Line)
			f.EndLine, _ = maps[f.Path].toHead(f.EndLine)
			f.EndLine = max(f.EndLine, f.Line)
			f.Fix = maps[f.Path].moveFix(f.Fix)
			if f.Fix == nil {
				f.FixTitle = ""
			}
		}
		f.Related = slices.Clone(f.Related)
		for j, related := range f.Related {
			if r.InHead(related.Path) {
				f.Related[j].Line, _ = maps[related.Path].toHead(related.Line)
			}
		}
	}
	return nil
}

func (r *Review) mapLines(head fs.FS, path string) (lineMap, error) {
	merged := r.after.File(path)
	if merged == nil || !merged.Mode.IsRegular() {
		return nil, nil
	}
	file, err := head.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		r.baseOnly[path] = true
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	headText, err := io.ReadAll(io.LimitReader(file, document.MaxFileBytes+1))
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	mergedText, err := merged.Read()
	if err != nil {
		return nil, err
	}
	return lcs.DiffLines(strings.Split(string(mergedText), "\n"), strings.Split(string(headText), "\n")), nil
}
