package git

import (
	"context"
	"errors"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Git gives every failure one exit status, so its words are all there is to go by.
var (
	transientWords = lazy.Regexp(`(?i)(error:|HTTP) (408|429|5\d\d)|curl (7|18|28|35|52|55|56|92) |early EOF|unexpected disconnect|hung up unexpectedly|` +
		`Empty reply|(Recv|Send) failure|Connection (reset|refused)|(Failed to|Could ?n.t) (connect|resolve)|timed out|too slow|transfer closed|non-properly terminated|died of signal`)
	throttledWords = lazy.Regexp(`(error:|HTTP) 429`)
)

func matches(err error, words *lazy.Pattern) bool {
	c, ok := errors.AsType[*complaint](err)
	return ok && words.MatchString(c.stderr)
}

// IsTransient reports whether the server or the connection failed, or a signal from
// outside ended git, so that trying again may help.
func IsTransient(err error) bool { return matches(err, transientWords) || exitedWith(err, signalled) }

// IsThrottled reports whether the server asked for fewer requests.
func IsThrottled(err error) bool { return matches(err, throttledWords) }

// IsGone reports whether the server lacks a branch or commit that was asked for.
func IsGone(err error) bool {
	return said(err, "couldn't find remote ref") || said(err, "not our ref")
}

// IsObjectID reports whether text is a whole object id.
func IsObjectID(text string) bool { return objectID.MatchString(text) }

// Related reports whether two commits share any history.
func (r *Repo) Related(ctx context.Context, a, b string) (bool, error) {
	bases, err := r.mergeBases(ctx, a, b)
	return len(bases) > 0, err
}
