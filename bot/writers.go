package bot

import (
	"context"
	"strings"
	"time"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/report"
)

// markWriters notes which comments come from people with write access. That
// matters only for those who commented on several days, so it asks about no others.
func (a *api) markWriters(ctx context.Context, comments []report.Comment) error {
	const maxRequests = 100
	firstDays, canWrite := map[string]time.Time{}, map[string]bool{}
	for _, c := range comments {
		author, day := strings.ToLower(c.Author), c.Time.UTC().Truncate(24*time.Hour)
		first, seen := firstDays[author]
		if !seen {
			firstDays[author] = day
		} else if _, asked := canWrite[author]; !asked && !day.Equal(first) && len(canWrite) < maxRequests {
			may, err := a.CanWrite(ctx, c.Author)
			if err != nil && !hub.IsDenied(err) {
				return err
			}
			canWrite[author] = may
		}
	}
	for i, c := range comments {
		comments[i].CanWrite = canWrite[strings.ToLower(c.Author)]
	}
	return nil
}
