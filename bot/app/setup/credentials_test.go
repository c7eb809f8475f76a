package setup

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var stored = Credentials{ID: 123, Slug: "steward", PrivateKey: "PEM\n", WebhookSecret: "secret", APIURL: "https://a.example/api/v3", ServerURL: "https://a.example"}

func TestReadsTheDocumentedFormat(t *testing.T) {
	dir := t.TempDir()
	if _, err := ReadCredentials(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an empty folder gave %v", err)
	}
	text := "\uFEFF" + `{"version":1,"id":123,"slug":"steward","private_key":"PEM\n","webhook_secret":"secret",` + "\r\n" +
		`"api_url":"https://a.example/api/v3","server_url":"https://a.example"}`
	if err := os.WriteFile(CredentialsPath(dir), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := ReadCredentials(dir); got != stored || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestKeepsWhatItCannotRead(t *testing.T) {
	for text, want := range map[string]string{"": "damaged", `{"id":"1"}`: "damaged", `{"version":2}`: "newer", `{"version":1,"id":5}`: "private_key"} {
		dir := t.TempDir()
		if err := os.WriteFile(CredentialsPath(dir), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		err := WriteCredentials(dir, stored)
		if left, _ := os.ReadFile(CredentialsPath(dir)); err == nil || !strings.Contains(err.Error(), want) || string(left) != text {
			t.Errorf("writing over %q gave %v and left %q", text, err, left)
		}
	}
}

func TestOneOfManyAppsWins(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	errs := make([]error, 16)
	var writers sync.WaitGroup
	for n := range errs {
		writers.Go(func() { errs[n] = WriteCredentials(dir, Credentials{ID: int64(n + 1), PrivateKey: "PEM"}) })
	}
	writers.Wait()
	winner, err := ReadCredentials(dir)
	if err != nil {
		t.Fatal(err)
	}
	for n, err := range errs {
		if (err == nil) != (int64(n+1) == winner.ID) {
			t.Errorf("App %d got %v, and App %d is stored", n+1, err, winner.ID)
		}
	}

	winner.PrivateKey = "rotated"
	elsewhere := Credentials{ID: winner.ID, PrivateKey: "PEM", ServerURL: "https://b.example"}
	if same, other := WriteCredentials(dir, winner), WriteCredentials(dir, elsewhere); same != nil || other == nil {
		t.Errorf("the same App got %v, and its namesake on another host %v", same, other)
	}
	if got, _ := ReadCredentials(dir); got != winner {
		t.Errorf("stored %+v, want %+v", got, winner)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("drafts were left behind: %v", entries)
	}
}
