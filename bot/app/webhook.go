package app

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/skillsteward/skillsteward/internal/plain"
)

const (
	// maxBody is above the 25 MB that GitHub sends at most.
	maxBody = 25 << 20
	// A body is read before its signature can be checked, so few may be large at once.
	largeBody, maxLargeBodies = 1 << 20, 4
)

var deliveryID = regexp.MustCompile(`^[[:graph:]]{1,128}$`)

// receipt is the answer to a delivery. Its result labels the metric.
type receipt struct {
	status       int
	result, text string
	cause        error
}

var (
	unsigned = receipt{status: http.StatusUnauthorized, result: "unsigned", text: "X-Hub-Signature-256 is missing or does not match the App's webhook secret"}
	tooLarge = receipt{status: http.StatusRequestEntityTooLarge, result: "too_large", text: "the body is larger than 25 MiB"}
	ignored  = receipt{status: http.StatusOK, result: "ignored", text: "nothing to do"}
)

func malformed(cause error) receipt {
	return receipt{http.StatusBadRequest, "malformed", "this is not a delivery as GitHub sends it, with JSON as its content type", cause}
}

func (s *server) webhook(w http.ResponseWriter, r *http.Request) {
	start := time.Now()
	name, id := github.WebHookType(r), github.DeliveryID(r)
	got := s.receive(w, r, name, id)
	answer(w, got.status, got.text)

	s.metrics.delivered(name, got.result, time.Since(start))
	level, about := slog.LevelInfo, []any{"delivery", plain.Clip(id, 128), "event", plain.Clip(name, 64), "result", got.result}
	if got.status >= http.StatusBadRequest {
		level = slog.LevelWarn
	} else if got == ignored {
		level = slog.LevelDebug
	}
	if got.cause != nil {
		about = append(about, "error", got.cause)
	}
	s.log.Log(r.Context(), level, "delivery", about...)
}

// receive answers 2xx only for what is stored or needs no work.
func (s *server) receive(w http.ResponseWriter, r *http.Request, name, id string) receipt {
	signature := r.Header.Get(github.SHA256SignatureHeader)
	if digest, isSHA256 := strings.CutPrefix(signature, "sha256="); !isSHA256 || len(digest) != 2*sha256.Size {
		return unsigned
	}
	if r.ContentLength > maxBody {
		return tooLarge
	}
	var body bytes.Buffer
	source := http.MaxBytesReader(w, r.Body, maxBody)
	read, err := body.ReadFrom(io.LimitReader(source, largeBody))
	if read == largeBody {
		select {
		case s.largeBodies <- struct{}{}:
			defer func() { <-s.largeBodies }()
		case <-time.After(5 * time.Second):
			return receipt{status: http.StatusServiceUnavailable, result: "failed", text: "too many large deliveries at once"}
		}
		_, err = body.ReadFrom(source)
	}
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return tooLarge
	case err != nil:
		return receipt{http.StatusRequestTimeout, "failed", "the body broke off", err}
	case github.ValidateSignature(signature, body.Bytes(), []byte(s.secret)) != nil:
		return unsigned
	}
	return s.store(r.Context(), name, id, body.Bytes())
}

func (s *server) store(ctx context.Context, name, id string, body []byte) receipt {
	kind, handled := events[name]
	if !handled {
		return ignored
	}
	var e event
	if err := json.Unmarshal(body, &e); err != nil {
		return malformed(err)
	}
	if !kind.handles(e.Action) {
		return ignored
	}
	change, err := kind.plan(e)
	switch {
	case err != nil:
		return malformed(err)
	case len(change.Want)+len(change.Forget) == 0:
		return ignored
	case e.Installation.ID < 1 || !deliveryID.MatchString(id):
		return malformed(errors.New("it has no installation or no X-GitHub-Delivery"))
	}
	change.Delivery = id
	// If GitHub has hung up, the work is still wanted.
	switch isNew, err := s.queue.Submit(context.WithoutCancel(ctx), change); {
	case err != nil:
		return receipt{http.StatusServiceUnavailable, "failed", "the delivery could not be stored", err}
	case !isNew:
		return receipt{status: http.StatusOK, result: "repeated", text: "received before"}
	}
	return receipt{status: http.StatusAccepted, result: "queued", text: "queued"}
}
