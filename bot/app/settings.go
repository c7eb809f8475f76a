package app

import (
	"cmp"
	"crypto/rsa"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v4"

	"github.com/skillsteward/skillsteward/bot/app/setup"
	"github.com/skillsteward/skillsteward/bot/internal/hub"
)

// ErrSettings is wrapped by every error that is fixed by changing a variable.
var ErrSettings = errors.New("cannot start")

// settings are the variables of docs/app.md.
type settings struct {
	appID             int64
	key               *rsa.PrivateKey
	secret            string
	apiURL, serverURL string

	listen, dataDir, databaseURL  string
	workers, cacheMiB             int64
	lease, reportEvery, stopGrace time.Duration
	logLevel                      slog.Level
}

// variables collects every problem, so that one start reports them all.
type variables struct {
	getenv   func(string) string
	problems []string
}

func (v *variables) text(name string) string { return strings.TrimSpace(v.getenv(name)) }

func (v *variables) problem(format string, args ...any) {
	v.problems = append(v.problems, fmt.Sprintf(format, args...))
}

func (v *variables) number(name string, fallback, limit int64) int64 {
	if v.text(name) == "" {
		return fallback
	}
	number, err := strconv.ParseInt(v.text(name), 10, 64)
	if err != nil || number < 1 || number > limit {
		v.problem("%s must be a whole number from 1 to %d", name, limit)
		return -1
	}
	return number
}

func (v *variables) duration(name string, fallback time.Duration) time.Duration {
	if v.text(name) == "" {
		return fallback
	}
	duration, err := time.ParseDuration(v.text(name))
	if err != nil || duration < time.Second {
		v.problem("%s must be a duration of at least a second, such as 30s or 12h", name)
	}
	return duration
}

func (v *variables) address(name, fallback string) string {
	address := strings.TrimRight(cmp.Or(v.text(name), fallback), "/")
	if _, err := hub.ParseAddress(address); err != nil {
		v.problem("%s must be an http or https URL without credentials; GITHUB_SERVER_URL and GITHUB_API_URL go together", name)
	}
	return address
}

func readSettings(getenv func(string) string) (settings, error) {
	v := &variables{getenv: getenv}
	s := settings{
		listen:      cmp.Or(v.text("SKILLSTEWARD_LISTEN"), "127.0.0.1:8080"),
		databaseURL: v.text("SKILLSTEWARD_DATABASE_URL"),
		workers:     v.number("SKILLSTEWARD_WORKERS", 4, 256),
		cacheMiB:    v.number("SKILLSTEWARD_CACHE_MIB", 2048, 1<<30),
		lease:       v.duration("SKILLSTEWARD_LEASE", 30*time.Second),
		reportEvery: v.duration("SKILLSTEWARD_REPORT_EVERY", 24*time.Hour),
		stopGrace:   v.duration("SKILLSTEWARD_STOP_GRACE", 20*time.Second),
	}
	if s.logLevel.UnmarshalText([]byte(cmp.Or(v.text("SKILLSTEWARD_LOG_LEVEL"), "info"))) != nil {
		v.problem("SKILLSTEWARD_LOG_LEVEL must be debug, info, warn or error")
	}
	var err error
	if s.dataDir, err = setup.DataDir(getenv); err != nil {
		return s, fmt.Errorf("%w: %w", ErrSettings, err)
	}
	stored, err := setup.ReadCredentials(s.dataDir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return s, fmt.Errorf("%w: %w", ErrSettings, err)
	}
	s.readIdentity(v, stored)
	if len(v.problems) > 0 {
		return s, fmt.Errorf("%w: %s", ErrSettings, strings.Join(v.problems, "; "))
	}
	return s, nil
}

// readIdentity takes from the stored credentials whatever the variables leave unset.
func (s *settings) readIdentity(v *variables, stored setup.Credentials) {
	// Half of another host's addresses would send its tokens to github.com.
	if cmp.Or(stored.APIURL, stored.ServerURL, v.text("GITHUB_API_URL"), v.text("GITHUB_SERVER_URL")) == "" {
		stored.APIURL, stored.ServerURL = "https://api.github.com", "https://github.com"
	}
	s.apiURL, s.serverURL = v.address("GITHUB_API_URL", stored.APIURL), v.address("GITHUB_SERVER_URL", stored.ServerURL)

	var missing []string
	if s.appID = v.number("SKILLSTEWARD_APP_ID", stored.ID, 1<<53); s.appID == 0 {
		missing = append(missing, "SKILLSTEWARD_APP_ID")
	}
	key, source, err := []byte(stored.PrivateKey), setup.CredentialsPath(s.dataDir), error(nil)
	if name := v.text("SKILLSTEWARD_PRIVATE_KEY_FILE"); name != "" {
		source = "the file that SKILLSTEWARD_PRIVATE_KEY_FILE names"
		key, err = os.ReadFile(name)
	} else if len(key) == 0 {
		source, missing = "", append(missing, "SKILLSTEWARD_PRIVATE_KEY_FILE")
	}
	if unread, ok := errors.AsType[*fs.PathError](err); ok {
		// The path is left out, since people paste the key itself there.
		v.problem("cannot read %s: %v", source, unread.Err)
	} else if s.key, err = jwt.ParseRSAPrivateKeyFromPEM([]byte(strings.TrimPrefix(string(key), "\ufeff"))); err != nil && source != "" {
		v.problem("%s holds no RSA private key in PEM form; generate one in the App's settings on GitHub", source)
	}
	if s.secret = cmp.Or(v.text("SKILLSTEWARD_WEBHOOK_SECRET"), stored.WebhookSecret); s.secret == "" {
		missing = append(missing, "SKILLSTEWARD_WEBHOOK_SECRET")
	}
	if len(missing) > 0 {
		v.problem("set %s, or run `skillsteward-app setup`", strings.Join(missing, ", "))
	}
}
