package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// serveEmbeddings starts a service for the rest of the script. Each WORD=X,Y gives the vector of the
// texts that hold the word; a single argument without "=" is the whole reply. It logs requests to embed.log.
func serveEmbeddings(ts *testscript.TestScript, negated bool, args []string) {
	expectForm(ts, negated || len(args) == 0, "embeddings WORD=X,Y... | REPLY")
	log := filepath.Join(ts.Getenv("WORK"), "embed.log")
	ts.Check(os.WriteFile(log, nil, 0o600))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Model string
			Input []string
		}
		if json.NewDecoder(r.Body).Decode(&request) != nil || r.URL.Path != "/v1/embeddings" {
			http.NotFound(w, r)
			return
		}
		earlier, _ := os.ReadFile(log)
		_ = os.WriteFile(log, append(earlier, request.Model+" "+r.Header.Get("Authorization")+" "+strconv.Itoa(len(request.Input))+"\n"...), 0o600)
		if !strings.Contains(args[0], "=") {
			_, _ = w.Write([]byte(args[0]))
			return
		}
		// Last first, since only the index says which text a vector is for.
		var items []string
		for i, text := range slices.Backward(request.Input) {
			for _, arg := range args {
				if word, vector, _ := strings.Cut(arg, "="); strings.Contains(text, word) {
					items = append(items, `{"index":`+strconv.Itoa(i)+`,"embedding":[`+vector+`]}`)
					break
				}
			}
		}
		_, _ = w.Write([]byte(`{"data":[` + strings.Join(items, ",") + `]}`))
	}))
	ts.Defer(server.Close)
	ts.Setenv("SKILLSTEWARD_EMBED_URL", server.URL+"/v1")
	for _, cacheHome := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		ts.Setenv(cacheHome, filepath.Join(ts.Getenv("WORK"), "cache"))
	}
}
