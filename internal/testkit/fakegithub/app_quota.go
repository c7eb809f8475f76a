package fakegithub

import (
	"fmt"
	"net/http"
	"strconv"
	"time"
)

// defaultQuota is far above GitHub's 5,000, so that only a test that asks runs out.
const defaultQuota = 1_000_000

// quota is an installation's primary rate limit.
type quota struct {
	limit, used int
	window      time.Duration
	reset       time.Time
}

// SetRateLimit allows the installation that many API requests in each window, the
// first of which starts now.
func (i *Installation) SetRateLimit(requests int, window time.Duration) {
	defer i.app.server.lock()()
	i.quota = quota{limit: requests, window: window}
	i.quota.renew()
}

// ExhaustRateLimit refuses the installation's API requests for a while.
func (i *Installation) ExhaustRateLimit(wait time.Duration) {
	defer i.app.server.lock()()
	i.quota.used, i.quota.reset = i.quota.limit, wholeSecondAfter(wait)
}

func (q *quota) renew() {
	if !time.Now().Before(q.reset) {
		q.used, q.reset = 0, wholeSecondAfter(q.window)
	}
}

// wholeSecondAfter rounds up, so that the reset header is never early.
func wholeSecondAfter(wait time.Duration) time.Time {
	return time.Now().Add(wait + time.Second).Truncate(time.Second)
}

// metered serves a request if the quota allows, and reports the quota either way.
func (i *Installation) metered(serve func() response) response {
	q := &i.quota
	q.renew()
	var reply response
	if q.used < q.limit {
		q.used++
		reply = serve()
	} else {
		reply = failure(http.StatusForbidden, fmt.Sprintf("API rate limit exceeded for installation ID %d.", i.ID))
	}
	if reply.header == nil {
		reply.header = http.Header{}
	}
	reply.header.Set("X-Ratelimit-Limit", strconv.Itoa(q.limit))
	reply.header.Set("X-Ratelimit-Used", strconv.Itoa(q.used))
	reply.header.Set("X-Ratelimit-Remaining", strconv.Itoa(q.limit-q.used))
	reply.header.Set("X-Ratelimit-Reset", strconv.FormatInt(q.reset.Unix(), 10))
	reply.header.Set("X-Ratelimit-Resource", "core")
	return reply
}
