package models_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/models"
)

func TestWhatIsSentForEmbedding(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	sent := make(chan []string, 2)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input []string }
		if json.NewDecoder(r.Body).Decode(&request) != nil || r.URL.Path != "/v1/embeddings" {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		sent <- request.Input
		_, _ = io.WriteString(w, `{"data": [{"embedding": [1, 0]}]}`)
	}))
	defer server.Close()
	secret := "ghp_" + "R7kq2Vx9Lm4Tz8Bw1Nc6Hd3Jf5Gs0Ya2PeUo"
	texts := []string{"Signs in with " + secret + strings.Repeat(" again", 1000)}
	for _, route := range []string{"/v1/embeddings", "/v1/"} {
		embedder := models.EmbedderFromEnvironment(func(name string) string {
			return map[string]string{"SKILLSTEWARD_EMBED_URL": server.URL + route}[name]
		})
		if _, err := embedder.Embed(t.Context(), texts); err != nil {
			t.Fatal(err)
		}
	}
	if len(sent) != 1 {
		t.Fatalf("got %d requests, want one and then the cache", len(sent))
	}
	if text := (<-sent)[0]; !strings.HasPrefix(text, "Signs in") || strings.Contains(text, secret) || len(text) > 2010 {
		t.Errorf("sent %d bytes: %.80q", len(text), text)
	}
}
