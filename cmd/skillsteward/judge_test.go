package main

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/skillsteward/skillsteward/internal/testkit/fakejudge"
)

// serveJudge starts a chat service for the rest of the script. It favours the skills whose descriptions
// have WORD, or else always gives REPLY. The last request is in judge.log.
func serveJudge(ts *testscript.TestScript, negated bool, args []string) {
	expectForm(ts, negated || len(args) != 1 && len(args) != 3, "judge WORD FIT CONFIDENCE | REPLY")
	handler := fakejudge.Saying(args[0])
	if len(args) == 3 {
		fit, err := strconv.ParseFloat(args[1], 64)
		ts.Check(err)
		confidence, err := strconv.ParseFloat(args[2], 64)
		ts.Check(err)
		handler = fakejudge.Favouring(args[0], fit, confidence)
	}
	log := filepath.Join(ts.Getenv("WORK"), "judge.log")
	ts.Check(os.WriteFile(log, nil, 0o600))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_ = os.WriteFile(log, body, 0o600) // The script's next step notices.
		r.Body = io.NopCloser(bytes.NewReader(body))
		handler(w, r)
	}))
	ts.Defer(server.Close)
	ts.Setenv("SKILLSTEWARD_JUDGE_URL", server.URL+"/v1")
	ts.Setenv("SKILLSTEWARD_JUDGE_MODEL", "small")
	for _, cacheHome := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		ts.Setenv(cacheHome, filepath.Join(ts.Getenv("WORK"), "cache"))
	}
}
