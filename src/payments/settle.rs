//! Reading from the provider what became of a payment.

use super::record::{Report, record};
use crate::books::{Order, Payment};
use crate::context::Ctx;
use crate::db::Tx;
use crate::jobs::outbox;
use crate::orders::tasks::SettlePayment;
use crate::problem::Result;
use crate::provider::{Lookup, Provider, Session};

/// With `close`, a payment that the buyer could still make is stopped first.
pub async fn settle(
    ctx: &Ctx,
    provider: &dyn Provider,
    payment: &Payment,
    close: bool,
) -> Result<()> {
    // Once it is paid, only its refunds can change.
    if payment.charge_id.is_some() {
        return report(ctx, provider, payment, None, false).await;
    }
    let lookup = match &payment.session_id {
        Some(id) => Lookup::Session(id),
        None => Lookup::Unheard { our_id: &payment.id, asked: payment.opening_calls() },
    };
    let mut session = provider.look(lookup).await?;
    if let Some(open) = session.as_ref().filter(|session| close && session.is_open) {
        session = Some(provider.close(&open.id).await?);
    }
    let given_up = close && session.is_none();
    report(ctx, provider, payment, session, given_up).await
}

/// Records `session`, with its refunds if it has been paid. `failed` is news from elsewhere that it
/// never will be.
pub(super) async fn report(
    ctx: &Ctx,
    provider: &dyn Provider,
    payment: &Payment,
    session: Option<Session>,
    failed: bool,
) -> Result<()> {
    let charge_id = match &session {
        Some(session) => session.paid.as_ref().and_then(|charge| charge.id.as_ref()),
        None => payment.charge_id.as_ref(),
    };
    let refunds = match charge_id {
        Some(charge_id) => provider.refunds(charge_id).await?,
        None => Vec::new(),
    };
    let report = Report { session, refunds, failed };
    let (context, order_id, payment_id) =
        (ctx.clone(), payment.order_id.clone(), payment.id.clone());
    let write = async move |tx: &mut Tx| record(tx, &context, &order_id, &payment_id, report).await;
    ctx.db.write("settle_payment", write).await
}

pub async fn settle_payment(ctx: Ctx, task: SettlePayment) -> Result<()> {
    let order = Order::read(&ctx.db, &task.order_id).await?;
    let provider = ctx.provider()?.unhurried();
    settle(&ctx, &*provider, order.payment(&task.payment_id)?, task.close).await
}

/// Periodic: queues a look at each payment whose order has reached its deadline, or that has a
/// refund under way. Recording what it finds sets the time of the next look, if one is needed.
pub async fn queue_due_payments(tx: &mut Tx, most: i64) -> Result<u64> {
    let now = tx.now;
    let due: Vec<(String, String)> = tx
        .sql(
            // This locks their orders too, as every change of a payment does.
            "UPDATE payments SET check_at = NULL WHERE id = ANY(ARRAY(
               SELECT payments.id FROM payments JOIN orders ON orders.id = order_id
               WHERE check_at <= $1 LIMIT $2 FOR UPDATE SKIP LOCKED))
             RETURNING order_id, id",
        )
        .bind(now)
        .bind(most)
        .all()
        .await?;
    let count = due.len() as u64;
    for (order_id, payment_id) in due {
        outbox::enqueue(tx, SettlePayment { order_id, payment_id, close: true }).await?;
    }
    Ok(count)
}
