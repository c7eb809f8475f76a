package git

import (
	"errors"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Git exits with the same status for every failure, so only its messages tell them apart.
var (
	transientPattern = lazy.Regexp(`(?i)(error:|HTTP) (408|429|5\d\d)|curl (7|18|28|35|52|55|56|92) |early EOF|unexpected disconnect|hung up unexpectedly|` +
		`Empty reply|(Recv|Send) failure|Connection (reset|refused)|(Failed to|Could ?n.t) (connect|resolve)|timed out|too slow|transfer closed|non-properly terminated|died of signal`)
	throttledPattern = lazy.Regexp(`(error:|HTTP) 429`)
)

func stderrMatches(err error, words *lazy.Pattern) bool {
	c, ok := errors.AsType[*commandError](err)
	return ok && words.MatchString(c.stderr)
}

// IsTransient reports whether the server or the connection failed, or a signal from
// outside ended git, so that trying again may help.
func IsTransient(err error) bool {
	return stderrMatches(err, transientPattern) || exitedWith(err, signalled)
}

// IsThrottled reports whether the server asked for fewer requests.
func IsThrottled(err error) bool { return stderrMatches(err, throttledPattern) }

// IsGone reports whether the server lacks a branch or commit that was asked for.
func IsGone(err error) bool {
	return stderrContains(err, "couldn't find remote ref") || stderrContains(err, "not our ref")
}
