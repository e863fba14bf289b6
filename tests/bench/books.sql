-- 300,000 paid orders in storage version 5, for SQLite and PostgreSQL alike: one every 100 seconds, of
-- two or three tickets. Show 0 has a tenth of them, and 90 others share the rest. One order in 21
-- has had a ticket refunded.
CREATE TEMPORARY TABLE sales AS
WITH RECURSIVE numbers (n) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < 299999)
SELECT n, CAST(1000000 + n AS TEXT) AS id, 1700000000000 + n * 100000 AS at, 2 + n % 2 AS tickets,
  'show_' || CASE WHEN n % 100 < 10 THEN 0 ELSE n % 100 END AS show_id,
  3 * CASE WHEN n % 100 < 10 THEN n / 100 * 10 + n % 10 ELSE n / 100 END AS seats_before,
  CASE n % 7 WHEN 0 THEN 'cash' WHEN 1 THEN 'terminal' ELSE 'test' END AS method,
  CASE WHEN n % 7 < 2 THEN 'Desk ' || n % 3 END AS taken_by, n % 21 = 3 AS refunded
FROM numbers;

INSERT INTO shows (id, status, title, description, venue, starts_at, time_zone, currency, prices,
  tax_basis_points, hold_seconds, payment_seconds, max_seats_per_cart)
SELECT DISTINCT show_id, 'closed', 'The Tempest', '', '', 1800000000000, 'Europe/Berlin', 'EUR',
  (SELECT prices FROM shows ORDER BY id LIMIT 1), 1900, 600, 900, 10 FROM sales;

INSERT INTO orders (id, version, reference, cart_id, show_id, status, currency, tax_basis_points,
  buyer_name, buyer_email, search_text, promo_uses, created_at, expires_at, paid_at)
SELECT 'ord_' || id, 2, 'R' || id, 'cart_' || id, show_id, 'paid', 'EUR', 1900,
  'Buyer ' || id, id || '@example.org', 'BUYER ' || id, 0, at, at + 900000, at + 1000 FROM sales;

INSERT INTO tickets (order_id, position, id, status, code, show_id, seat_id, label, category,
  ticket_type, amount, discount)
SELECT 'ord_' || id, position, 'item_' || id || position,
  CASE WHEN refunded AND position = 1 THEN 'void' ELSE 'valid' END, 'CODE' || id || position,
  show_id, seats_before + position, 'Seat ' || position, 'Standard', 'Standard', 2500, 0
FROM sales JOIN (SELECT 1 AS position UNION SELECT 2 UNION SELECT 3) AS places ON position <= tickets;

INSERT INTO seats (show_id, id, held_until, blocked, holder, section, row_name, number, category, x, y,
  accessible, note)
SELECT show_id, seat_id, 9223372036854775807, FALSE, order_id, '', '1', CAST(seat_id AS TEXT), category,
  seat_id, 0, FALSE, '' FROM tickets WHERE status = 'valid' AND code LIKE 'CODE%';

INSERT INTO payments (id, order_id, method, status, amount, taken_by, created_at, succeeded_at, honoured)
SELECT 'pay_' || id, 'ord_' || id, method, 'succeeded', 2500 * tickets, taken_by, at + 1000, at + 1000, TRUE
FROM sales;

INSERT INTO refunds (id, order_id, payment_id, method, status, amount, ticket_ids, taken_by, created_at,
  succeeded_at)
SELECT 'ref_' || id, 'ord_' || id, 'pay_' || id, method, 'succeeded', 2500,
  json_list('item_' || id || 1), 'Desk 0', at + 9000, at + 9000 FROM sales WHERE refunded;

ANALYZE;
