package fakegithub

import (
	"net/http"
	"strconv"
	"sync/atomic"
	"time"
)

// Hook sees a request before it is served and chooses its fate. It runs without
// the server's lock, so it may also change the world under the client's feet, for
// example by pushing to a pull request. It may be called concurrently.
type Hook func(Request) Fault

// Fault is a failure to inject. The zero value lets the request through.
type Fault struct {
	effect     effect
	reply      response
	afterWrite bool
}

type effect int

const (
	noFault effect = iota
	replace
	hang
	drop
)

// Intercept passes every API request from now on to hook; nil ends that.
func (s *Server) Intercept(hook Hook) {
	defer s.lock()()
	s.api.hook = hook
}

// InterceptGit is [Server.Intercept] for smart HTTP requests.
func (s *Server) InterceptGit(hook Hook) {
	defer s.lock()()
	s.git.hook = hook
}

// On spoils every request for an operation.
func On(operation string, fault Fault) Hook {
	return func(r Request) Fault {
		if r.Operation == operation {
			return fault
		}
		return Fault{}
	}
}

// Once spoils the next request for an operation.
func Once(operation string, fault Fault) Hook {
	var struck atomic.Bool
	return func(r Request) Fault {
		if r.Operation == operation && !struck.Swap(true) {
			return fault
		}
		return Fault{}
	}
}

// AfterWrite returns a fault that strikes once the request has taken effect, so
// that only its reply is lost. By default the request has no effect.
func (f Fault) AfterWrite() Fault {
	f.afterWrite = true
	return f
}

// Status answers with an error status, such as 502.
func Status(code int) Fault {
	return Fault{effect: replace, reply: failure(code, http.StatusText(code))}
}

// TooManyRequests is the secondary rate limit in its 429 form.
func TooManyRequests(retryAfter time.Duration) Fault {
	fault := SecondaryLimit(retryAfter)
	fault.reply.status = http.StatusTooManyRequests
	return fault
}

// SecondaryLimit is the secondary rate limit in its 403 form. A negative
// retryAfter leaves the Retry-After header out, as GitHub sometimes does.
func SecondaryLimit(retryAfter time.Duration) Fault {
	reply := jsonResponse(http.StatusForbidden, errorJSON{
		Message:          "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.",
		DocumentationURL: docsURL + "/overview/rate-limits-for-the-rest-api#about-secondary-rate-limits",
	})
	if retryAfter >= 0 {
		reply.header.Set("Retry-After", strconv.Itoa(int(retryAfter.Seconds())))
	}
	return Fault{effect: replace, reply: reply}
}

// TooQuick is the limit on creating content, which comes as a 422.
func TooQuick() Fault {
	return Fault{effect: replace, reply: validationFailed(errorDetail{Code: "abuse"})}
}

// PrimaryLimit says that the hour's quota is spent until reset.
func PrimaryLimit(reset time.Time) Fault {
	reply := failure(http.StatusForbidden, "API rate limit exceeded for installation.")
	reply.header.Set("X-Ratelimit-Limit", "1000")
	reply.header.Set("X-Ratelimit-Remaining", "0")
	reply.header.Set("X-Ratelimit-Reset", strconv.FormatInt(reset.Unix(), 10))
	return Fault{effect: replace, reply: reply}
}

// Hang sends nothing until the client gives up or the test ends.
func Hang() Fault { return Fault{effect: hang} }

// Drop closes the connection without a reply.
func Drop() Fault { return Fault{effect: drop} }
