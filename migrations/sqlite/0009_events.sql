ALTER TABLE shows ADD COLUMN metadata TEXT NOT NULL DEFAULT '{}';
ALTER TABLE carts ADD COLUMN metadata TEXT NOT NULL DEFAULT '{}';
ALTER TABLE orders ADD COLUMN metadata TEXT NOT NULL DEFAULT '{}';

-- Repeats orders.metadata, so that either database can find an order by it.
CREATE TABLE order_metadata (
    order_id TEXT NOT NULL REFERENCES orders,
    name     TEXT NOT NULL,
    value    TEXT NOT NULL,
    PRIMARY KEY (order_id, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX order_metadata_by_value ON order_metadata (name, value, order_id);

-- Written in the transaction of the change, and moved to events after its commit.
CREATE TABLE new_events (
    -- Orders the events of one order, whose writers take turns. It is no cursor.
    serial     INTEGER PRIMARY KEY,
    id         TEXT NOT NULL,
    type       TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    actor      TEXT NOT NULL,
    order_id   TEXT,
    show_ids   TEXT NOT NULL,
    details    TEXT NOT NULL
) STRICT;

CREATE TABLE events (
    -- No gaps, and none is visible before all those below it.
    position   INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    type       TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    actor      TEXT NOT NULL,
    order_id   TEXT,
    show_ids   TEXT NOT NULL,
    details    TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_order ON events (order_id, position);

-- Repeats events.show_ids, as their index.
CREATE TABLE event_shows (
    show_id  TEXT NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (show_id, position)
) STRICT, WITHOUT ROWID;

-- One row, which whoever numbers events locks. No sale touches it.
CREATE TABLE event_counter (last_position INTEGER NOT NULL) STRICT;
INSERT INTO event_counter VALUES (0);

CREATE TABLE webhooks (
    id            TEXT PRIMARY KEY,
    version       INTEGER NOT NULL,
    url           TEXT NOT NULL,
    -- Null for every type.
    types         TEXT,
    enabled       INTEGER NOT NULL,
    secrets       TEXT NOT NULL,
    -- The last event that it has been offered.
    position      INTEGER NOT NULL,
    failing_since INTEGER,
    last_error    TEXT,
    created_at    INTEGER NOT NULL
) STRICT;

-- Each webhook's outbox, and the record of what was sent. The webhook's row lock guards its rows.
CREATE TABLE deliveries (
    webhook_id      TEXT NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    event_id        TEXT NOT NULL,
    type            TEXT NOT NULL,
    payload         TEXT NOT NULL,
    status          TEXT NOT NULL DEFAULT 'pending',
    -- Null unless it is pending.
    run_at          INTEGER,
    -- Names the run that is sending it. Until run_at, nobody else may.
    claim           TEXT,
    attempts        INTEGER NOT NULL DEFAULT 0,
    last_attempt_at INTEGER,
    response_status INTEGER,
    error           TEXT,
    created_at      INTEGER NOT NULL,
    PRIMARY KEY (webhook_id, event_id)
) STRICT;
CREATE INDEX deliveries_due ON deliveries (webhook_id, run_at, event_id) WHERE run_at IS NOT NULL;
CREATE INDEX deliveries_failed ON deliveries (webhook_id, event_id) WHERE status = 'failed';
CREATE INDEX deliveries_by_age ON deliveries (last_attempt_at) WHERE run_at IS NULL;
