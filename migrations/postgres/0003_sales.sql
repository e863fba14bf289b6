CREATE TABLE promo_codes (
    -- Also the id of the quota that counts its uses.
    id      TEXT COLLATE "C" PRIMARY KEY REFERENCES quotas ON DELETE CASCADE,
    code    TEXT NOT NULL,
    -- Null for a code that is good for every show.
    show_id TEXT COLLATE "C" REFERENCES shows ON DELETE CASCADE,
    percent BIGINT,
    amount  BIGINT
);
CREATE UNIQUE INDEX promo_codes_by_code ON promo_codes (code, COALESCE(show_id, ''));

CREATE TABLE carts (
    id          TEXT COLLATE "C" PRIMARY KEY,
    version     BIGINT NOT NULL DEFAULT 1,
    -- No foreign key: on PostgreSQL it would make every new cart lock the show's one row.
    show_id     TEXT COLLATE "C" NOT NULL,
    currency    TEXT NOT NULL,
    expires_at  BIGINT NOT NULL,
    -- A cart is only ever locked, read and written whole. Who has a seat is on the seat's row.
    items       JSONB NOT NULL DEFAULT '[]',
    promo       JSONB,
    buyer_name  TEXT,
    buyer_email TEXT,
    order_id    TEXT,
    -- For the cap on places held unpaid: a pseudonym of the address, and how many items there are.
    client      TEXT COLLATE "C",
    places      BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX carts_by_deadline ON carts (expires_at);
CREATE INDEX carts_by_client ON carts (client, expires_at) WHERE client IS NOT NULL;

CREATE TABLE orders (
    id               TEXT COLLATE "C" PRIMARY KEY,
    version          BIGINT NOT NULL DEFAULT 1,
    reference        TEXT COLLATE "C" NOT NULL UNIQUE,
    cart_id          TEXT COLLATE "C" NOT NULL UNIQUE,
    show_id          TEXT COLLATE "C" NOT NULL REFERENCES shows,
    status           TEXT NOT NULL,
    currency         TEXT NOT NULL,
    tax_basis_points BIGINT NOT NULL,
    buyer_name       TEXT,
    buyer_email      TEXT,
    -- Name, email and reference in one letter case: the databases' own folding differs.
    search_text      TEXT NOT NULL,
    promo_id         TEXT,
    promo_code       TEXT,
    promo_uses       BIGINT NOT NULL,
    -- Raised to end the buyer's tokens.
    token_generation BIGINT NOT NULL DEFAULT 0,
    created_at       BIGINT NOT NULL,
    expires_at       BIGINT NOT NULL,
    paid_at          BIGINT
);
CREATE INDEX orders_by_show ON orders (show_id, id);
CREATE INDEX orders_pending ON orders (expires_at) WHERE status = 'pending';

CREATE TABLE tickets (
    order_id    TEXT COLLATE "C" NOT NULL REFERENCES orders,
    position    BIGINT NOT NULL,
    id          TEXT NOT NULL,
    status      TEXT NOT NULL,
    code        TEXT COLLATE "C" NOT NULL UNIQUE,
    -- Differs from the order's show once the ticket has moved to another date.
    show_id     TEXT COLLATE "C" NOT NULL,
    seat_id     BIGINT,
    area_id     BIGINT,
    label       TEXT NOT NULL,
    category    TEXT NOT NULL,
    ticket_type TEXT NOT NULL,
    amount      BIGINT NOT NULL,
    discount    BIGINT NOT NULL,
    PRIMARY KEY (order_id, position)
);
-- The last line of defence against selling a seat twice.
CREATE UNIQUE INDEX one_valid_ticket_per_seat ON tickets (show_id, seat_id) WHERE status = 'valid';

CREATE TABLE payments (
    id           TEXT COLLATE "C" PRIMARY KEY,
    order_id     TEXT COLLATE "C" NOT NULL REFERENCES orders,
    method       TEXT NOT NULL,
    status       TEXT NOT NULL,
    amount       BIGINT NOT NULL CHECK (amount >= 0),
    taken_by     TEXT,
    created_at   BIGINT NOT NULL,
    succeeded_at BIGINT,
    -- True for the payment that bought the tickets; any other money goes back.
    honoured     BOOLEAN NOT NULL,
    -- The rest is for a provider that answers later.
    redirect_url TEXT,
    session_id   TEXT,
    charge_id    TEXT COLLATE "C",
    opening      JSONB,
    check_at     BIGINT
);
CREATE INDEX payments_by_order ON payments (order_id);
CREATE UNIQUE INDEX one_open_payment_per_order ON payments (order_id) WHERE status = 'pending';
CREATE INDEX payments_by_charge ON payments (charge_id) WHERE charge_id IS NOT NULL;
CREATE INDEX payments_to_check ON payments (check_at) WHERE check_at IS NOT NULL;

CREATE TABLE refunds (
    id                 TEXT COLLATE "C" PRIMARY KEY,
    order_id           TEXT COLLATE "C" NOT NULL REFERENCES orders,
    -- Null when the tickets were free.
    payment_id         TEXT COLLATE "C" REFERENCES payments,
    method             TEXT NOT NULL,
    status             TEXT NOT NULL,
    amount             BIGINT NOT NULL CHECK (amount >= 0),
    ticket_ids         JSONB NOT NULL,
    reason             TEXT,
    taken_by           TEXT,
    created_at         BIGINT NOT NULL,
    succeeded_at       BIGINT,
    provider_refund_id TEXT UNIQUE,
    -- Part of the provider's idempotency key; raised when the provider has spoilt that key.
    key_round          BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX refunds_by_order ON refunds (order_id);
