// Package models asks outside models for help. It gets embeddings and judgements from OpenAI-compatible services, and keeps them on disk.
package models

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// service is one route of an OpenAI-compatible API.
type service struct {
	// prefix is what the names of its variables start with.
	prefix               string
	endpoint, model, key string
}

// serviceFrom reads only the environment. A repository could otherwise send the key wherever it liked.
func serviceFrom(getenv func(string) string, prefix, route string) (s service, isSet bool) {
	setting := func(name string) string { return strings.TrimSpace(getenv(prefix + "_" + name)) }
	base := strings.TrimSuffix(strings.TrimSuffix(setting("URL"), "/"), route)
	return service{prefix, base + route, setting("MODEL"), setting("KEY")}, setting("URL") != ""
}

func (s service) withAdvice(cause error) error {
	return lang.Errorf("%v; check %s_URL, _MODEL and _KEY", "%v；请检查 %s_URL、_MODEL 和 _KEY", cause, s.prefix)
}

var errUnreachable = lang.Errorf("the service could not be reached", "无法连接到服务")

func statusError(status int) error {
	return lang.Errorf("the service answered with status %d", "服务返回了状态码 %d", status)
}

// post follows no redirect, which could carry the key and the text elsewhere. Its errors name the address, so they are not for showing.
func (s service) post(ctx context.Context, payload any) (*http.Response, error) {
	body, err := json.Marshal(payload)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.endpoint, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if s.key != "" {
		request.Header.Set("Authorization", "Bearer "+s.key)
	}
	direct := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return direct.Do(request)
}

// outgoing is a text as it may leave the machine.
func outgoing(text string, longest int) string {
	return plain.Clip(plain.Mask(strings.TrimSpace(text)), longest)
}
