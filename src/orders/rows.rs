//! Writing the rows of orders and their parts. An order's row lock guards them all.

use crate::books::{Allocation, Line, Order, Payment, Refund, Ticket};
use crate::db::{Json, Tx};
use crate::metadata::Metadata;
use crate::problem::Result;

/// A part, with its order and its position there.
pub type Placed<'o, T> = (&'o Order, i64, &'o T);

/// Those of `parts` that are new, or differ from what is `stored`.
pub fn changed<'o, T: PartialEq>(
    order: &'o Order,
    parts: &'o [T],
    stored: &[T],
) -> Vec<Placed<'o, T>> {
    let differs = |(index, part): &(usize, &T)| stored.get(*index) != Some(part);
    parts
        .iter()
        .enumerate()
        .filter(differs)
        .map(|(index, part)| (order, index as i64 + 1, part))
        .collect()
}

macro_rules! insert_orders {
    ($on_conflict:literal) => {
        concat!(
            "INSERT INTO orders (id, version, reference, cart_id, show_id, status, currency, tax_basis_points,
               buyer_name, buyer_email, buyer_phone, search_text, name_key, email_key, promo_id, promo_code,
               promo_uses, token_generation, created_at, expires_at, paid_at, email_changes, on_collection,
               reopened_as, balance, metadata, locale, terms_accepted_at, marketing_consent_at, invoiced,
               access_code_ids, renewal_of, seats_not_renewed) VALUES {rows} ",
            $on_conflict
        )
    };
}

/// Should a reference be taken, the write runs again and draws another.
pub async fn insert_orders(tx: &mut Tx, orders: &[&Order]) -> Result<()> {
    put_orders(tx, insert_orders!("ON CONFLICT (reference) DO NOTHING"), orders).await
}

/// Their rows are locked.
pub async fn update_orders(tx: &mut Tx, orders: &[&Order]) -> Result<()> {
    let update = insert_orders!(
        "ON CONFLICT (id) DO UPDATE SET version = excluded.version, status = excluded.status,
           buyer_name = excluded.buyer_name, buyer_email = excluded.buyer_email,
           buyer_phone = excluded.buyer_phone, search_text = excluded.search_text,
           name_key = excluded.name_key, email_key = excluded.email_key,
           token_generation = excluded.token_generation, expires_at = excluded.expires_at,
           paid_at = excluded.paid_at, email_changes = excluded.email_changes,
           on_collection = excluded.on_collection, reopened_as = excluded.reopened_as,
           balance = excluded.balance, metadata = excluded.metadata, locale = excluded.locale,
           marketing_consent_at = excluded.marketing_consent_at, invoiced = excluded.invoiced,
           promo_id = excluded.promo_id, promo_uses = excluded.promo_uses,
           access_code_ids = excluded.access_code_ids"
    );
    put_orders(tx, update, orders).await
}

async fn put_orders(tx: &mut Tx, sql: &'static str, orders: &[&Order]) -> Result<()> {
    tx.rows(sql, orders)
        .column(|order| &order.id)
        .column(|order| &order.version)
        .column(|order| &order.reference)
        .column(|order| &order.cart_id)
        .column(|order| &order.first_show_id)
        .column(|order| &order.status)
        .column(|order| &order.currency)
        .column(|order| &order.tax_basis_points)
        .column(|order| &order.buyer.name)
        .column(|order| &order.buyer.email)
        .column(|order| &order.buyer.phone)
        .column(|order| order.search_text())
        .column(|order| order.name_key())
        .column(|order| order.email_key())
        .column(|order| &order.promo_id)
        .column(|order| &order.promo_code)
        .column(|order| &order.promo_uses)
        .column(|order| &order.token_generation)
        .column(|order| &order.created_at)
        .column(|order| &order.expires_at)
        .column(|order| &order.paid_at)
        .column(|order| Json(&order.email_changes))
        .column(|order| &order.on_collection)
        .column(|order| &order.reopened_as)
        .column(|order| order.stored_balance())
        .column(|order| Json(&order.metadata))
        .column(|order| &order.locale)
        .column(|order| &order.terms_accepted_at)
        .column(|order| &order.marketing_consent_at)
        .column(|order| &order.invoiced)
        .column(|order| Json(&order.access_code_ids))
        .column(|order| &order.renewal_of)
        .column(|order| Json(&order.seats_not_renewed))
        .swap()
        .await
}

