//! Recording what Stripe says. A report may be stale or a repeat, so every step only moves forward.

use crate::context::Context;
use crate::db::Tx;
use crate::orders::order::{Order, OrderStatus};
use crate::orders::payment::{Method, Payment, Progress, Refund};
use crate::orders::tasks::News;
use crate::problem::{Problem, Result};
use crate::providers::stripe::{self, Session, amounts};
use crate::shows::{Terms, gate};

/// Between looks at a slow payment or refund whose event may never come.
const RECHECK_SECONDS: i64 = 600;
/// A bank debit takes days, not weeks.
const GIVE_UP_SECONDS: i64 = 30 * 86_400;

#[derive(Clone)]
pub struct Report {
    pub session: Option<Session>,
    pub refunds: Vec<stripe::Refund>,
    pub failed: bool,
}

pub async fn record(
    tx: &mut Tx,
    ctx: &Context,
    order_id: &str,
    payment_id: &str,
    report: Report,
) -> Result<()> {
    let (show_id,): (String,) =
        tx.sql("SELECT show_id FROM orders WHERE id = $1").bind(order_id).one().await?;
    gate::enter(tx, &show_id).await?;
    let mut order = Order::lock(tx, order_id).await?;
    let before = serde_json::to_vec(&order).map_err(Problem::internal)?;
    let Some(mut payment) = payment_of(&order, payment_id, &report, tx)? else { return Ok(()) };

    let session = report.session.as_ref();
    let newly_paid = payment.status != Progress::Succeeded && session.is_some_and(Session::is_paid);
    let over = report.failed
        || session.is_some_and(Session::is_expired)
        || tx.now > payment.created_at.plus_seconds(GIVE_UP_SECONDS);
    if newly_paid {
        payment.succeed(tx.now);
        payment.charge_id = session.and_then(|session| session.charge_id.clone());
        payment.honoured = honour(tx, &mut order).await?;
    } else if payment.status == Progress::Pending && over {
        payment.fail();
    }
    order.record_payment(tx, payment.clone()).await?;
    if payment.status != Progress::Pending {
        order.renew_holds(tx).await?;
    }
    if newly_paid && payment.honoured {
        order.close_open_payment(tx).await?;
        order.tell_buyer(tx, ctx, News::Tickets).await?;
    }

    record_refunds(tx, ctx, &mut order, &payment, &report.refunds).await?;
    let amount = order.left_of(&payment);
    if newly_paid && !payment.honoured && amount > 0 {
        let reason = Some("The payment came too late, or twice".to_owned());
        order
            .start_refund(
                tx,
                Refund { reason, ..Refund::new(order_id, Some(&payment), amount, tx.now) },
            )
            .await?;
        order.tell_buyer(tx, ctx, News::Unhonoured { amount }).await?;
    }
    schedule_next_look(tx, &mut order, payment).await?;

    // A look that found nothing new must not fail somebody's edit.
    if serde_json::to_vec(&order).map_err(Problem::internal)? != before {
        order.save(tx).await?;
    }
    Ok(())
}

/// The payment that the report's session belongs to. A retry can leave a second session behind; if
/// that one is somehow paid, it is a payment of its own.
fn payment_of(
    order: &Order,
    payment_id: &str,
    report: &Report,
    tx: &Tx,
) -> Result<Option<Payment>> {
    let named = order.payment(payment_id)?.clone();
    let Some(session) = &report.session else {
        let is_outdated = named.status != Progress::Succeeded && named.session_id.is_some();
        return Ok((!is_outdated).then_some(named));
    };
    let session_id = Some(session.id.clone());
    Ok(match order.payments.iter().find(|payment| payment.session_id == session_id) {
        Some(known) => Some(known.clone()),
        None if named.session_id.is_none() => {
            let redirect_url = session.url.clone().filter(|_| named.status == Progress::Pending);
            Some(Payment { session_id, redirect_url, ..named })
        }
        None => session.is_paid().then(|| Payment {
            session_id,
            ..Payment::new(&order.id, Method::Stripe, named.amount, None, tx.now)
        }),
    })
}

