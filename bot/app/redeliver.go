package app

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/google/go-github/v60/github"
)

const (
	// redeliveryInterval catches what fails while the App runs, as when one replica dies.
	redeliveryInterval = 5 * time.Minute
	// redeliveryRetention is the longest that any GitHub keeps a delivery.
	redeliveryRetention = 7 * 24 * time.Hour
	// redeliveryOverlap allows for a log that lags and for clocks that differ.
	redeliveryOverlap = 10 * time.Minute
)

// redeliver asks for the failed deliveries since the last run, whose time is in the task's note.
// An attempt that fails again is a new entry, so the next run finds it.
func (r *run) redeliver(ctx context.Context) error {
	start := time.Now()
	since := start.Add(-redeliveryRetention)
	if last, err := time.Parse(time.RFC3339, r.job.Note); err == nil {
		since = last.Add(-redeliveryOverlap)
	}
	client := r.github.appClient()
	failed, err := failedDeliveries(ctx, client, since)
	if err != nil {
		return asTransient(err)
	}
	var asked int
	for _, delivery := range slices.Backward(failed) {
		if stored, err := r.queue.Received(ctx, delivery.GetGUID()); err != nil {
			return transientError{error: err}
		} else if stored {
			continue // Only the answer was lost.
		}
		_, response, err := client.Apps.RedeliverHookDelivery(ctx, delivery.GetID())
		switch {
		case err == nil || errors.As(err, new(*github.AcceptedError)):
			asked++
			r.metrics.redeliveries.Inc()
		case response != nil && slices.Contains([]int{http.StatusBadRequest, http.StatusNotFound, http.StatusUnprocessableEntity}, response.StatusCode):
			r.log.Warn("GitHub will not repeat a delivery", "failed_delivery", delivery.GetGUID(), "error", err)
		default:
			return asTransient(err)
		}
	}
	r.log = r.log.With("asked", asked)
	return asTransient(r.job.SaveNote(ctx, start.UTC().Format(time.RFC3339)))
}

// failedDeliveries lists, newest first, the deliveries of handled events for which no attempt succeeded.
func failedDeliveries(ctx context.Context, client *github.Client, since time.Time) (failed []*github.HookDelivery, err error) {
	seen, answered := map[string]bool{}, map[string]bool{}
	for options, more := (&github.ListCursorOptions{PerPage: pageSize}), true; more; {
		page, response, err := client.Apps.ListHookDeliveries(ctx, options)
		if err != nil {
			return nil, err
		}
		options.Cursor, more = response.Cursor, response.Cursor != ""
		for _, delivery := range page {
			switch id, status := delivery.GetGUID(), delivery.GetStatusCode(); {
			case delivery.GetDeliveredAt().Before(since):
				more = false
			case !events[delivery.GetEvent()].handles(delivery.GetAction()):
			case status/100 == 2 || status == http.StatusBadRequest: // A malformed one would fail again.
				answered[id] = true
			case !seen[id]:
				seen[id], failed = true, append(failed, delivery)
			}
		}
	}
	return slices.DeleteFunc(failed, func(d *github.HookDelivery) bool { return answered[d.GetGUID()] }), nil
}
