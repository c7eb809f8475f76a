package queue

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite" // the "sqlite" driver
)

const (
	// statementTimeout is under the ten seconds that GitHub waits for an answer.
	statementTimeout = 8 * time.Second
	maxConnections   = 8
	// writeLock is a PostgreSQL advisory lock. Every version must use the same number.
	writeLock = 0x736b696c6c01
)

// database hides the few differences between SQLite and PostgreSQL. All other SQL runs on both.
type database struct {
	*sql.DB
	isPostgres bool
}

func openDatabase(ctx context.Context, options Options) (*database, error) {
	if options.PostgresURL != "" {
		return openPostgres(ctx, options.PostgresURL)
	}
	// With "full", a commit is on the disk before GitHub is told so.
	pool, err := sql.Open("sqlite", "file:"+url.PathEscape(options.SQLiteFile)+
		"?_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=journal_mode(wal)&_pragma=synchronous(full)")
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(1) // SQLite has one writer, and waiting here is cheaper than its busy loop.
	if err := pool.PingContext(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("could not open %s: %w; check its permissions and the free space, or move a damaged file away", options.SQLiteFile, err), pool.Close())
	}
	return &database{DB: pool}, nil
}

func openPostgres(ctx context.Context, address string) (*database, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		// The error would quote the address, which may hold a password.
		return nil, errors.New("give SKILLSTEWARD_DATABASE_URL as postgres://USER@HOST/DATABASE, with a colon and the password after USER, and check that any file that it names can be read")
	}
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(maxConnections)
	pool.SetMaxIdleConns(maxConnections)
	ctx, stop := context.WithTimeout(ctx, statementTimeout)
	defer stop()
	if err := pool.PingContext(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("could not reach PostgreSQL: %w; check that it is running, and SKILLSTEWARD_DATABASE_URL", err), pool.Close())
	}
	return &database{DB: pool, isPostgres: true}, nil
}

// tx is a transaction that holds the write lock.
type tx struct {
	*sql.Tx
	ctx context.Context
	// now is the database's time in Unix milliseconds, so that replicas agree on leases.
	now int64
}

// write gives PostgreSQL the single writer that SQLite has, so both behave alike
// and nothing deadlocks. No transaction spans a request to GitHub.
func (db *database) write(ctx context.Context, work func(*tx) error) error {
	ctx, stop := context.WithTimeout(ctx, statementTimeout)
	defer stop()
	inner, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = inner.Rollback() }()
	t := &tx{Tx: inner, ctx: ctx, now: time.Now().UnixMilli()}
	if db.isPostgres {
		// The time-out frees the lock of a replica that froze or lost its network.
		err = t.row(`SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint
			FROM set_config('idle_in_transaction_session_timeout', '5s', true), pg_advisory_xact_lock($1)`, int64(writeLock)).Scan(&t.now)
	}
	if err == nil {
		err = work(t)
	}
	if err != nil {
		return err
	}
	return t.Commit()
}

func (t *tx) row(query string, args ...any) *sql.Row { return t.QueryRowContext(t.ctx, query, args...) }

func (t *tx) exec(query string, args ...any) error {
	_, err := t.ExecContext(t.ctx, query, args...)
	return err
}

// execChanged runs a statement and reports whether it touched a row.
func (t *tx) execChanged(query string, args ...any) (bool, error) {
	result, err := t.ExecContext(t.ctx, query, args...)
	if err != nil {
		return false, err
	}
	count, err := result.RowsAffected()
	return count > 0, err
}

// queryAll reads rows outside any transaction.
func queryAll[Item any](ctx context.Context, db *database, fields func(*Item) []any, query string, args ...any) ([]Item, error) {
	ctx, stop := context.WithTimeout(ctx, statementTimeout)
	defer stop()
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	var items []Item
	for rows.Next() {
		var item Item
		if err := rows.Scan(fields(&item)...); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}
