CREATE TABLE shows (
    id                 TEXT PRIMARY KEY,
    version            INTEGER NOT NULL DEFAULT 1,
    status             TEXT NOT NULL,
    title              TEXT NOT NULL,
    description        TEXT NOT NULL,
    venue              TEXT NOT NULL,
    starts_at          INTEGER NOT NULL,
    time_zone          TEXT NOT NULL,
    currency           TEXT NOT NULL,
    currency_fixed     INTEGER NOT NULL DEFAULT FALSE,
    prices             TEXT NOT NULL,
    tax_basis_points   INTEGER NOT NULL,
    hold_seconds       INTEGER NOT NULL,
    payment_seconds    INTEGER NOT NULL,
    max_seats_per_cart INTEGER NOT NULL,
    sales_start        INTEGER,
    sales_end          INTEGER
) STRICT;
CREATE INDEX shows_by_date ON shows (starts_at, id);

-- Rows that exist only to be locked: see src/shows/gate.rs.
CREATE TABLE show_gates (
    show_id TEXT NOT NULL REFERENCES shows ON DELETE CASCADE,
    gate    INTEGER NOT NULL,
    PRIMARY KEY (show_id, gate)
) STRICT, WITHOUT ROWID;

CREATE TABLE plans (
    show_id        TEXT PRIMARY KEY REFERENCES shows ON DELETE CASCADE,
    version        INTEGER NOT NULL,
    -- Changes only when seats come, go, move or change category, so notes spare the cached hall.
    layout_version INTEGER NOT NULL,
    last_seat_id   INTEGER NOT NULL,
    last_area_id   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE seats (
    show_id    TEXT NOT NULL REFERENCES shows ON DELETE CASCADE,
    id         INTEGER NOT NULL,
    -- The seat is the holder's (a cart's or an order's) until held_until. A sale never lapses.
    held_until INTEGER NOT NULL DEFAULT 0,
    blocked    INTEGER NOT NULL,
    holder     TEXT,
    version    INTEGER NOT NULL DEFAULT 1,
    section    TEXT NOT NULL,
    row_name   TEXT NOT NULL,
    number     TEXT NOT NULL,
    category   TEXT NOT NULL,
    x          REAL NOT NULL,
    y          REAL NOT NULL,
    accessible INTEGER NOT NULL,
    note       TEXT NOT NULL,
    PRIMARY KEY (show_id, id)
) STRICT, WITHOUT ROWID;

-- A counter of things that are all alike: standing places, or uses of a promo code.
CREATE TABLE quotas (
    id        TEXT PRIMARY KEY,
    capacity  INTEGER NOT NULL,
    remaining INTEGER NOT NULL CHECK (remaining BETWEEN 0 AND capacity)
) STRICT, WITHOUT ROWID;

CREATE TABLE quota_holds (
    quota_id   TEXT NOT NULL REFERENCES quotas ON DELETE CASCADE,
    holder     TEXT NOT NULL,
    quantity   INTEGER NOT NULL CHECK (quantity >= 0),
    held_until INTEGER NOT NULL,
    PRIMARY KEY (quota_id, holder)
) STRICT, WITHOUT ROWID;
CREATE INDEX quota_holds_by_deadline ON quota_holds (quota_id, held_until);

CREATE TABLE areas (
    show_id  TEXT NOT NULL REFERENCES shows ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    name     TEXT NOT NULL,
    category TEXT NOT NULL,
    quota_id TEXT NOT NULL UNIQUE REFERENCES quotas ON DELETE CASCADE,
    PRIMARY KEY (show_id, id)
) STRICT, WITHOUT ROWID;
