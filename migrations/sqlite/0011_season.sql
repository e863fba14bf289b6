-- The shows besides its own that a cart has places in, and the access codes that it has been shown.
ALTER TABLE carts ADD COLUMN other_show_ids TEXT NOT NULL DEFAULT '[]';
ALTER TABLE carts ADD COLUMN access TEXT NOT NULL DEFAULT '[]';
-- A code that a cart has already must not spread to the shows that it can now add.
UPDATE carts SET promo = json_set(promo, '$.show_id', show_id) WHERE promo IS NOT NULL;

ALTER TABLE promo_codes ADD COLUMN starts_at INTEGER;
ALTER TABLE promo_codes ADD COLUMN ends_at INTEGER;

CREATE TABLE packages (
    id          TEXT PRIMARY KEY,
    version     INTEGER NOT NULL,
    title       TEXT NOT NULL,
    description TEXT NOT NULL,
    show_ids    TEXT NOT NULL,
    currency    TEXT NOT NULL,
    prices      TEXT NOT NULL,
    closed      INTEGER NOT NULL
) STRICT;

-- The tickets of one subscription have the same package and seat, wherever they have moved since.
ALTER TABLE tickets ADD COLUMN package_id TEXT;
ALTER TABLE tickets ADD COLUMN package_seat TEXT;
CREATE INDEX tickets_by_package ON tickets (package_id, order_id) WHERE package_id IS NOT NULL;

CREATE TABLE access_codes (
    -- Also the id of the quota that counts its uses.
    id         TEXT PRIMARY KEY REFERENCES quotas ON DELETE CASCADE,
    -- Its own id for a shared code.
    batch_id   TEXT NOT NULL,
    code       TEXT NOT NULL,
    show_id    TEXT REFERENCES shows ON DELETE CASCADE,
    package_id TEXT REFERENCES packages ON DELETE CASCADE,
    starts_at  INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX access_codes_by_code ON access_codes (code, COALESCE(show_id, package_id));
CREATE INDEX access_codes_by_batch ON access_codes (batch_id);

ALTER TABLE orders ADD COLUMN access_code_ids TEXT NOT NULL DEFAULT '[]';
ALTER TABLE orders ADD COLUMN renewal_of TEXT;
ALTER TABLE orders ADD COLUMN seats_not_renewed TEXT NOT NULL DEFAULT '[]';
ALTER TABLE orders ADD COLUMN invoiced INTEGER NOT NULL DEFAULT FALSE;

-- A subscriber is offered a package once.
CREATE TABLE renewals (
    package_id        TEXT NOT NULL REFERENCES packages ON DELETE CASCADE,
    previous_order_id TEXT NOT NULL,
    from_package_id   TEXT NOT NULL,
    expires_at        INTEGER NOT NULL,
    -- What became of each seat. Null until the job has come to it.
    seats             TEXT,
    order_id          TEXT,
    PRIMARY KEY (package_id, previous_order_id, from_package_id)
) STRICT;

-- Invoices and credit notes, each as it was issued. Rows are only ever added.
CREATE TABLE invoices (
    kind     TEXT NOT NULL,
    number   INTEGER NOT NULL,
    order_id TEXT NOT NULL REFERENCES orders,
    position INTEGER NOT NULL,
    total    INTEGER NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (kind, number),
    UNIQUE (order_id, position)
) STRICT;

CREATE TABLE invoice_counters (
    kind        TEXT PRIMARY KEY,
    last_number INTEGER NOT NULL
) STRICT;
INSERT INTO invoice_counters VALUES ('invoice', 0), ('credit_note', 0);

ALTER TABLE profile ADD COLUMN legal_name TEXT;
ALTER TABLE profile ADD COLUMN tax_number TEXT;
ALTER TABLE profile ADD COLUMN payment_details TEXT;
