package hub

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

const (
	maxRetries = 4
	firstWait  = time.Second
	// limitWait is what GitHub asks for after a rate limit that names no time.
	limitWait = time.Minute
	// maxReply holds a page of a hundred comments of the greatest length.
	maxReply = 64 << 20
)

// RetryPolicy says how long to wait for GitHub.
type RetryPolicy struct {
	// MaxWait is the longest pause before a retry; zero means no retries.
	MaxWait time.Duration
	// RequestTimeout bounds one attempt at a request; zero means 30 seconds.
	RequestTimeout time.Duration
}

// backoff is the pause after a failure that is no rate limit. Attempts count from 0.
func (p RetryPolicy) backoff(attempt int) time.Duration { return min(firstWait<<attempt, p.MaxWait) }

func (p RetryPolicy) allows(ctx context.Context, wait time.Duration, attempt int) bool {
	deadline, bounded := ctx.Deadline()
	return p.MaxWait > 0 && attempt < maxRetries && wait <= p.MaxWait && (!bounded || wait < time.Until(deadline))
}

// retryTransport repeats requests by GitHub's rules. It lies beneath go-github, which
// knows no 429 and would wait out a secondary limit for an hour. It serves one
// request at a time, as GitHub asks.
type retryTransport struct {
	RetryPolicy
	next http.RoundTripper
	// limit holds back later requests, since GitHub bans clients that carry on.
	limit  *RateLimitError
	pauses int
}

// StillNeeded is asked before a write is sent again.
type StillNeeded func(context.Context) (bool, error)

type stillNeededKey struct{}

var errNotNeeded = errors.New("the write is no longer needed")

// Write makes a request that a lost reply must not double, or that a wait may
// make obsolete. A POST made any other way is repeated only after a rate limit.
func Write(ctx context.Context, needed StillNeeded, send func(context.Context) error) error {
	ask := StillNeeded(func(context.Context) (bool, error) { return needed(ctx) })
	if err := send(context.WithValue(ctx, stillNeededKey{}, ask)); !errors.Is(err, errNotNeeded) {
		return err
	}
	return nil
}

// Always is the [StillNeeded] of an idempotent write.
func Always(context.Context) (bool, error) { return true, nil }

func (r *retryTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if r.limit != nil && time.Now().Before(r.limit.RetryAt) {
		return nil, closeBody(request, r.limit)
	}
	needed, _ := request.Context().Value(stillNeededKey{}).(StillNeeded)
	repeatable := needed != nil || request.Method != http.MethodPost
	var attempt int
	var wait time.Duration
	client := &retryablehttp.Client{
		HTTPClient: &http.Client{Transport: r.next, CheckRedirect: noRedirect},
		RetryMax:   maxRetries,
		CheckRetry: func(ctx context.Context, response *http.Response, err error) (bool, error) {
			defer func() { attempt++ }()
			var limited bool
			if wait, limited = rateLimit(response, attempt); limited {
				if r.allows(ctx, wait, attempt) {
					return true, nil
				}
				r.limit = &RateLimitError{RetryAt: time.Now().Add(wait)}
				return false, r.limit
			}
			wait = r.backoff(attempt)
			failed := errors.As(err, new(connectionError)) || err == nil && isServerError(response.StatusCode)
			return failed && repeatable && ctx.Err() == nil && r.allows(ctx, wait, attempt), nil
		},
		Backoff: func(_, _ time.Duration, _ int, _ *http.Response) time.Duration {
			r.pauses++
			return wait
		},
		PrepareRetry: func(request *http.Request) error {
			if needed == nil {
				return nil
			}
			again, err := needed(request.Context())
			if err == nil && !again {
				return errNotNeeded
			}
			return err
		},
		ErrorHandler: func(_ *http.Response, err error, _ int) (*http.Response, error) { return nil, err },
	}
	response, err := (&retryablehttp.RoundTripper{Client: client}).RoundTrip(request)
	if err == nil {
		// On seeing the quota spent, go-github would refuse the next request itself.
		response.Header.Del("X-Ratelimit-Reset")
	}
	return response, err
}

func isServerError(code int) bool {
	return code == http.StatusRequestTimeout || code >= http.StatusInternalServerError && code != http.StatusNotImplemented
}

var (
	rateLimitPattern = lazy.Regexp(`(?i)rate.limit|abuse`)
	// contentLimitPattern marks the limit on creating content, which GitHub reports as a failed validation.
	contentLimitPattern = lazy.Regexp(`"code":\s*"abuse"|was submitted too quickly`)
)

// rateLimit tells a limit from a refusal, since both can be a 403, and says how long it lasts.
func rateLimit(response *http.Response, attempt int) (wait time.Duration, limited bool) {
	switch {
	case response == nil:
		return 0, false
	case response.StatusCode == http.StatusUnprocessableEntity:
		return limitWait << attempt, bodyMatches(response, contentLimitPattern)
	case response.StatusCode != http.StatusForbidden && response.StatusCode != http.StatusTooManyRequests:
		return 0, false
	}
	if seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 31); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if reset, err := strconv.ParseInt(response.Header.Get("X-Ratelimit-Reset"), 10, 64); err == nil && response.Header.Get("X-Ratelimit-Remaining") == "0" {
		// The header is in whole seconds.
		return max(time.Until(time.Unix(reset+1, 0)), 0), true
	}
	return limitWait << attempt, response.StatusCode == http.StatusTooManyRequests || bodyMatches(response, rateLimitPattern)
}

func bodyMatches(response *http.Response, pattern *lazy.Pattern) bool {
	body, _ := io.ReadAll(response.Body) // It is in memory.
	response.Body = io.NopCloser(bytes.NewReader(body))
	return pattern.MatchString(string(body))
}

// timeoutTransport reads a whole reply within a time limit, so that one that breaks off is
// retried like one that never came.
type timeoutTransport struct {
	limit time.Duration
	next  http.RoundTripper
}

func (t timeoutTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx, stop := context.WithTimeout(request.Context(), t.limit)
	defer stop()
	response, err := t.next.RoundTrip(request.WithContext(ctx))
	if err != nil {
		return nil, connectionError{err}
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReply+1))
	if err = errors.Join(err, response.Body.Close()); err != nil {
		return nil, connectionError{err}
	}
	if len(body) > maxReply {
		return nil, lang.Errorf("the reply is larger than %d MiB", "响应超过 %d MiB", maxReply>>20)
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// closeBody closes a request's body, as a RoundTripper must even when it sends nothing.
func closeBody(request *http.Request, err error) error {
	if request.Body != nil {
		_ = request.Body.Close()
	}
	return err
}
