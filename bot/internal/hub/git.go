package hub

import (
	"context"
	"time"

	"github.com/skillsteward/skillsteward/internal/git"
)

// RetryGit repeats all of the work, because a partial clone fetches at any step. What was fetched stays.
func (p RetryPolicy) RetryGit(ctx context.Context, work func() error) error {
	for attempt := 0; ; attempt++ {
		err := work()
		if !git.IsTransient(err) {
			return err
		}
		wait := p.backoff(attempt)
		if git.IsThrottled(err) {
			// Git does not pass on Retry-After.
			wait = limitWait << attempt
			err = &RateLimitError{RetryAt: time.Now().Add(wait)}
		}
		if !p.allows(ctx, wait, attempt) {
			return err
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
