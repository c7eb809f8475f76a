package app

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/skillsteward/skillsteward/bot/app/internal/queue"
)

// metrics have no label whose value a sender can choose, and none that names a repository.
type metrics struct {
	registry                    *prometheus.Registry
	deliveries, tasks, requests *prometheus.CounterVec
	redeliveries                prometheus.Counter
	answerTime, reviewTime      prometheus.Histogram
	waitTime                    *prometheus.HistogramVec
	quota                       *prometheus.GaugeVec
}

func newMetrics(q *queue.Queue, cacheBytes func() int64) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), backlog{q})
	add := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return add.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	slow := []float64{.1, .25, .5, 1, 2.5, 5, 10, 30, 60, 300, 1200}
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "skillsteward_git_cache_bytes", Help: "Size of this replica's git cache."},
		func() float64 { return float64(cacheBytes()) })
	return &metrics{
		registry:     registry,
		deliveries:   counter("skillsteward_deliveries_total", "Webhook deliveries.", "event", "result"),
		tasks:        counter("skillsteward_tasks_total", "Runs of tasks.", "kind", "result"),
		requests:     counter("skillsteward_github_requests_total", "Requests to GitHub's API; the status is 0 if there was no reply.", "status"),
		redeliveries: counter("skillsteward_redeliveries_total", "Failed deliveries that GitHub was asked to repeat.").WithLabelValues(),
		answerTime:   add.NewHistogram(prometheus.HistogramOpts{Name: "skillsteward_delivery_seconds", Help: "Time to answer a delivery."}),
		reviewTime:   add.NewHistogram(prometheus.HistogramOpts{Name: "skillsteward_review_seconds", Help: "Time to fetch, review and publish.", Buckets: slow}),
		waitTime:     add.NewHistogramVec(prometheus.HistogramOpts{Name: "skillsteward_queue_wait_seconds", Help: "Time that a task was due before it ran.", Buckets: slow}, []string{"kind"}),
		quota:        add.NewGaugeVec(prometheus.GaugeOpts{Name: "skillsteward_rate_limit_remaining", Help: "Requests that an installation has left, as last seen."}, []string{"installation"}),
	}
}

// handler still serves the rest when the database is down.
func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError, MaxRequestsInFlight: 4})
}

func (m *metrics) delivered(event, result string, took time.Duration) {
	if _, handled := events[event]; !handled {
		event = "other"
	}
	m.deliveries.WithLabelValues(event, result).Inc()
	m.answerTime.Observe(took.Seconds())
}

func (m *metrics) worked(kind, result string, waited, took time.Duration) {
	m.tasks.WithLabelValues(kind, result).Inc()
	m.waitTime.WithLabelValues(kind).Observe(waited.Seconds())
	if kind == kindPull || kind == kindGroup {
		m.reviewTime.Observe(took.Seconds())
	}
}

func (m *metrics) requested(installation int64, response *http.Response) {
	if response == nil {
		m.requests.WithLabelValues("0").Inc()
		return
	}
	m.requests.WithLabelValues(strconv.Itoa(response.StatusCode)).Inc()
	if left, err := strconv.Atoi(response.Header.Get("X-Ratelimit-Remaining")); err == nil && installation != 0 {
		m.quota.WithLabelValues(strconv.FormatInt(installation, 10)).Set(float64(left))
	}
}

func (m *metrics) forget(installation int64) {
	m.quota.DeleteLabelValues(strconv.FormatInt(installation, 10))
}

// backlog asks the database at each scrape, so all replicas give the same figures.
type backlog struct{ queue *queue.Queue }

var (
	queueTasks  = prometheus.NewDesc("skillsteward_queue_tasks", "Tasks that are not done.", []string{"state"}, nil)
	queueAge    = prometheus.NewDesc("skillsteward_queue_age_seconds", "How long the oldest waiting task has been due.", nil, nil)
	queuePaused = prometheus.NewDesc("skillsteward_rate_limited_installations", "Installations that wait out a rate limit.", nil, nil)
)

func (backlog) Describe(to chan<- *prometheus.Desc) {
	to <- queueTasks
	to <- queueAge
	to <- queuePaused
}

func (b backlog) Collect(to chan<- prometheus.Metric) {
	now, err := b.queue.Backlog(context.Background())
	if err != nil {
		to <- prometheus.NewInvalidMetric(queueTasks, err)
		return
	}
	for state, count := range map[string]int{"waiting": now.Waiting, "running": now.Running, "retrying": now.Retrying} {
		to <- prometheus.MustNewConstMetric(queueTasks, prometheus.GaugeValue, float64(count), state)
	}
	to <- prometheus.MustNewConstMetric(queueAge, prometheus.GaugeValue, now.Oldest.Seconds())
	to <- prometheus.MustNewConstMetric(queuePaused, prometheus.GaugeValue, float64(now.Paused))
}
