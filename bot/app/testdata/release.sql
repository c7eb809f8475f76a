-- The App's tables as the first release left them when it was killed during a review. Never edit this file.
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
INSERT INTO skillsteward_installations VALUES (0, 2, 0);
INSERT INTO skillsteward_installations VALUES (4294967299, 5, 0);
INSERT INTO skillsteward_tasks VALUES (0, 0, 'redelivery', '', 0, '{}', '', 1798552619715, 1, '2026-12-29T13:51:59Z', 0, 0, '', '', 0);
INSERT INTO skillsteward_tasks VALUES (0, 0, 'installations', '', 1, '{}', '', 1798638719845, 1, '', 0, 0, '', '', 0);
INSERT INTO skillsteward_tasks VALUES (4294967299, 4294967298, 'report', '', 2, '{"repository":"acme/skills"}', '', 1798638720594, 1, '', 0, 0, '', '', 0);
INSERT INTO skillsteward_tasks VALUES (4294967299, 4294967298, 'pull', '1', 1, '{"repository":"acme/skills","number":1}', '23fba16e-16f2-9220-5791-cbaa0fc2218a', 1798552320782, 1, ' de0964216d14a8b9e2f595a7bc20336f2e695edd', 0, 0, 'EAPKMECSIPM4XSA6F3EMUXF5X4', 'MXTDQOU5TJKDUKQM2E6YYIPPI3', 1798552324812);
INSERT INTO skillsteward_tasks VALUES (4294967299, 4294967298, 'pull', '2', 1, '{"repository":"acme/skills","number":2}', 'ad9d4cb9-0c65-b0ee-5052-efe1a03a50ab', 1798552321370, 1, '', 0, 0, '', '', 0);
INSERT INTO skillsteward_tasks VALUES (4294967299, 4294967298, 'merge_group', '40dd9e41b230486acef8cb8b44fc5fe33722204c', 1, '{"repository":"acme/skills","before":"44d9ad80526260f2b82598ade43feb4a67aad0db","after":"40dd9e41b230486acef8cb8b44fc5fe33722204c"}', '00161a77-baf4-fa07-0b28-e12b94a0e0dd', 1798552321391, 1, '', 0, 0, '', '', 0);
INSERT INTO skillsteward_tasks VALUES (4294967299, 4294967298, 'comment', '4294967306', 0, '{"repository":"acme/skills","number":2,"commands":{"comment":4294967306,"author":"contributor","review":true}}', 'f63f7cab-02ec-3460-b629-59d95bcc0135', 1798552321415, 1, '', 0, 0, '', '', 0);
INSERT INTO skillsteward_deliveries VALUES ('23fba16e-16f2-9220-5791-cbaa0fc2218a', 1798552320782);
INSERT INTO skillsteward_deliveries VALUES ('ad9d4cb9-0c65-b0ee-5052-efe1a03a50ab', 1798552321370);
INSERT INTO skillsteward_deliveries VALUES ('00161a77-baf4-fa07-0b28-e12b94a0e0dd', 1798552321391);
INSERT INTO skillsteward_deliveries VALUES ('f63f7cab-02ec-3460-b629-59d95bcc0135', 1798552321415);
