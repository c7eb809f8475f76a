-- A database as version 1 left it, with a run that crashed. Never edit this file.
CREATE TABLE skillsteward_migrations (version BIGINT PRIMARY KEY);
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
INSERT INTO skillsteward_migrations VALUES (1);
INSERT INTO skillsteward_installations VALUES (7, 1, 0);
INSERT INTO skillsteward_tasks VALUES (7, 9, 'pull', '3', 1, '{"repository":"acme/skills","number":3}', 'first', 1767225600000, 2, 'head', 0, 0, 'dead', 'lease', 1767225630000);
INSERT INTO skillsteward_deliveries VALUES ('first', 1767225600000);
