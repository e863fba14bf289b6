CREATE TABLE shows (
    id                 TEXT COLLATE "C" PRIMARY KEY,
    version            BIGINT NOT NULL DEFAULT 1,
    status             TEXT NOT NULL,
    title              TEXT NOT NULL,
    description        TEXT NOT NULL,
    venue              TEXT NOT NULL,
    starts_at          BIGINT NOT NULL,
    time_zone          TEXT NOT NULL,
    currency           TEXT NOT NULL,
    currency_fixed     BOOLEAN NOT NULL DEFAULT FALSE,
    prices             JSONB NOT NULL,
    tax_basis_points   BIGINT NOT NULL,
    hold_seconds       BIGINT NOT NULL,
    payment_seconds    BIGINT NOT NULL,
    max_seats_per_cart BIGINT NOT NULL,
    sales_start        BIGINT,
    sales_end          BIGINT
);
CREATE INDEX shows_by_date ON shows (starts_at, id);

-- Rows that exist only to be locked: see src/shows/gate.rs.
CREATE TABLE show_gates (
    show_id TEXT COLLATE "C" NOT NULL REFERENCES shows ON DELETE CASCADE,
    gate    BIGINT NOT NULL,
    PRIMARY KEY (show_id, gate)
);

CREATE TABLE plans (
    show_id        TEXT COLLATE "C" PRIMARY KEY REFERENCES shows ON DELETE CASCADE,
    version        BIGINT NOT NULL,
    -- Changes only when seats come, go, move or change category, so notes spare the cached hall.
    layout_version BIGINT NOT NULL,
    last_seat_id   BIGINT NOT NULL,
    last_area_id   BIGINT NOT NULL
);

CREATE TABLE seats (
    show_id    TEXT COLLATE "C" NOT NULL REFERENCES shows ON DELETE CASCADE,
    id         BIGINT NOT NULL,
    -- The seat is the holder's (a cart's or an order's) until held_until. A sale never lapses.
    held_until BIGINT NOT NULL DEFAULT 0,
    blocked    BOOLEAN NOT NULL,
    holder     TEXT,
    version    BIGINT NOT NULL DEFAULT 1,
    section    TEXT NOT NULL,
    row_name   TEXT NOT NULL,
    number     TEXT NOT NULL,
    category   TEXT NOT NULL,
    x          DOUBLE PRECISION NOT NULL,
    y          DOUBLE PRECISION NOT NULL,
    accessible BOOLEAN NOT NULL,
    note       TEXT NOT NULL,
    PRIMARY KEY (show_id, id)
) WITH (fillfactor = 70);

-- A counter of things that are all alike: standing places, or uses of a promo code.
CREATE TABLE quotas (
    id        TEXT COLLATE "C" PRIMARY KEY,
    capacity  BIGINT NOT NULL,
    remaining BIGINT NOT NULL CHECK (remaining BETWEEN 0 AND capacity)
);

CREATE TABLE quota_holds (
    quota_id   TEXT COLLATE "C" NOT NULL REFERENCES quotas ON DELETE CASCADE,
    holder     TEXT COLLATE "C" NOT NULL,
    quantity   BIGINT NOT NULL CHECK (quantity >= 0),
    held_until BIGINT NOT NULL,
    PRIMARY KEY (quota_id, holder)
);
CREATE INDEX quota_holds_by_deadline ON quota_holds (quota_id, held_until);

CREATE TABLE areas (
    show_id  TEXT COLLATE "C" NOT NULL REFERENCES shows ON DELETE CASCADE,
    id       BIGINT NOT NULL,
    name     TEXT NOT NULL,
    category TEXT NOT NULL,
    quota_id TEXT COLLATE "C" NOT NULL UNIQUE REFERENCES quotas ON DELETE CASCADE,
    PRIMARY KEY (show_id, id)
);
