package hub_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"testing"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
)

func TestAListFollowsItsCursor(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		last, _ := strconv.Atoi(r.URL.Query().Get("after"))
		if last < 2 {
			w.Header().Set("Link", fmt.Sprintf(`<http://%s/list?after=%d>; rel="next"`, r.Host, last+1))
		}
		_, _ = fmt.Fprintf(w, "[%d]", last+1)
	}))
	defer server.Close()
	api, err := hub.Access{APIURL: server.URL, Token: func(context.Context) (string, error) { return "token", nil }}.Connect("acme/skills")
	if err != nil {
		t.Fatal(err)
	}
	var got []int
	err = hub.EachItem(t.Context(), api.Client, "list", 10, func(item int) error {
		got = append(got, item)
		return nil
	})
	if err != nil || !slices.Equal(got, []int{1, 2, 3}) {
		t.Errorf("got %v, %v", got, err)
	}
}