pub async fn put_tickets(tx: &mut Tx, tickets: &[Placed<'_, Ticket>]) -> Result<()> {
    tx.rows(
        "INSERT INTO tickets (order_id, position, id, status, code, show_id, seat_id, area_id, label,
           category, ticket_type, amount, discount, booking_fee, package_id, package_seat) VALUES {rows}
         ON CONFLICT (order_id, position) DO UPDATE SET status = excluded.status, code = excluded.code,
           show_id = excluded.show_id, seat_id = excluded.seat_id, area_id = excluded.area_id,
           label = excluded.label, category = excluded.category, ticket_type = excluded.ticket_type,
           amount = excluded.amount, discount = excluded.discount",
        tickets,
    )
    .column(|(order, ..)| &order.id)
    .column(|(_, position, _)| position)
    .column(|(.., ticket)| &ticket.id)
    .column(|(.., ticket)| ticket.status)
    .column(|(.., ticket)| &ticket.code)
    .column(|(.., ticket)| &ticket.show_id)
    .column(|(.., ticket)| ticket.seat_id)
    .column(|(.., ticket)| ticket.area_id)
    .column(|(.., ticket)| &ticket.label)
    .column(|(.., ticket)| &ticket.category)
    .column(|(.., ticket)| &ticket.ticket_type)
    .column(|(.., ticket)| ticket.cost.amount)
    .column(|(.., ticket)| ticket.cost.discount)
    .column(|(.., ticket)| ticket.cost.booking_fee)
    .column(|(.., ticket)| &ticket.package_id)
    .column(|(.., ticket)| &ticket.package_seat)
    .run()
    .await
}

pub async fn issue_tickets(tx: &mut Tx, order_ids: &[&str]) -> Result<()> {
    if order_ids.is_empty() {
        return Ok(());
    }
    let update = tx.sql("UPDATE tickets SET status = 'valid' WHERE order_id = ANY($1)");
    update.bind_list(order_ids).run().await.map(drop)
}

/// Makes the index of its metadata follow the order's row.
pub async fn put_metadata(tx: &mut Tx, order: &Order, stored: &Metadata) -> Result<()> {
    if order.metadata == *stored {
        return Ok(());
    }
    if !stored.is_empty() {
        tx.sql("DELETE FROM order_metadata WHERE order_id = $1").bind(&order.id).run().await?;
    }
    tx.rows(
        "INSERT INTO order_metadata (order_id, name, value) VALUES {rows}",
        &Vec::from_iter(&order.metadata.0),
    )
    .column(|_| &order.id)
    .column(|(name, _)| *name)
    .column(|(_, value)| *value)
    .run()
    .await
}

/// There is no update: a line that had been changed would break the primary key.
pub async fn add_lines(tx: &mut Tx, lines: &[Placed<'_, Line>]) -> Result<()> {
    tx.rows(
        "INSERT INTO lines (order_id, position, currency, kind, cause, show_id, ticket_id, quantity,
           amount, tax, tax_basis_points, created_at, counted_at) VALUES {rows}",
        lines,
    )
    .column(|(order, ..)| &order.id)
    .column(|(_, position, _)| position)
    .column(|(order, ..)| &order.currency)
    .column(|(.., line)| line.kind)
    .column(|(.., line)| line.cause)
    .column(|(.., line)| &line.show_id)
    .column(|(.., line)| &line.ticket_id)
    .column(|(.., line)| line.quantity)
    .column(|(.., line)| line.amount)
    .column(|(.., line)| line.tax)
    .column(|(.., line)| line.tax_basis_points)
    .column(|(.., line)| line.created_at)
    .column(|(order, _, line)| order.paid_at.map(|paid_at| paid_at.max(line.created_at)))
    .run()
    .await
}

