package app

import (
	"net/http"
	"testing"
	"time"
)

func TestIdleInstallationLeavesNoTokenOrMetric(t *testing.T) {
	g := newGitHub(settings{}, newMetrics(nil, nil))
	now := time.Now()
	for id, age := range map[int64]time.Duration{1: time.Hour, 2: 3 * time.Hour} {
		g.installations[id] = installation{created: now.Add(-age)}
		g.metrics.requested(id, &http.Response{Header: http.Header{"X-Ratelimit-Remaining": {"7"}}})
	}
	g.dropIdle(now)
	if _, kept := g.installations[1]; !kept || len(g.installations) != 1 {
		t.Errorf("got %v", g.installations)
	}
	if !g.metrics.quota.DeleteLabelValues("1") || g.metrics.quota.DeleteLabelValues("2") {
		t.Error("the metric is not that of the first installation alone")
	}
}
