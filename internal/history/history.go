// Package history follows skills through a repository's commits, renames and moves included.
package history

import (
	"context"
	"sync"

	"github.com/skillsteward/skillsteward/checks"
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
	failure error
}

// New is the history of the revision base. head, unless it is empty, is the tip of a change to it.
func New(repo *git.Repo, base, head string) *History {
	return &History{repo: repo, base: base, head: head}
}

// Releases implements [checks.History]. A partial clone makes one request for
// all the skills' blobs, and one more for each rename in the longest chain.
func (h *History) Releases(ctx context.Context, lib *skill.Library, skills []*skill.Skill) (releases map[*skill.Skill][]checks.Release, whole bool, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.log == nil && h.failure == nil {
		h.log, h.failure = readLog(ctx, h.repo, h.base, h.head)
	}
	if h.failure == nil {
		releases, h.failure = h.log.releases(ctx, lib, skills)
	}
	if h.failure != nil {
		return nil, false, h.failure
	}
	return releases, h.log.whole, nil
}