/// Gives the order its tickets if money that arrives now can still buy them.
async fn honour(tx: &mut Tx, order: &mut Order) -> Result<bool> {
    let terms = Terms::load(tx, &order.show_id).await?;
    let wanted = match order.status {
        OrderStatus::Pending => true,
        OrderStatus::Expired => tx.now < terms.starts_at,
        OrderStatus::Paid | OrderStatus::Refunded | OrderStatus::Cancelled => return Ok(false),
    };
    if terms.ensure_goes_ahead().is_err() {
        order.status = OrderStatus::Cancelled;
    } else if !wanted || !order.fulfil(tx).await? {
        order.status = OrderStatus::Expired;
    }
    Ok(order.status == OrderStatus::Paid)
}

/// Brings our refunds of `payment` into line with Stripe's, and adds those made in its dashboard.
pub async fn record_refunds(
    tx: &mut Tx,
    ctx: &Context,
    order: &mut Order,
    payment: &Payment,
    theirs: &[stripe::Refund],
) -> Result<()> {
    let mut from_dashboard = Vec::new();
    for their in theirs {
        let is_ours = |refund: &&Refund| match &refund.provider_refund_id {
            Some(id) => *id == their.id,
            None => their.our_id() == Some(&refund.id),
        };
        let known = order.refunds.iter().find(is_ours).cloned();
        let is_new = known.is_none();
        let mut refund = known.unwrap_or_else(|| Refund {
            reason: Some("Refunded in Stripe's dashboard".to_owned()),
            ..Refund::new(
                &order.id,
                Some(payment),
                amounts::from_stripe(their.amount, &order.currency),
                tx.now,
            )
        });
        let status = match their.status.as_deref() {
            Some("succeeded") => Progress::Succeeded,
            Some("failed" | "canceled") => Progress::Failed,
            _ => Progress::Pending,
        };
        let reasons = (
            their.failure_reason.clone().filter(|_| status == Progress::Failed),
            their.pending_reason.clone().filter(|_| status == Progress::Pending),
        );
        let is_news = refund.provider_refund_id.is_none()
            || status > refund.status
            || (status == refund.status
                && reasons != (refund.failure_reason.clone(), refund.pending_reason.clone()));
        if is_news {
            refund.provider_refund_id = Some(their.id.clone());
            (refund.failure_reason, refund.pending_reason) = reasons;
            refund.set_status(status, tx.now);
            if is_new && refund.counts() {
                from_dashboard.push(refund.amount);
            }
            order.record_refund(tx, refund).await?;
        }
    }

    // The dashboard got there first, and Stripe would refuse these.
    while order.left_of(payment) < 0
        && let Some(unsent) = order
            .refunds
            .iter()
            .rfind(|refund| refund.is_of(payment) && refund.is_unsent())
            .cloned()
    {
        let overtaken = "A refund made in Stripe's dashboard left less than this to refund.";
        order.record_refund(tx, unsent.clone().failed(overtaken)).await?;
        // Staff decide anew about their own. What we owe regardless is still owed.
        let rest = order.left_of(payment);
        if unsent.taken_by.is_none() && rest > 0 {
            let refund = Refund::new(&order.id, Some(payment), rest, tx.now);
            order.start_refund(tx, Refund { reason: unsent.reason, ..refund }).await?;
        }
    }
    if !from_dashboard.is_empty() {
        if payment.honoured && order.left_of(payment) == 0 {
            let ticket_ids: Vec<_> =
                order.valid_tickets().map(|ticket| ticket.id.clone()).collect();
            order.void(tx, &ticket_ids).await?;
        }
        order.tell_buyer(tx, ctx, News::Refund { amount: from_dashboard.iter().sum() }).await?;
    }
    Ok(())
}

pub async fn schedule_next_look(tx: &mut Tx, order: &mut Order, payment: Payment) -> Result<()> {
    let awaited = |refund: &Refund| refund.is_of(&payment) && refund.status == Progress::Pending;
    let later = tx.now.plus_seconds(RECHECK_SECONDS);
    let closes_at = payment.closes_at(order.expires_at);
    let check_at = match payment.status {
        Progress::Pending if closes_at > tx.now => Some(closes_at),
        Progress::Pending => Some(payment.check_at.unwrap_or(later)),
        _ => order.refunds.iter().any(awaited).then_some(later),
    };
    order.record_payment(tx, Payment { check_at, ..payment }).await
}
