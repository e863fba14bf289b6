//! The invariants of money: lines, payments and refunds, and each show's share of them.
//!
//! Where two tables must agree, one's amounts are negated and the union is summed. That is one sort
//! of each table, and it finds a row that is missing on either side.

use super::queries::invariants;

/// What the provider failed to return, which staff then make good. A refund by hand fails only when
/// its order is revived, and so excuses nothing.
macro_rules! failed_refunds {
    () => {
        "(SELECT COALESCE(sum(amount), 0) FROM refunds
          WHERE order_id = orders.id AND refunds.status = 'failed' AND method = 'stripe')"
    };
}

pub const INVARIANTS: &[(&str, &str)] = &invariants! {
    // A void ticket's fee may have been kept.
    "a ticket's lines are its price and fee on its show, and nothing once it is void" =>
    "SELECT DISTINCT order_id || ' ticket ' || COALESCE(ticket_id, 'unnamed') FROM (
       SELECT order_id, ticket_id, show_id, quantity, amount AS price, 0 AS fee, 0 AS kept
         FROM lines WHERE kind = 'ticket'
       UNION ALL SELECT order_id, ticket_id, show_id, 0, 0, amount, 0 FROM lines WHERE kind = 'fee'
       UNION ALL SELECT order_id, id, show_id, -1, -amount, CASE WHEN amount > 0 THEN -booking_fee ELSE 0 END, 0
         FROM tickets WHERE status <> 'void'
       UNION ALL SELECT order_id, id, show_id, 0, 0, 0, booking_fee FROM tickets WHERE status = 'void' AND amount > 0
     ) AS sides GROUP BY order_id, ticket_id, show_id
     HAVING sum(quantity) <> 0 OR sum(price) <> 0 OR sum(fee) NOT IN (0, sum(kept))",

    "no show's part of an order is negative, or has tax on nothing" =>
    "SELECT DISTINCT order_id || ' ' || COALESCE(show_id, 'donation') FROM lines
     GROUP BY order_id, show_id, tax_basis_points HAVING sum(amount) < 0 OR (sum(amount) = 0 AND sum(tax) <> 0)",

    "lines count exactly when their order has been paid" =>
    "SELECT order_id || ' line ' || position FROM lines JOIN orders ON orders.id = order_id
     WHERE (counted_at IS NULL) <> (paid_at IS NULL) OR counted_at < paid_at",

    "lines and allocations are in their order's currency" =>
    "SELECT order_id FROM lines JOIN orders ON orders.id = order_id WHERE lines.currency <> orders.currency
     UNION SELECT order_id FROM allocations JOIN orders ON orders.id = order_id
     WHERE allocations.currency <> orders.currency",

    "an order's balance is its lines less its money" =>
    "SELECT order_id FROM (
       SELECT id AS order_id, -balance AS amount FROM orders WHERE balance <> 0
       UNION ALL SELECT order_id, amount FROM lines WHERE counted_at IS NOT NULL
       UNION ALL SELECT order_id, -amount FROM payments WHERE status = 'succeeded'
       UNION ALL SELECT order_id, amount FROM refunds WHERE status <> 'failed'
     ) AS sides GROUP BY order_id HAVING sum(amount) <> 0",

    "a paid order was paid for, and only a dearer ticket leaves more to pay" =>
    "SELECT order_id FROM (
       SELECT order_id, amount FROM lines WHERE counted_at IS NOT NULL AND cause IN ('sale', 'comp', 'cancellation')
       UNION ALL SELECT order_id, -amount FROM payments WHERE status = 'succeeded'
     ) AS sides GROUP BY order_id HAVING sum(amount) > 0
     UNION SELECT id FROM orders WHERE balance <> 0 AND paid_at IS NOT NULL AND balance > (
       SELECT COALESCE(sum(amount), 0) FROM lines
       WHERE order_id = orders.id AND orders.status = 'paid' AND cause = 'reprice' AND quantity > 0)",

    "a payment that its order had no use for is refunded" =>
    "SELECT id FROM payments WHERE status = 'succeeded' AND NOT honoured
       AND amount > (SELECT COALESCE(sum(amount), 0) FROM refunds
                     WHERE refunds.order_id = payments.order_id AND payment_id = payments.id)",

    "money beyond an order's lines is refunded" =>
    concat!("SELECT id FROM orders WHERE balance <> 0 AND paid_at IS NOT NULL AND -balance > ", failed_refunds!()),

    "an order that has all its money is not pending" =>
    concat!("SELECT id FROM orders WHERE balance <> 0 AND status = 'pending'
       AND -balance >= (SELECT sum(amount) FROM lines WHERE order_id = orders.id) + ", failed_refunds!()),

    "a lapsed deposit has its refund or its job" =>
    concat!("SELECT id FROM orders WHERE balance <> 0 AND status IN ('expired', 'cancelled')
       AND -balance > ", failed_refunds!(), " EXCEPT SELECT subject FROM jobs WHERE kind = 'return_deposits'"),

    "refunds never exceed their payment" =>
    "SELECT payments.id FROM refunds JOIN payments ON payments.id = payment_id WHERE refunds.status <> 'failed'
     GROUP BY payments.id HAVING sum(refunds.amount) > max(CASE WHEN payments.status = 'succeeded' THEN payments.amount ELSE 0 END)",

    // No index finds a refund's job, so a look-up for each would crawl while a show is cancelled.
    "an unsent Stripe refund has a job to send it" =>
    "SELECT id FROM refunds WHERE method = 'stripe' AND status = 'pending' AND provider_refund_id IS NULL
     EXCEPT SELECT task ->> 'refund_id' FROM jobs WHERE kind = 'send_refund'",

    "a payment's allocations add up to it, and repeat its method, key and time" =>
    "SELECT DISTINCT order_id || ' ' || COALESCE(id, 'no payment') FROM (
       SELECT order_id, id, method, taken_by, succeeded_at, amount, 1 AS side FROM payments WHERE status = 'succeeded'
       UNION ALL SELECT order_id, payment_id, method, taken_by, counted_at, -amount, 2
         FROM allocations WHERE kind = 'payment'
     ) AS sides GROUP BY order_id, id, method, taken_by, succeeded_at
     HAVING sum(amount) <> 0 OR min(side) = max(side) OR succeeded_at IS NULL",

    "a refund's allocations add up to it, and repeat its method, key and time" =>
    "SELECT DISTINCT order_id || ' ' || COALESCE(id, 'no refund') FROM (
       SELECT order_id, id, method, taken_by, succeeded_at, status = 'succeeded' AS counts, amount, 1 AS side FROM refunds
       UNION ALL SELECT order_id, refund_id, method, taken_by, counted_at, counted_at IS NOT NULL, amount, 2
         FROM allocations WHERE kind = 'refund'
     ) AS sides GROUP BY order_id, id, method, taken_by, succeeded_at, counts
     HAVING sum(amount) <> 0 OR min(side) = max(side)",

    "money that moves between shows adds up to 0, at each moment and for each desk" =>
    "SELECT DISTINCT order_id FROM allocations WHERE kind = 'move'
     GROUP BY order_id, payment_id, method, taken_by, counted_at HAVING sum(amount) <> 0 OR counted_at IS NULL",

    "on a settled order, each show has the money of its lines" =>
    "SELECT order_id || ' ' || COALESCE(uneven.show_id, 'donation') FROM (
       SELECT order_id, show_id FROM (
         SELECT order_id, show_id, amount FROM lines WHERE counted_at IS NOT NULL
         UNION ALL SELECT order_id, show_id, -amount FROM allocations WHERE counted_at IS NOT NULL
       ) AS sides GROUP BY order_id, show_id HAVING sum(amount) <> 0
     ) AS uneven JOIN orders ON orders.id = order_id
     WHERE balance = 0
       AND NOT EXISTS (SELECT 1 FROM refunds WHERE refunds.order_id = orders.id AND refunds.status = 'pending')",
};
