package hub

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// RateLimitError is a rate limit that lasts longer than the bot may wait.
type RateLimitError struct{ RetryAt time.Time }

func (e *RateLimitError) Error() string { return e.Unwrap().Error() }

// Unwrap gives the message in both languages.
func (e *RateLimitError) Unwrap() error {
	return lang.Errorf("GitHub's rate limit lasts until %s; try again then",
		"GitHub 的速率限制将持续到 %s；请届时重试", e.RetryAt.UTC().Format(time.RFC3339))
}

// connectionError is a request that got no whole reply. It may still have taken effect.
type connectionError struct{ error }

func (e connectionError) Unwrap() error { return e.error }

// TokenError is a failure of [Access.Token], which for an App is a request of its own.
type TokenError struct{ Cause error }

func (e TokenError) Error() string { return e.Cause.Error() }

func (e TokenError) Unwrap() error { return e.Cause }

// Retry reports whether any of the errors is transient. notBefore is the end of a rate limit, or zero.
func Retry(errs ...error) (worthwhile bool, notBefore time.Time) {
	for _, err := range errs {
		worthwhile = worthwhile || IsTransient(err)
		if limit, ok := errors.AsType[*RateLimitError](err); ok && limit.RetryAt.After(notBefore) {
			notBefore = limit.RetryAt
		}
	}
	return worthwhile, notBefore
}

// IsTransient reports whether trying again later could help.
func IsTransient(err error) bool {
	return isServerError(Status(err)) || git.IsTransient(err) ||
		errors.As(err, new(*RateLimitError)) || errors.As(err, new(connectionError)) || errors.As(err, new(TokenError)) ||
		errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// Status is the HTTP status behind an error. It is 0 for a failed connection and for a rate limit.
func Status(err error) int {
	if response, ok := errors.AsType[*github.ErrorResponse](err); ok && response.Response != nil {
		return response.Response.StatusCode
	}
	return 0
}

// IsDenied counts a 404, which is how GitHub hides what a token may not read.
func IsDenied(err error) bool {
	return Status(err) == http.StatusForbidden || Status(err) == http.StatusNotFound
}

// IsLocked reports whether a comment (403) or a review (422) was refused because the conversation is locked.
func IsLocked(err error) bool {
	return messageContains(err, "is locked") || messageContains(err, "lock prevents")
}

// IsArchived reports whether a write was refused because the repository is archived.
func IsArchived(err error) bool { return messageContains(err, "was archived") }

// messageContains looks only at GitHub's own words, since the error's text has the repository's name too.
func messageContains(err error, phrase string) bool {
	response, ok := errors.AsType[*github.ErrorResponse](err)
	has := func(message string) bool { return strings.Contains(strings.ToLower(message), phrase) }
	return ok && (has(response.Message) || slices.ContainsFunc(response.Errors, func(e github.Error) bool { return has(e.Message) }))
}
