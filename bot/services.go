package bot

import (
	"context"

	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
)

// recordingServices wraps the services that rules call and keeps their errors. Rules turn an error into a message, but only the
// error tells whether to retry.
type recordingServices struct {
	history                service.History
	pending                service.Pending
	historyErr, pendingErr error
}

func (r *recordingServices) Releases(ctx context.Context, lib *skill.Library, skills []*skill.Skill) (map[*skill.Skill][]service.Release, bool, error) {
	releases, whole, err := r.history.Releases(ctx, lib, skills)
	if err != nil {
		r.historyErr = err
	}
	return releases, whole, err
}

func (r *recordingServices) Proposals(ctx context.Context) (proposals []service.Proposal, err error) {
	proposals, r.pendingErr = r.pending.Proposals(ctx)
	return proposals, r.pendingErr
}
