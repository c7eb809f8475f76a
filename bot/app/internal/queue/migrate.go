package queue

import "fmt"

// migrations are only ever appended to. Times are Unix milliseconds.
var migrations = []string{`
CREATE TABLE skillsteward_installations (
	id           BIGINT PRIMARY KEY,
	served       BIGINT NOT NULL DEFAULT 0,
	paused_until BIGINT NOT NULL DEFAULT 0
);
CREATE TABLE skillsteward_tasks (
	installation BIGINT NOT NULL,
	repository   BIGINT NOT NULL,
	kind         TEXT NOT NULL,
	subject      TEXT NOT NULL,
	priority     BIGINT NOT NULL,
	payload      TEXT NOT NULL,
	delivery     TEXT NOT NULL,
	due          BIGINT NOT NULL,
	generation   BIGINT NOT NULL DEFAULT 1,
	note         TEXT NOT NULL DEFAULT '',
	failures     BIGINT NOT NULL DEFAULT 0,
	crashes      BIGINT NOT NULL DEFAULT 0,
	holder       TEXT NOT NULL DEFAULT '',
	lease        TEXT NOT NULL DEFAULT '',
	lease_until  BIGINT NOT NULL DEFAULT 0,
	PRIMARY KEY (installation, repository, kind, subject)
);
CREATE INDEX skillsteward_tasks_due ON skillsteward_tasks (installation, due);
CREATE INDEX skillsteward_tasks_order ON skillsteward_tasks (installation, priority, due);
CREATE INDEX skillsteward_tasks_holder ON skillsteward_tasks (holder, installation, repository);
CREATE TABLE skillsteward_deliveries (
	id       TEXT PRIMARY KEY,
	received BIGINT NOT NULL
);
CREATE INDEX skillsteward_deliveries_received ON skillsteward_deliveries (received);
`}

// migrate brings the tables up to date. The write lock makes replicas that start together take turns.
func migrate(t *tx) error {
	if err := t.exec(`CREATE TABLE IF NOT EXISTS skillsteward_migrations (version BIGINT PRIMARY KEY)`); err != nil {
		return err
	}
	var version int
	if err := t.row(`SELECT coalesce(max(version), 0) FROM skillsteward_migrations`).Scan(&version); err != nil {
		return err
	}
	if version > len(migrations) {
		return fmt.Errorf("its tables are at version %d and this program knows only version %d; run a newer skillsteward-app", version, len(migrations))
	}
	for ; version < len(migrations); version++ {
		if err := t.exec(migrations[version]); err != nil {
			return fmt.Errorf("migration %d: %w; see that this user may create tables", version+1, err)
		}
		if err := t.exec(`INSERT INTO skillsteward_migrations (version) VALUES ($1)`, version+1); err != nil {
			return err
		}
	}
	return nil
}
