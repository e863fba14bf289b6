ALTER TABLE shows ADD COLUMN ticket_fee BIGINT NOT NULL DEFAULT 0;
ALTER TABLE carts ADD COLUMN donation BIGINT NOT NULL DEFAULT 0;
-- Fixed when the place was held. It applies while the ticket costs something.
ALTER TABLE tickets ADD COLUMN booking_fee BIGINT NOT NULL DEFAULT 0;

-- The lines once the order has been paid, less the money that it has. Above 0 the buyer has more to
-- pay. Below 0 it is a deposit while the order is pending, and otherwise ours to return.
ALTER TABLE orders ADD COLUMN balance BIGINT NOT NULL DEFAULT 0;
CREATE INDEX orders_out_of_balance ON orders (id) WHERE balance <> 0;

-- What an order is charged. Rows are only ever added.
CREATE TABLE lines (
    order_id         TEXT COLLATE "C" NOT NULL REFERENCES orders,
    position         BIGINT NOT NULL,
    kind             TEXT NOT NULL,
    cause            TEXT NOT NULL,
    -- Null for a donation. No foreign key: on PostgreSQL every sale would lock the show's one row.
    show_id          TEXT COLLATE "C",
    ticket_id        TEXT,
    -- 1 for a charge, -1 for the line that reverses it, and 0 for an adjustment.
    quantity         BIGINT NOT NULL,
    currency         TEXT COLLATE "C" NOT NULL,
    amount           BIGINT NOT NULL,
    tax              BIGINT NOT NULL,
    tax_basis_points BIGINT NOT NULL,
    created_at       BIGINT NOT NULL,
    -- When it entered the books: null until the order is paid, and never before that moment.
    counted_at       BIGINT,
    PRIMARY KEY (order_id, position)
);
CREATE INDEX lines_by_show ON lines (show_id, order_id);
CREATE INDEX lines_by_time ON lines (counted_at, order_id, position) WHERE counted_at IS NOT NULL;

-- Each show's share of a payment or refund. A ticket that moves takes its money along, as a pair of
-- rows of the kind 'move' that add up to 0.
CREATE TABLE allocations (
    order_id   TEXT COLLATE "C" NOT NULL REFERENCES orders,
    position   BIGINT NOT NULL,
    kind       TEXT NOT NULL,
    payment_id TEXT COLLATE "C",
    refund_id  TEXT COLLATE "C",
    show_id    TEXT COLLATE "C",
    -- Negative for money that leaves the show.
    amount     BIGINT NOT NULL,
    -- These repeat the payment or refund, so that the takings are a sum over one table.
    currency   TEXT COLLATE "C" NOT NULL,
    method     TEXT COLLATE "C" NOT NULL,
    taken_by   TEXT COLLATE "C",
    -- When the money moved: null while a refund is pending, and once it has failed.
    counted_at BIGINT,
    PRIMARY KEY (order_id, position)
);
CREATE INDEX allocations_by_show ON allocations (show_id, counted_at);
CREATE INDEX allocations_by_time ON allocations (counted_at, order_id, position);

CREATE INDEX refunds_pending ON refunds (order_id) WHERE status = 'pending';

-- Stored orders get their lines from the server as it starts, which takes them off this list.
CREATE TABLE orders_without_lines (id TEXT COLLATE "C" PRIMARY KEY);
INSERT INTO orders_without_lines SELECT id FROM orders;
