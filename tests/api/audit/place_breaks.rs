//! Breaks of places, holds, the door, invoices, idempotency and events.

use super::Break;

#[rustfmt::skip]
pub const BREAKS: &[Break] = &[
    ("DROP INDEX one_valid_ticket_per_seat;
      INSERT INTO tickets SELECT order_id, 9, 'copy', status, 'copy', show_id, seat_id, area_id,
        label, category, ticket_type, 0, 0, 0, NULL, NULL FROM tickets WHERE seat_id = 1;
      INSERT INTO lines SELECT order_id, 9, kind, cause, show_id, 'copy', 1, currency, 0, 0, 0, created_at, counted_at
        FROM lines WHERE order_id = '{paid}' AND position = 1",
     &[("a seat has at most one valid ticket", "{show} seat 1")]),
    ("UPDATE seats SET holder = NULL WHERE holder = '{paid}'",
     &[("a valid ticket's seat is sold to its order", "{paid} seat 1")]),
    ("UPDATE seats SET held_until = {forever} WHERE show_id = '{show}' AND id = 9",
     &[("a sold seat has a valid ticket", "{show} seat 9")]),
    ("UPDATE quotas SET remaining = remaining - 1 WHERE id = 'area_{show}_1'",
     &[("an area or promo code has given out exactly what its holders have, and no more than it had", "area_{show}_1")]),
    ("UPDATE quota_holds SET held_until = 0 WHERE quota_id = 'area_{show}_2'",
     &[("an area has sold one place for each valid ticket", "area_{show}_2")]),
    ("UPDATE quota_holds SET holder = 'ord_gone' WHERE quota_id = 'area_{show}_2'",
     &[("standing places are sold to the order that has their tickets", "{show} area 2 held by ord_gone")]),
    ("DELETE FROM quotas WHERE id = 'area_{show}_2'",
     &[("a valid or awaited ticket's area exists", "{paid} area 2")]),
    // An area's shares go with it.
    ("DELETE FROM quotas WHERE id = 'area_{show}_3'",
     &[("a valid or awaited ticket's area exists", "{pending} area 3"),
       ("a pending order holds its standing places", "{pending} area 3")]),
    ("UPDATE orders SET access_code_ids = '[\"code_gone\"]' WHERE id = '{paid}'",
     &[("a paid order has one use of each of its access codes", "{paid}")]),
    ("UPDATE invoice_counters SET last_number = 2 WHERE kind = 'invoice'",
     &[("invoices and credit notes are each numbered from 1 to their counter", "invoice")]),
    ("UPDATE invoices SET total = total + 1",
     &[("an order is credited for what it is no longer charged, and for no more than it was invoiced", "{paid}")]),
    ("UPDATE orders SET promo_uses = promo_uses + 1 WHERE id = '{paid}'",
     &[("a paid order has the promo uses that it was given", "{paid}")]),
    ("UPDATE orders SET status = 'refunded' WHERE id = '{paid}'",
     &[("an order is paid exactly when it has a valid ticket", "{paid}")]),
    ("INSERT INTO tickets SELECT order_id, 9, 'extra', 'pending', 'extra', show_id, 9, area_id,
        label, category, ticket_type, 0, 0, 0, NULL, NULL FROM tickets WHERE seat_id = 1;
      INSERT INTO lines SELECT order_id, 9, kind, cause, show_id, 'extra', 1, currency, 0, 0, 0, created_at, counted_at
        FROM lines WHERE order_id = '{paid}' AND position = 1",
     &[("a paid order has no pending ticket", "{paid} ticket extra")]),
    ("UPDATE jobs SET subject = '{show}' WHERE kind = 'wind_up_show'",
     &[("a cancelled show has no valid ticket once it is wound up", "{cancelled} order {stranded}")]),
    ("UPDATE door_devices SET last_number = last_number + 1",
     &[("a device's scans are numbered from 1 to its counter", "{show}")]),
    ("DELETE FROM admissions",
     &[("a ticket that was scanned in has an admission", "_")]),
    ("UPDATE idempotency_keys SET packed_body = NULL, key = 'halved' WHERE key = (SELECT max(key) FROM idempotency_keys)",
     &[("an idempotency key has one whole outcome", "halved")]),
    // SQLite cannot drop a primary key, and a copy of the table has none.
    ("ALTER TABLE idempotency_keys RENAME TO originals;
      CREATE TABLE idempotency_keys AS SELECT * FROM originals;
      INSERT INTO idempotency_keys SELECT * FROM originals WHERE caller = (SELECT max(caller) FROM originals) LIMIT 1",
     &[("an idempotency key has one whole outcome", " ")]),

    ("UPDATE seats SET holder = NULL, held_until = 0 WHERE holder = '{cart}'",
     &[("an open cart holds its seats", "{cart} seat 4")]),
    ("UPDATE seats SET holder = NULL, held_until = 0 WHERE holder = '{pending}'",
     &[("a pending order holds its seats", "{pending} seat 3")]),
    ("UPDATE seats SET held_until = 0 WHERE holder = '{pending}'",
     &[("a pending order holds its seats", "{pending} seat 3")]),
    ("UPDATE seats SET held_until = held_until - 1 WHERE holder = '{pending}'",
     &[("a pending order holds its seats", "{pending} seat 3")]),
    ("UPDATE quota_holds SET quantity = 1 WHERE holder = '{cart}';
      UPDATE quotas SET remaining = remaining + 1 WHERE id = 'area_{show}_1'",
     &[("an open cart holds its standing places", "{cart} area 1")]),
    ("UPDATE quota_holds SET held_until = 0 WHERE holder = '{pending}'",
     &[("a pending order holds its standing places", "{pending} area 3")]),
    ("UPDATE seats SET held_until = {forever} - 1 WHERE show_id = '{show}' AND id = 9",
     &[("a held seat is in its holder's cart or order", "{show} seat 9 held by nobody")]),
    ("UPDATE seats SET holder = '{cart}', held_until = (SELECT expires_at FROM carts WHERE id = '{cart}')
      WHERE show_id = '{show}' AND id = 9",
     &[("a held seat is in its holder's cart or order", "{show} seat 9 held by {cart}")]),
    ("UPDATE seats SET held_until = held_until + 1 WHERE holder = '{pending}'",
     &[("a held seat is in its holder's cart or order", "{show} seat 3 held by {pending}")]),
    ("UPDATE quota_holds SET quantity = 3 WHERE holder = '{cart}';
      UPDATE quotas SET remaining = remaining - 1 WHERE id = 'area_{show}_1'",
     &[("held standing places are in their holder's cart or order", "{show} area 1 held by {cart}")]),
    // The order had both kinds of place.
    ("UPDATE orders SET status = 'cancelled' WHERE id = '{in_grace}'",
     &[("a held seat is in its holder's cart or order", "{show} seat 7 held by {in_grace}"),
       ("held standing places are in their holder's cart or order", "{show} area 1 held by {in_grace}")]),
    ("UPDATE events SET type = 'order.paid' WHERE order_id = '{moved}' AND type = 'ticket.moved'",
     &[("an order's being paid is told once", "{moved}")]),
    ("DELETE FROM events WHERE position = 2",
     &[("the event log has no gap, and ends at its counter", "positions 1 to ")]),
];
