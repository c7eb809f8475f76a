package hub_test

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
)

func TestClientWithoutRetriesSendsOneRequest(t *testing.T) {
	for status, want := range map[int]struct{ transient, limited bool }{
		http.StatusTemporaryRedirect:  {},
		http.StatusServiceUnavailable: {transient: true},
		http.StatusTooManyRequests:    {transient: true, limited: true},
	} {
		t.Run(strconv.Itoa(status), func(t *testing.T) {
			var requests atomic.Int32
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				requests.Add(1)
				if got := r.Header.Get("Authorization"); got != "" {
					t.Errorf("a client with no token sent %q", got)
				}
				w.Header().Set("Location", "/elsewhere")
				w.WriteHeader(status)
			}))
			defer server.Close()
			client, err := hub.Access{APIURL: server.URL}.Client()
			if err != nil {
				t.Fatal(err)
			}
			_, err = hub.Call[struct{}](t.Context(), client, http.MethodGet, "app", nil)
			transient, retryAt := hub.Retry(err)
			if err == nil || requests.Load() != 1 || transient != want.transient || retryAt.IsZero() == want.limited {
				t.Errorf("got %v after %d requests; transient %t, retry at %v", err, requests.Load(), transient, retryAt)
			}
		})
	}
}
