package bot

import (
	"context"

	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
)

// extras is what rules fetch on demand. They turn its failures into words, so it
// keeps the errors, which tell whether another try is worthwhile.
type extras struct {
	history                service.History
	pending                service.Pending
	historyErr, pendingErr error
}

func (e *extras) Releases(ctx context.Context, lib *skill.Library, skills []*skill.Skill) (map[*skill.Skill][]service.Release, bool, error) {
	releases, whole, err := e.history.Releases(ctx, lib, skills)
	if err != nil {
		e.historyErr = err
	}
	return releases, whole, err
}

func (e *extras) Proposals(ctx context.Context) (proposals []service.Proposal, err error) {
	proposals, e.pendingErr = e.pending.Proposals(ctx)
	return proposals, e.pendingErr
}
