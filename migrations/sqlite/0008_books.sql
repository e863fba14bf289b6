ALTER TABLE shows ADD COLUMN ticket_fee INTEGER NOT NULL DEFAULT 0;
ALTER TABLE carts ADD COLUMN donation INTEGER NOT NULL DEFAULT 0;
-- Fixed when the place was held. It applies while the ticket costs something.
ALTER TABLE tickets ADD COLUMN booking_fee INTEGER NOT NULL DEFAULT 0;

-- The lines once the order has been paid, less the money that it has. Above 0 the buyer has more to
-- pay. Below 0 it is a deposit while the order is pending, and otherwise ours to return.
ALTER TABLE orders ADD COLUMN balance INTEGER NOT NULL DEFAULT 0;
CREATE INDEX orders_out_of_balance ON orders (id) WHERE balance <> 0;

-- What an order is charged. Rows are only ever added.
CREATE TABLE lines (
    order_id         TEXT NOT NULL REFERENCES orders,
    position         INTEGER NOT NULL,
    kind             TEXT NOT NULL,
    cause            TEXT NOT NULL,
    -- Null for a donation. No foreign key: on PostgreSQL every sale would lock the show's one row.
    show_id          TEXT,
    ticket_id        TEXT,
    -- 1 for a charge, -1 for the line that reverses it, and 0 for an adjustment.
    quantity         INTEGER NOT NULL,
    currency         TEXT NOT NULL,
    amount           INTEGER NOT NULL,
    tax              INTEGER NOT NULL,
    tax_basis_points INTEGER NOT NULL,
    created_at       INTEGER NOT NULL,
    -- When it entered the books: null until the order is paid, and never before that moment.
    counted_at       INTEGER,
    PRIMARY KEY (order_id, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX lines_by_show ON lines (show_id, order_id);
CREATE INDEX lines_by_time ON lines (counted_at, order_id, position) WHERE counted_at IS NOT NULL;

-- Each show's share of a payment or refund. A ticket that moves takes its money along, as a pair of
-- rows of the kind 'move' that add up to 0.
CREATE TABLE allocations (
    order_id   TEXT NOT NULL REFERENCES orders,
    position   INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    payment_id TEXT,
    refund_id  TEXT,
    show_id    TEXT,
    -- Negative for money that leaves the show.
    amount     INTEGER NOT NULL,
    -- These repeat the payment or refund, so that the takings are a sum over one table.
    currency   TEXT NOT NULL,
    method     TEXT NOT NULL,
    taken_by   TEXT,
    -- When the money moved: null while a refund is pending, and once it has failed.
    counted_at INTEGER,
    PRIMARY KEY (order_id, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX allocations_by_show ON allocations (show_id, counted_at);
CREATE INDEX allocations_by_time ON allocations (counted_at, order_id, position);

CREATE INDEX refunds_pending ON refunds (order_id) WHERE status = 'pending';

-- Stored orders get their lines from the server as it starts, which takes them off this list.
CREATE TABLE orders_without_lines (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
INSERT INTO orders_without_lines SELECT id FROM orders;
