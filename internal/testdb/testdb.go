// Package testdb gives each test a PostgreSQL database of its own.
package testdb

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

const variable = "SKILLSTEWARD_TEST_DATABASE_URL"

// Both runs a test on SQLite, where the address is empty, and on PostgreSQL.
func Both(t *testing.T, test func(t *testing.T, postgresURL string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, "") })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// Postgres creates a database and returns its address. Without a server it skips
// the test, or fails it if SKILLSTEWARD_REQUIRE_POSTGRES is 1.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv(variable)
	if server == "" && os.Getenv("SKILLSTEWARD_REQUIRE_POSTGRES") == "1" {
		t.Fatal("PostgreSQL is required, but " + variable + " is not set")
	} else if server == "" {
		t.Skip(Absence())
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal(variable + " is not a URL")
	}
	admin := func(statement string) {
		ctx := context.WithoutCancel(t.Context())
		conn, err := pgx.Connect(ctx, server)
		if err == nil {
			_, err = conn.Exec(ctx, statement)
			_ = conn.Close(ctx)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	name := "skillsteward_" + strings.ToLower(rand.Text())
	admin("CREATE DATABASE " + name)
	t.Cleanup(func() { admin("DROP DATABASE " + name + " WITH (FORCE)") })
	address.Path = "/" + name
	return address.String()
}

// Absence says that the PostgreSQL tests are skipped, or is empty if they run.
func Absence() string {
	if os.Getenv(variable) != "" {
		return ""
	}
	return "skipping the PostgreSQL tests: " + variable + " is not set"
}
