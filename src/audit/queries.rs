//! The invariants of places, the door, idempotency and events, each as a query for the rows that break it.

/// Each query can use `clock.forever`, the deadline of a sale, and `clock.soon`.
macro_rules! invariants {
    ($($name:literal => $sql:expr,)*) => {
        [$(($name, concat!(
            "WITH clock AS (SELECT CAST($1 AS BIGINT) AS forever, CAST($2 AS BIGINT) AS soon) ", $sql
        )),)*]
    };
}
pub(super) use invariants;

pub const INVARIANTS: &[(&str, &str)] = &invariants! {
    "a seat has at most one valid ticket" =>
    "SELECT show_id || ' seat ' || seat_id FROM tickets WHERE status = 'valid' AND seat_id IS NOT NULL
     GROUP BY show_id, seat_id HAVING count(*) > 1",

    "a valid ticket's seat is sold to its order" =>
    "SELECT order_id || ' seat ' || seat_id FROM tickets, clock
     WHERE status = 'valid' AND seat_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM seats
       WHERE seats.show_id = tickets.show_id AND seats.id = seat_id AND holder = order_id AND held_until = forever)",

    "a sold seat has a valid ticket" =>
    "SELECT show_id || ' seat ' || id FROM seats, clock
     WHERE held_until = forever AND NOT EXISTS (SELECT 1 FROM tickets
       WHERE tickets.show_id = seats.show_id AND seat_id = seats.id AND status = 'valid')",

    "an area or promo code has given out exactly what its holders have, and no more than it had" =>
    "SELECT id FROM quotas WHERE remaining < 0 OR capacity - remaining <>
       (SELECT COALESCE(sum(quantity), 0) FROM quota_holds WHERE quota_id = quotas.id)",

    "an area has sold one place for each valid ticket" =>
    "SELECT quota_id FROM areas, clock WHERE
       (SELECT count(*) FROM tickets WHERE tickets.show_id = areas.show_id AND area_id = areas.id AND status = 'valid')
       <> (SELECT COALESCE(sum(quantity), 0) FROM quota_holds
           WHERE quota_holds.quota_id = areas.quota_id AND held_until = forever)",

    // With only the order in its `WHERE`, the count cannot be planned as a walk through the show.
    "standing places are sold to the order that has their tickets" =>
    "SELECT show_id || ' area ' || id || ' held by ' || holder FROM areas JOIN quota_holds USING (quota_id), clock
     WHERE held_until = forever AND quantity <> (
       SELECT count(*) FILTER (WHERE tickets.show_id = areas.show_id AND area_id = areas.id AND status = 'valid')
       FROM tickets WHERE order_id = holder)",

    "a valid or awaited ticket's area exists" =>
    "SELECT order_id || ' area ' || area_id FROM tickets, clock
     WHERE area_id IS NOT NULL
       AND NOT EXISTS (SELECT 1 FROM areas WHERE areas.show_id = tickets.show_id AND areas.id = area_id)
       AND (status = 'valid' OR status = 'pending' AND EXISTS (SELECT 1 FROM orders
         WHERE orders.id = order_id AND orders.status = 'pending' AND expires_at > soon))",

    "a paid order has the promo uses that it was given" =>
    "SELECT id FROM orders, clock WHERE paid_at IS NOT NULL AND promo_uses > 0 AND NOT EXISTS (SELECT 1
       FROM quota_holds WHERE quota_id = promo_id AND holder = orders.id AND quantity = promo_uses AND held_until = forever)",

    "an order is paid exactly when it has a valid ticket" =>
    "SELECT id FROM orders WHERE (status = 'paid') <>
       EXISTS (SELECT 1 FROM tickets WHERE order_id = orders.id AND tickets.status = 'valid')",

    "a paid order has no pending ticket" =>
    "SELECT order_id || ' ticket ' || tickets.id FROM tickets JOIN orders ON orders.id = order_id
     WHERE tickets.status = 'pending' AND paid_at IS NOT NULL",

    "a cancelled show has no valid ticket once it is wound up" =>
    "SELECT DISTINCT show_id || ' order ' || order_id FROM tickets WHERE status = 'valid' AND show_id IN (
       SELECT id FROM shows WHERE status = 'cancelled' EXCEPT SELECT subject FROM jobs WHERE kind = 'wind_up_show')",

    "a device's scans are numbered from 1 to its counter" =>
    "SELECT show_id || ' ' || device FROM door_devices WHERE (last_number, last_number) <>
       (SELECT count(*), COALESCE(max(number), 0) FROM scans
        WHERE scans.show_id = door_devices.show_id AND scans.device = door_devices.device)",

    "a ticket that was scanned in has an admission" =>
    "SELECT DISTINCT ticket_id FROM scans WHERE direction = 'in' AND NOT EXISTS (SELECT 1 FROM admissions
       WHERE admissions.show_id = scans.show_id AND admissions.ticket_id = scans.ticket_id
         AND first_scanned_at IS NOT NULL)",

    "an idempotency key has one whole outcome" =>
    "SELECT caller || ' ' || key FROM idempotency_keys
     GROUP BY caller, key HAVING count(*) > 1 OR count(status) <> count(body) + count(packed_body)",

    // The log may have lost an order's oldest events, but not those after one that it has.
    "an order's being paid is told once" =>
    "SELECT order_id FROM (SELECT order_id, type FROM events UNION ALL SELECT order_id, type FROM new_events) AS told
       JOIN orders ON orders.id = order_id
     GROUP BY order_id HAVING count(*) FILTER (WHERE type = 'order.created') > 0
       AND count(*) FILTER (WHERE type = 'order.paid') <> count(paid_at) FILTER (WHERE type = 'order.created')",

    "the event log has no gap, and ends at its counter" =>
    "SELECT 'positions ' || min(position) || ' to ' || max(position) FROM events
     HAVING max(position) - min(position) + 1 <> count(*)
       OR max(position) <> (SELECT last_position FROM event_counter)",
};
