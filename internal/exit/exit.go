// Package exit holds the exit codes that the commands and the Action share, and marks the errors that are the user's mistake.
package exit

import "errors"

// The exit codes of a run that did not pass.
const (
	Findings   = 1
	Usage      = 2
	Incomplete = 3
)

type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// BadUsage marks an error that the user can fix by asking for something else.
func BadUsage(err error) error { return usageError{err} }

// IsBadUsage reports whether an error, or one that it wraps, came from [BadUsage].
func IsBadUsage(err error) bool { return errors.As(err, new(usageError)) }
