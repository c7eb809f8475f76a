// Package history follows skills through a repository's commits, renames and moves included.
package history

import (
	"context"
	"sync"
	"time"

	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/git"
)

// History is the past of a branch, and of a change to it. It reads and fetches
// nothing until it is asked, and is safe for concurrent use.
type History struct {
	repo       *git.Repo
	base, head string

	mu  sync.Mutex
	log *log
	// failure is kept, so that both sides of a review get the same answer.
	failure  error
	timeline *timeline
}

// New is the history of the revision base. head, unless it is empty, is the tip of a change to it.
func New(repo *git.Repo, base, head string) *History {
	return &History{repo: repo, base: base, head: head}
}

// Releases implements [service.History]. A partial clone makes one request for
// all the skills' blobs, and one more for each rename in the longest chain.
func (h *History) Releases(ctx context.Context, lib *skill.Library, skills []*skill.Skill) (releases map[*skill.Skill][]service.Release, whole bool, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.loadLog(ctx) == nil {
		releases, h.failure = h.log.releases(ctx, lib, skills)
	}
	if h.failure != nil {
		return nil, false, h.failure
	}
	return releases, h.log.whole, nil
}

// Lifetimes leaves out the skills that were never committed. A renamed skill starts anew, as its usage does.
func (h *History) Lifetimes(ctx context.Context, lib *skill.Library) (map[*skill.Skill]Lifetime, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.loadTimeline(ctx); err != nil {
		return nil, err
	}
	return h.timeline.lifetimes(lib), nil
}

// RevisionAt gives the earliest known revision for
// a time before it, and nothing for a skill that was never committed.
func (h *History) RevisionAt(ctx context.Context, s *skill.Skill, at time.Time) (string, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.loadTimeline(ctx); err != nil {
		return "", err
	}
	return h.timeline.revisionAt(ctx, s, at)
}

// Horizon is the time before which nothing is known, and zero if the history is whole.
func (h *History) Horizon(ctx context.Context) (time.Time, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.loadTimeline(ctx); err != nil {
		return time.Time{}, err
	}
	return h.timeline.horizon, nil
}

func (h *History) loadLog(ctx context.Context) error {
	if h.log == nil && h.failure == nil {
		h.log, h.failure = readLog(ctx, h.repo, h.base, h.head)
	}
	return h.failure
}

func (h *History) loadTimeline(ctx context.Context) (err error) {
	if h.timeline == nil {
		h.timeline, err = readTimeline(ctx, h.repo, h.base)
	}
	return err
}

func isUnborn(ctx context.Context, repo *git.Repo, revision string) bool {
	return revision == "HEAD" && repo.IsUnborn(ctx)
}
