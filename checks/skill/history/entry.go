package history

import (
	"context"
	"io"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/git"
)

// Replay shows each committed state of the skills' entry files, through renames. A skill's states come oldest
// first, until visit returns false. whole is false if the history is cut short.
func (h *History) Replay(ctx context.Context, lib *skill.Library, skills []*skill.Skill, visit func(*skill.Skill, *document.Document) bool) (whole bool, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.loadLog(ctx); err != nil {
		return false, err
	}
	lineages, err := h.log.lineages(ctx, lib, skills)
	if err != nil {
		return false, err
	}
	for _, s := range skills {
		var events []event
		for _, segment := range slices.Backward(lineages[s]) {
			events = append(events, h.log.events(segment.location, segment.until)...)
		}
		for _, e := range events {
			if e.New == "" || isContract(e.Path) {
				continue
			}
			doc, err := h.log.parse(ctx, e.Edit)
			if err != nil {
				return false, err
			}
			if !visit(s, doc) {
				break
			}
		}
	}
	return h.log.whole, nil
}

// parse reads the file that an edit writes.
func (l *log) parse(ctx context.Context, edit git.Edit) (*document.Document, error) {
	tree, err := l.repo.Excerpt(ctx, map[string]string{"blob": edit.New})
	if err != nil {
		return nil, err
	}
	file, err := tree.Open("blob")
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, document.MaxFileBytes+1))
	if err != nil {
		return nil, err
	}
	return document.Parse(edit.Path, content), nil
}
