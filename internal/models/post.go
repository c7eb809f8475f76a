package models

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"

	"github.com/skillsteward/skillsteward/internal/lang"
)

var errUnreachable = lang.Errorf("the service could not be reached", "无法连接到服务")

func statusError(status int) error {
	return lang.Errorf("the service answered with status %d", "服务返回了状态码 %d", status)
}

// post follows no redirect, which could carry the key and the text elsewhere. Its errors name the address, so they are not for showing.
func post(ctx context.Context, endpoint, key string, payload any) (*http.Response, error) {
	body, err := json.Marshal(payload)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	direct := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return direct.Do(request)
}