pub async fn put_allocations(tx: &mut Tx, allocations: &[Placed<'_, Allocation>]) -> Result<()> {
    tx.rows(
        "INSERT INTO allocations (order_id, position, currency, kind, payment_id, refund_id, show_id,
           amount, method, taken_by, counted_at) VALUES {rows}
         ON CONFLICT (order_id, position) DO UPDATE
           SET taken_by = excluded.taken_by, counted_at = excluded.counted_at",
        allocations,
    )
    .column(|(order, ..)| &order.id)
    .column(|(_, position, _)| position)
    .column(|(order, ..)| &order.currency)
    .column(|(.., share)| share.kind)
    .column(|(.., share)| &share.payment_id)
    .column(|(.., share)| &share.refund_id)
    .column(|(.., share)| &share.show_id)
    .column(|(.., share)| share.amount)
    .column(|(.., share)| share.method)
    .column(|(.., share)| &share.taken_by)
    .column(|(.., share)| share.counted_at)
    .run()
    .await
}

/// Guarded transition: whatever arrives late or twice, money that was taken stays taken.
pub async fn put_payments(tx: &mut Tx, payments: &[Placed<'_, Payment>]) -> Result<()> {
    tx.rows(
        "INSERT INTO payments (id, order_id, method, status, amount, taken_by, created_at,
           succeeded_at, honoured, redirect_url, session_id, charge_id, opening, check_at) VALUES {rows}
         ON CONFLICT (id) DO UPDATE SET status = excluded.status, amount = excluded.amount,
           succeeded_at = excluded.succeeded_at, honoured = excluded.honoured,
           redirect_url = excluded.redirect_url, session_id = excluded.session_id,
           charge_id = excluded.charge_id, opening = excluded.opening, check_at = excluded.check_at
         WHERE payments.status <> 'succeeded' OR excluded.status = 'succeeded'",
        payments,
    )
    .column(|(.., payment)| &payment.id)
    .column(|(.., payment)| &payment.order_id)
    .column(|(.., payment)| payment.method)
    .column(|(.., payment)| payment.status)
    .column(|(.., payment)| payment.amount)
    .column(|(.., payment)| &payment.taken_by)
    .column(|(.., payment)| payment.created_at)
    .column(|(.., payment)| payment.succeeded_at)
    .column(|(.., payment)| payment.honoured)
    .column(|(.., payment)| &payment.redirect_url)
    .column(|(.., payment)| &payment.session_id)
    .column(|(.., payment)| &payment.charge_id)
    .column(|(.., payment)| payment.opening.as_ref().map(Json))
    .column(|(.., payment)| payment.check_at)
    .swap()
    .await
}

pub async fn put_refund(tx: &mut Tx, refund: &Refund) -> Result<()> {
    tx.sql(
        "INSERT INTO refunds (id, order_id, payment_id, method, status, amount, ticket_ids, reason,
           taken_by, created_at, succeeded_at, provider_refund_id, key_round, failure_reason,
           pending_reason)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
         ON CONFLICT (id) DO UPDATE SET status = $5, reason = $8, taken_by = $9, succeeded_at = $11,
           provider_refund_id = $12, key_round = $13, failure_reason = $14, pending_reason = $15",
    )
    .bind(&refund.id)
    .bind(&refund.order_id)
    .bind(&refund.payment_id)
    .bind(refund.method)
    .bind(refund.status)
    .bind(refund.amount)
    .bind(Json(&refund.ticket_ids))
    .bind(&refund.reason)
    .bind(&refund.taken_by)
    .bind(refund.created_at)
    .bind(refund.succeeded_at)
    .bind(&refund.provider_refund_id)
    .bind(refund.key_round)
    .bind(&refund.failure_reason)
    .bind(&refund.pending_reason)
    .run()
    .await
    .map(drop)
}

impl Order {
    /// The column by which the few orders that are out of balance are found.
    pub(super) fn stored_balance(&self) -> i64 {
        (if self.has_been_paid() { self.net() } else { 0 }) - self.money_held()
    }
}
