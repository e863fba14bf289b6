//! The invariants that a database can show, each as a query for the rows that break it.

use std::collections::HashSet;
use std::fmt::{self, Display};

use crate::carts::Item;
use crate::clock::Time;
use crate::db::{Conn, Db, Json};
use crate::problem::Result;

const MAX_ROWS_SHOWN: usize = 20;
/// Replicas' clocks differ, so a hold this close to its deadline may rightly have been taken.
const SKEW_SECONDS: i64 = 60;

#[derive(Debug)]
pub struct Violation {
    pub invariant: &'static str,
    pub rows: Vec<String>,
}

impl Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "BROKEN: {} ({} rows)", self.invariant, self.rows.len())?;
        self.rows.iter().take(MAX_ROWS_SHOWN).try_for_each(|row| write!(f, "\n  {row}"))
    }
}

/// Each query can use `clock.forever`, the deadline of a sale, and `clock.soon`.
macro_rules! invariants {
    ($($name:literal => $sql:literal,)*) => {
        [$(($name, concat!(
            "WITH clock AS (SELECT CAST($1 AS BIGINT) AS forever, CAST($2 AS BIGINT) AS soon) ", $sql
        )),)*]
    };
}

const INVARIANTS: &[(&str, &str)] = &invariants! {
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

    "a pending order holds its seats" =>
    "SELECT order_id || ' seat ' || seat_id FROM orders JOIN tickets ON order_id = orders.id, clock
     WHERE orders.status = 'pending' AND expires_at > soon AND seat_id IS NOT NULL
       AND NOT EXISTS (SELECT 1 FROM seats
         WHERE seats.show_id = tickets.show_id AND seats.id = seat_id AND holder = order_id)",

    "an area or promo code has given out exactly what its holders have, and no more than it had" =>
    "SELECT id FROM quotas WHERE remaining < 0 OR capacity - remaining <>
       (SELECT COALESCE(sum(quantity), 0) FROM quota_holds WHERE quota_id = quotas.id)",

    "an area has sold one place for each valid ticket" =>
    "SELECT quota_id FROM areas, clock WHERE
       (SELECT count(*) FROM tickets WHERE tickets.show_id = areas.show_id AND area_id = areas.id AND status = 'valid')
       <> (SELECT COALESCE(sum(quantity), 0) FROM quota_holds
           WHERE quota_holds.quota_id = areas.quota_id AND held_until = forever)",

    "a paid order has the promo uses that it was given" =>
    "SELECT id FROM orders, clock WHERE paid_at IS NOT NULL AND promo_uses > 0 AND NOT EXISTS (SELECT 1
       FROM quota_holds WHERE quota_id = promo_id AND holder = orders.id AND quantity = promo_uses AND held_until = forever)",

    "an order is paid exactly when it has a valid ticket" =>
    "SELECT id FROM orders WHERE (status = 'paid') <>
       EXISTS (SELECT 1 FROM tickets WHERE order_id = orders.id AND tickets.status = 'valid')",

    "a paid order was charged its total, once" =>
    "SELECT id FROM orders WHERE
       (SELECT COALESCE(sum(amount), 0) FROM tickets WHERE order_id = orders.id AND paid_at IS NOT NULL) <>
       (SELECT COALESCE(sum(amount), 0) FROM payments
        WHERE order_id = orders.id AND honoured AND payments.status = 'succeeded')",

    "money that bought no tickets is refunded" =>
    "SELECT id FROM payments WHERE status = 'succeeded' AND NOT honoured
       AND amount > (SELECT COALESCE(sum(amount), 0) FROM refunds
                     WHERE refunds.order_id = payments.order_id AND payment_id = payments.id)",

    "refunds never exceed their payment" =>
    "SELECT payments.id FROM refunds JOIN payments ON payments.id = payment_id WHERE refunds.status <> 'failed'
     GROUP BY payments.id HAVING sum(refunds.amount) > max(CASE WHEN payments.status = 'succeeded' THEN payments.amount ELSE 0 END)",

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
     GROUP BY caller, key HAVING count(*) > 1 OR count(status) <> count(body)",
};

/// Reads one snapshot, so it can run while sales go on.
pub async fn run(db: &Db) -> Result<Vec<Violation>> {
    let mut conn = db.snapshot().await?;
    let soon = conn.now.plus_seconds(SKEW_SECONDS);
    let mut violations = Vec::new();
    for &(invariant, sql) in INVARIANTS {
        let rows = conn.sql(sql).bind(Time::FOREVER).bind(soon).column().await?;
        violations.push(Violation { invariant, rows });
    }
    let rows = carts_without_their_seats(&mut conn, soon).await?;
    violations.push(Violation { invariant: "an open cart holds its seats", rows });
    violations.retain(|violation| !violation.rows.is_empty());
    Ok(violations)
}

pub fn invariant_count() -> usize {
    INVARIANTS.len() + 1
}

async fn carts_without_their_seats(conn: &mut Conn, soon: Time) -> Result<Vec<String>> {
    let held: Vec<(String, i64)> = conn
        .sql("SELECT holder, id FROM seats WHERE held_until > $1 AND held_until < $2")
        .bind(soon)
        .bind(Time::FOREVER)
        .all()
        .await?;
    let held: HashSet<_> = held.iter().map(|(holder, id)| (holder, *id)).collect();
    let carts: Vec<(String, Json<Vec<Item>>)> = conn
        // A cart opened while its show was being deleted outlives the seats.
        .sql(
            "SELECT id, items FROM carts
             WHERE order_id IS NULL AND expires_at > $1 AND show_id IN (SELECT id FROM shows)",
        )
        .bind(soon)
        .all()
        .await?;
    let claims = carts
        .iter()
        .flat_map(|(id, items)| items.iter().filter_map(move |item| Some((id, item.seat_id?))));
    Ok(claims
        .filter(|claim| !held.contains(claim))
        .map(|(id, seat)| format!("{id} seat {seat}"))
        .collect())
}
