// Package testdb gives each test a PostgreSQL database of its own.
package testdb

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

const (
	variable = "SKILLSTEWARD_TEST_DATABASE_URL"
	absence  = "skipping the PostgreSQL tests: " + variable + " is not set"
)

// Both runs a test on SQLite, where the address is empty, and on PostgreSQL.
func Both(t *testing.T, test func(t *testing.T, postgresURL string)) {
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		test(t, "")
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		test(t, Postgres(t))
	})
}

// Postgres creates a database and returns its address. Without a server it skips
// the test, or fails it if SKILLSTEWARD_REQUIRE_POSTGRES is 1.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv(variable)
	if server == "" && os.Getenv("SKILLSTEWARD_REQUIRE_POSTGRES") == "1" {
		t.Fatal("PostgreSQL is required, but " + variable + " is not set")
	} else if server == "" {
		t.Skip(absence)
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal(variable + " is not a URL")
	}
	name := "skillsteward_" + strings.ToLower(rand.Text())
	admin(t, "CREATE DATABASE "+name)
	t.Cleanup(func() { admin(t, "DROP DATABASE "+name+" WITH (FORCE)") })
	address.Path = "/" + name
	return address.String()
}

// Cut disconnects everyone from a database that [Postgres] made, and keeps them out until restore is called.
func Cut(t testing.TB, address string) (restore func()) {
	t.Helper()
	config, err := pgx.ParseConfig(address)
	if err != nil {
		t.Fatal(err)
	}
	admin(t, "ALTER DATABASE "+config.Database+" ALLOW_CONNECTIONS false")
	admin(t, "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '"+config.Database+"'")
	return func() { admin(t, "ALTER DATABASE "+config.Database+" ALLOW_CONNECTIONS true") }
}

func admin(t testing.TB, statement string) {
	t.Helper()
	ctx := context.WithoutCancel(t.Context()) // It has ended by the time of a clean-up.
	conn, err := pgx.Connect(ctx, os.Getenv(variable))
	if err == nil {
		_, err = conn.Exec(ctx, statement)
		_ = conn.Close(ctx)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// Announce says so if the PostgreSQL tests will be skipped, which otherwise takes -v to see.
func Announce() {
	if os.Getenv(variable) == "" {
		fmt.Println(absence)
	}
}
