CREATE TABLE promo_codes (
    -- Also the id of the quota that counts its uses.
    id      TEXT PRIMARY KEY REFERENCES quotas ON DELETE CASCADE,
    code    TEXT NOT NULL,
    -- Null for a code that is good for every show.
    show_id TEXT REFERENCES shows ON DELETE CASCADE,
    percent INTEGER,
    amount  INTEGER
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX promo_codes_by_code ON promo_codes (code, COALESCE(show_id, ''));

CREATE TABLE carts (
    id          TEXT PRIMARY KEY,
    version     INTEGER NOT NULL DEFAULT 1,
    -- No foreign key: on PostgreSQL it would make every new cart lock the show's one row.
    show_id     TEXT NOT NULL,
    currency    TEXT NOT NULL,
    expires_at  INTEGER NOT NULL,
    -- A cart is only ever locked, read and written whole. Who has a seat is on the seat's row.
    items       TEXT NOT NULL DEFAULT '[]',
    promo       TEXT,
    buyer_name  TEXT,
    buyer_email TEXT,
    order_id    TEXT,
    -- For the cap on places held unpaid: a pseudonym of the address, and how many items there are.
    client      TEXT,
    places      INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX carts_by_deadline ON carts (expires_at);
CREATE INDEX carts_by_client ON carts (client, expires_at) WHERE client IS NOT NULL;

CREATE TABLE orders (
    id               TEXT PRIMARY KEY,
    version          INTEGER NOT NULL DEFAULT 1,
    reference        TEXT NOT NULL UNIQUE,
    cart_id          TEXT NOT NULL UNIQUE,
    show_id          TEXT NOT NULL REFERENCES shows,
    status           TEXT NOT NULL,
    currency         TEXT NOT NULL,
    tax_basis_points INTEGER NOT NULL,
    buyer_name       TEXT,
    buyer_email      TEXT,
    -- Name, email and reference in one letter case: the databases' own folding differs.
    search_text      TEXT NOT NULL,
    promo_id         TEXT,
    promo_code       TEXT,
    promo_uses       INTEGER NOT NULL,
    -- Raised to end the buyer's tokens.
    token_generation INTEGER NOT NULL DEFAULT 0,
    created_at       INTEGER NOT NULL,
    expires_at       INTEGER NOT NULL,
    paid_at          INTEGER
) STRICT;
CREATE INDEX orders_by_show ON orders (show_id, id);
CREATE INDEX orders_pending ON orders (expires_at) WHERE status = 'pending';

CREATE TABLE tickets (
    order_id    TEXT NOT NULL REFERENCES orders,
    position    INTEGER NOT NULL,
    id          TEXT NOT NULL,
    status      TEXT NOT NULL,
    code        TEXT NOT NULL UNIQUE,
    -- Differs from the order's show once the ticket has moved to another date.
    show_id     TEXT NOT NULL,
    seat_id     INTEGER,
    area_id     INTEGER,
    label       TEXT NOT NULL,
    category    TEXT NOT NULL,
    ticket_type TEXT NOT NULL,
    amount      INTEGER NOT NULL,
    discount    INTEGER NOT NULL,
    PRIMARY KEY (order_id, position)
) STRICT, WITHOUT ROWID;
-- The last line of defence against selling a seat twice.
CREATE UNIQUE INDEX one_valid_ticket_per_seat ON tickets (show_id, seat_id) WHERE status = 'valid';

CREATE TABLE payments (
    id           TEXT PRIMARY KEY,
    order_id     TEXT NOT NULL REFERENCES orders,
    method       TEXT NOT NULL,
    status       TEXT NOT NULL,
    amount       INTEGER NOT NULL CHECK (amount >= 0),
    taken_by     TEXT,
    created_at   INTEGER NOT NULL,
    succeeded_at INTEGER,
    -- True for the payment that bought the tickets; any other money goes back.
    honoured     INTEGER NOT NULL,
    -- The rest is for a provider that answers later.
    redirect_url TEXT,
    session_id   TEXT,
    charge_id    TEXT,
    opening      TEXT,
    check_at     INTEGER
) STRICT;
CREATE INDEX payments_by_order ON payments (order_id);
CREATE UNIQUE INDEX one_open_payment_per_order ON payments (order_id) WHERE status = 'pending';
CREATE INDEX payments_by_charge ON payments (charge_id) WHERE charge_id IS NOT NULL;
CREATE INDEX payments_to_check ON payments (check_at) WHERE check_at IS NOT NULL;

CREATE TABLE refunds (
    id                 TEXT PRIMARY KEY,
    order_id           TEXT NOT NULL REFERENCES orders,
    -- Null when the tickets were free.
    payment_id         TEXT REFERENCES payments,
    method             TEXT NOT NULL,
    status             TEXT NOT NULL,
    amount             INTEGER NOT NULL CHECK (amount >= 0),
    ticket_ids         TEXT NOT NULL,
    reason             TEXT,
    taken_by           TEXT,
    created_at         INTEGER NOT NULL,
    succeeded_at       INTEGER,
    provider_refund_id TEXT UNIQUE,
    -- Part of the provider's idempotency key; raised when the provider has spoilt that key.
    key_round          INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX refunds_by_order ON refunds (order_id);
