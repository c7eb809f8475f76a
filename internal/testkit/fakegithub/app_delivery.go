package fakegithub

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"time"
)

// deliveryTimeout is how long GitHub waits for an answer.
const deliveryTimeout = 10 * time.Second

// Delivery is one attempt to deliver an event.
type Delivery struct {
	Event Event
	// Status is that of the answer, or 0 if there was none.
	Status     int
	Redelivery bool
	At         time.Time
	Took       time.Duration

	id int64
}

// OK reports whether GitHub counts the attempt as a success.
func (d Delivery) OK() bool { return d.Status >= 200 && d.Status < 300 }

// SetWebhookURL says where deliveries and redeliveries go. Until then they fail.
func (a *App) SetWebhookURL(url string) {
	defer a.server.lock()()
	a.webhookURL = url
}

// Sign returns the X-Hub-Signature-256 header for a payload.
func (a *App) Sign(payload []byte) string {
	mac := hmac.New(sha256.New, []byte(a.WebhookSecret))
	mac.Write(payload)
	return "sha256=" + hex.EncodeToString(mac.Sum(nil))
}

// Deliver signs an event, posts it to the webhook URL, and records the attempt. As
// on GitHub, a failure is not retried until the App asks.
func (a *App) Deliver(event Event) Delivery {
	a.server.mu.Lock()
	url := a.webhookURL
	a.server.mu.Unlock()
	return a.DeliverTo(url, event)
}

// DeliverTo is [App.Deliver] to another URL, such as one replica's.
func (a *App) DeliverTo(url string, event Event) Delivery {
	return a.attempt(url, Delivery{Event: event})
}

// Deliveries returns the finished attempts, oldest first: at least the last 5,000.
func (a *App) Deliveries() []Delivery {
	defer a.server.lock()()
	return slices.Clone(a.deliveries)
}

func (a *App) attempt(url string, d Delivery) Delivery {
	d.At = time.Now()
	if url != "" {
		d.Status = a.post(url, d.Event)
	}
	d.Took = time.Since(d.At)
	defer a.server.lock()()
	d.id = a.server.nextID()
	a.deliveries = appendRecent(a.deliveries, d)
	return d
}

func (a *App) post(url string, event Event) int {
	s := a.server
	request, err := http.NewRequestWithContext(s.alive, http.MethodPost, url, bytes.NewReader(event.Payload))
	if err != nil {
		s.t.Errorf("fakegithub: %v", err)
		return 0
	}
	if host, err := netip.ParseAddr(request.URL.Hostname()); err != nil || !host.IsLoopback() {
		s.t.Errorf("fakegithub: webhooks go only to a loopback address, not to %s", url)
		return 0
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "GitHub-Hookshot/fake")
	request.Header.Set("X-GitHub-Event", event.Name)
	request.Header.Set("X-GitHub-Delivery", event.ID)
	request.Header.Set("X-GitHub-Hook-Installation-Target-Type", "integration")
	request.Header.Set("X-GitHub-Hook-Installation-Target-ID", strconv.FormatInt(a.ID, 10))
	request.Header.Set("X-Hub-Signature-256", a.Sign(event.Payload))
	reply, err := webhookClient.Do(request)
	if err != nil {
		return 0
	}
	defer func() { _ = reply.Body.Close() }()
	_, _ = io.Copy(io.Discard, reply.Body) // only the status counts
	return reply.StatusCode
}

// webhookClient connects anew each time, so a restarted App gets its next delivery.
var webhookClient = &http.Client{
	Timeout:       deliveryTimeout,
	Transport:     &http.Transport{DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

type deliveryJSON struct {
	ID             int64     `json:"id"`
	GUID           string    `json:"guid"`
	DeliveredAt    time.Time `json:"delivered_at"`
	Redelivery     bool      `json:"redelivery"`
	Duration       float64   `json:"duration"`
	Status         string    `json:"status"`
	StatusCode     int       `json:"status_code"`
	Event          string    `json:"event"`
	Action         *string   `json:"action"`
	InstallationID *int64    `json:"installation_id"`
	RepositoryID   *int64    `json:"repository_id"`
}

func (d Delivery) json() deliveryJSON {
	var about struct {
		Action                   *string
		Installation, Repository struct{ ID *int64 }
	}
	_ = json.Unmarshal(d.Event.Payload, &about) // a test may deliver anything
	status := "OK"
	if d.Status == 0 {
		status = "failed to connect to host"
	} else if !d.OK() {
		status = fmt.Sprintf("Invalid HTTP Response: %d", d.Status)
	}
	return deliveryJSON{
		ID: d.id, GUID: d.Event.ID, DeliveredAt: d.At.UTC().Truncate(time.Second), Redelivery: d.Redelivery,
		Duration: d.Took.Seconds(), Status: status, StatusCode: d.Status, Event: d.Event.Name,
		Action: about.Action, InstallationID: about.Installation.ID, RepositoryID: about.Repository.ID,
	}
}

// listDeliveries goes from new to old. The cursor names the next page's first item.
func listDeliveries(c *call) response {
	var from int64
	if cursor := c.Query.Get("cursor"); cursor != "" {
		if _, err := fmt.Sscanf(cursor, "v1_%d", &from); err != nil {
			return failure(http.StatusBadRequest, "Invalid cursor")
		}
	}
	page, size := []deliveryJSON{}, min(c.positive("per_page", defaultPerPage), maxPerPage)
	for _, d := range slices.Backward(c.app.deliveries) {
		if from != 0 && d.id > from || c.Query.Has("status") && c.matches("status", "success") != d.OK() {
			continue
		}
		if len(page) == size {
			reply := ok(page)
			reply.header.Set("Link", c.linkWith("cursor", fmt.Sprintf("v1_%d", d.id), "next"))
			return reply
		}
		page = append(page, d.json())
	}
	return ok(page)
}

// redeliver answers first and delivers afterwards, as GitHub does.
func redeliver(c *call) response {
	app := c.app
	n := slices.IndexFunc(app.deliveries, func(d Delivery) bool { return d.id == c.id("delivery") })
	if n < 0 {
		return notFound()
	}
	url, again := app.webhookURL, Delivery{Event: app.deliveries[n].Event, Redelivery: true}
	c.server.background.Go(func() { app.attempt(url, again) })
	return jsonResponse(http.StatusAccepted, struct{}{})
}
