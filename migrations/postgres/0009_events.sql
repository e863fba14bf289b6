ALTER TABLE shows ADD COLUMN metadata JSONB NOT NULL DEFAULT '{}';
ALTER TABLE carts ADD COLUMN metadata JSONB NOT NULL DEFAULT '{}';
ALTER TABLE orders ADD COLUMN metadata JSONB NOT NULL DEFAULT '{}';

-- Repeats orders.metadata, so that either database can find an order by it.
CREATE TABLE order_metadata (
    order_id TEXT COLLATE "C" NOT NULL REFERENCES orders,
    name     TEXT COLLATE "C" NOT NULL,
    value    TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (order_id, name)
);
CREATE INDEX order_metadata_by_value ON order_metadata (name, value, order_id);

-- Written in the transaction of the change, and moved to events after its commit.
CREATE TABLE new_events (
    -- Orders the events of one order, whose writers take turns. It is no cursor.
    serial     BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id         TEXT COLLATE "C" NOT NULL,
    type       TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    actor      JSONB NOT NULL,
    order_id   TEXT COLLATE "C",
    show_ids   JSONB NOT NULL,
    details    JSONB NOT NULL
);

CREATE TABLE events (
    -- No gaps, and none is visible before all those below it.
    position   BIGINT PRIMARY KEY,
    id         TEXT COLLATE "C" NOT NULL UNIQUE,
    type       TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    actor      JSONB NOT NULL,
    order_id   TEXT COLLATE "C",
    show_ids   JSONB NOT NULL,
    details    JSONB NOT NULL
);
CREATE INDEX events_by_order ON events (order_id, position);

-- Repeats events.show_ids, as their index.
CREATE TABLE event_shows (
    show_id  TEXT COLLATE "C" NOT NULL,
    position BIGINT NOT NULL,
    PRIMARY KEY (show_id, position)
);

-- One row, which whoever numbers events locks. No sale touches it.
CREATE TABLE event_counter (last_position BIGINT NOT NULL);
INSERT INTO event_counter VALUES (0);

CREATE TABLE webhooks (
    id            TEXT COLLATE "C" PRIMARY KEY,
    version       BIGINT NOT NULL,
    url           TEXT NOT NULL,
    -- Null for every type.
    types         JSONB,
    enabled       BOOLEAN NOT NULL,
    secrets       JSONB NOT NULL,
    -- The last event that it has been offered.
    position      BIGINT NOT NULL,
    failing_since BIGINT,
    last_error    TEXT,
    created_at    BIGINT NOT NULL
);

-- Each webhook's outbox, and the record of what was sent. The webhook's row lock guards its rows.
CREATE TABLE deliveries (
    webhook_id      TEXT COLLATE "C" NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    event_id        TEXT COLLATE "C" NOT NULL,
    type            TEXT NOT NULL,
    payload         TEXT NOT NULL,
    status          TEXT COLLATE "C" NOT NULL DEFAULT 'pending',
    -- Null unless it is pending.
    run_at          BIGINT,
    -- Names the run that is sending it. Until run_at, nobody else may.
    claim           TEXT,
    attempts        BIGINT NOT NULL DEFAULT 0,
    last_attempt_at BIGINT,
    response_status BIGINT,
    error           TEXT,
    created_at      BIGINT NOT NULL,
    PRIMARY KEY (webhook_id, event_id)
);
CREATE INDEX deliveries_due ON deliveries (webhook_id, run_at, event_id) WHERE run_at IS NOT NULL;
CREATE INDEX deliveries_failed ON deliveries (webhook_id, event_id) WHERE status = 'failed';
CREATE INDEX deliveries_by_age ON deliveries (last_attempt_at) WHERE run_at IS NULL;
