//! The invariants of presales and invoices.

use super::queries::invariants;

pub const INVARIANTS: &[(&str, &str)] = &invariants! {
    "a paid order has one use of each of its access codes" =>
    "SELECT orders.id FROM orders, jsonb_array_elements_text(access_code_ids) AS value, clock
     WHERE status = 'paid' AND access_code_ids <> '[]' AND NOT EXISTS (SELECT 1 FROM quota_holds
       WHERE quota_id = value AND holder = orders.id AND quantity = 1 AND held_until = forever)",

    "invoices and credit notes are each numbered from 1 to their counter" =>
    "SELECT kind FROM invoice_counters WHERE (last_number, last_number) <>
       (SELECT count(*), COALESCE(max(number), 0) FROM invoices WHERE invoices.kind = invoice_counters.kind)",

    "an order is credited for what it is no longer charged, and for no more than it was invoiced" =>
    "SELECT order_id FROM invoices JOIN orders ON orders.id = order_id GROUP BY order_id, status
     HAVING sum(total) < 0 OR sum(total) > CASE WHEN status IN ('expired', 'cancelled') THEN 0
       ELSE (SELECT sum(amount) FROM lines WHERE lines.order_id = invoices.order_id) END
     EXCEPT SELECT subject FROM jobs WHERE kind = 'return_deposits'",
};
