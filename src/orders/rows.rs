//! Writing the rows of an order's parts. The order's row lock guards them all.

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

pub async fn put_tickets(tx: &mut Tx, tickets: &[Placed<'_, Ticket>]) -> Result<()> {
    tx.insert_rows(
        "INSERT INTO tickets (order_id, position, id, status, code, show_id, seat_id, area_id, label,
           category, ticket_type, amount, discount, booking_fee, package_id, package_seat) VALUES {rows}
         ON CONFLICT (order_id, position) DO UPDATE SET status = excluded.status, code = excluded.code,
           show_id = excluded.show_id, seat_id = excluded.seat_id, area_id = excluded.area_id,
           label = excluded.label, category = excluded.category, ticket_type = excluded.ticket_type,
           amount = excluded.amount, discount = excluded.discount",
        tickets,
        |query, (order, position, ticket)| {
            (query.bind(&order.id).bind(position).bind(&ticket.id))
                .bind(ticket.status)
                .bind(&ticket.code)
                .bind(&ticket.show_id)
                .bind(ticket.seat_id)
                .bind(ticket.area_id)
                .bind(&ticket.label)
                .bind(&ticket.category)
                .bind(&ticket.ticket_type)
                .bind(ticket.cost.amount)
                .bind(ticket.cost.discount)
                .bind(ticket.cost.booking_fee)
                .bind(&ticket.package_id)
                .bind(&ticket.package_seat)
        },
    )
    .await
}

/// Makes the index of its metadata follow the order's row.
pub async fn put_metadata(tx: &mut Tx, order: &Order, stored: &Metadata) -> Result<()> {
    if order.metadata == *stored {
        return Ok(());
    }
    if !stored.is_empty() {
        tx.sql("DELETE FROM order_metadata WHERE order_id = $1").bind(&order.id).run().await?;
    }
    tx.insert_rows(
        "INSERT INTO order_metadata (order_id, name, value) VALUES {rows}",
        &Vec::from_iter(&order.metadata.0),
        |query, (name, value)| query.bind(&order.id).bind(name).bind(value),
    )
    .await
}

/// There is no update: a line that had been changed would break the primary key.
pub async fn add_lines(tx: &mut Tx, lines: &[Placed<'_, Line>]) -> Result<()> {
    tx.insert_rows(
        "INSERT INTO lines (order_id, position, currency, kind, cause, show_id, ticket_id, quantity,
           amount, tax, tax_basis_points, created_at, counted_at) VALUES {rows}",
        lines,
        |query, (order, position, line)| {
            (query.bind(&order.id).bind(position).bind(&order.currency))
                .bind(line.kind)
                .bind(line.cause)
                .bind(&line.show_id)
                .bind(&line.ticket_id)
                .bind(line.quantity)
                .bind(line.amount)
                .bind(line.tax)
                .bind(line.tax_basis_points)
                .bind(line.created_at)
                .bind(order.paid_at.map(|paid_at| paid_at.max(line.created_at)))
        },
    )
    .await
}

pub async fn put_allocations(tx: &mut Tx, allocations: &[Placed<'_, Allocation>]) -> Result<()> {
    tx.insert_rows(
        "INSERT INTO allocations (order_id, position, currency, kind, payment_id, refund_id, show_id,
           amount, method, taken_by, counted_at) VALUES {rows}
         ON CONFLICT (order_id, position) DO UPDATE
           SET taken_by = excluded.taken_by, counted_at = excluded.counted_at",
        allocations,
        |query, (order, position, share)| {
            (query.bind(&order.id).bind(position).bind(&order.currency))
                .bind(share.kind)
                .bind(&share.payment_id)
                .bind(&share.refund_id)
                .bind(&share.show_id)
                .bind(share.amount)
                .bind(share.method)
                .bind(&share.taken_by)
                .bind(share.counted_at)
        },
    )
    .await
}

/// Guarded transition: whatever arrives late or twice, money that was taken stays taken.
pub async fn put_payment(tx: &mut Tx, payment: &Payment) -> Result<()> {
    tx.sql(
        "INSERT INTO payments (id, order_id, method, status, amount, taken_by, created_at,
           succeeded_at, honoured, redirect_url, session_id, charge_id, opening, check_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
         ON CONFLICT (id) DO UPDATE SET status = $4, amount = $5, succeeded_at = $8, honoured = $9,
           redirect_url = $10, session_id = $11, charge_id = $12, opening = $13, check_at = $14
         WHERE payments.status <> 'succeeded' OR $4 = 'succeeded'",
    )
    .bind(&payment.id)
    .bind(&payment.order_id)
    .bind(payment.method)
    .bind(payment.status)
    .bind(payment.amount)
    .bind(&payment.taken_by)
    .bind(payment.created_at)
    .bind(payment.succeeded_at)
    .bind(payment.honoured)
    .bind(&payment.redirect_url)
    .bind(&payment.session_id)
    .bind(&payment.charge_id)
    .bind(payment.opening.as_ref().map(Json))
    .bind(payment.check_at)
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
