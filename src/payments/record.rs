//! Recording what the provider says. A report may be stale or a repeat, so every step only moves
//! forward.

use crate::auth::Actor;
use crate::books::{Method, Order, Payment, PaymentStatus, Payout, Refund, Sale};
use crate::clock::{Moment, Time};
use crate::context::Context;
use crate::db::Tx;
use crate::orders::LockedOrder;
use crate::orders::tasks::News;
use crate::problem::Result;
use crate::provider::{RefundReport, Session};

/// Between looks at a slow payment or refund whose event may never come.
const RECHECK_SECONDS: i64 = 600;
/// A bank debit takes days, not weeks.
const GIVE_UP_SECONDS: i64 = 30 * 86_400;

#[derive(Clone)]
pub struct Report {
    pub session: Option<Session>,
    pub refunds: Vec<RefundReport>,
    pub failed: bool,
}

pub async fn record(
    tx: &mut Tx,
    ctx: &Context,
    order_id: &str,
    payment_id: &str,
    Report { session, refunds, failed }: Report,
) -> Result<()> {
    let (mut order, shows) = LockedOrder::lock_to_sell(tx, ctx, order_id).await?;
    let at = tx.moment();
    let Some(mut payment) = payment_of(&order, payment_id, session.as_ref(), &at)? else {
        return Ok(());
    };
    let (id, due, was_paid) = (payment.id.clone(), order.balance_due(), order.has_been_paid());

    let is_over = failed
        || session.as_ref().is_some_and(|session| session.is_expired)
        || at.now > payment.created_at.plus_seconds(GIVE_UP_SECONDS);
    let charge = session.and_then(|session| session.paid);
    let new_charge = charge.filter(|_| payment.status != PaymentStatus::Succeeded);
    let mut news = None;
    if let Some(charge) = &new_charge {
        payment.amount = charge.amount.unwrap_or(payment.amount);
        payment.charge_id.clone_from(&charge.id);
        let sale = order.sell_for(tx, Some(&payment), &shows).await?;
        let kept = payment.amount.min(due);
        order.receive(payment, sale, at.now);
        news = match sale {
            Sale::Completes => Some(News::Tickets),
            Sale::Stays if kept > 0 => Some(News::PaymentReceived { amount: kept }),
            _ => None,
        };
    } else {
        if payment.status == PaymentStatus::Pending && is_over {
            payment.fail();
        }
        order.put_payment(payment);
    }
    let payment = order.payment(&id)?.clone();
    if payment.status != PaymentStatus::Pending {
        order.renew_holds(tx).await?;
    }
    if let Some(news) = news {
        order.tell_buyer(tx, ctx, news).await?;
    }

    record_refunds(tx, ctx, &mut order, &payment, &refunds).await?;
    let amount = order.left_of(&payment).min(order.amount_owed());
    if new_charge.is_some() && amount > 0 {
        let payout = Payout::because("The payment came too late, or twice");
        order.start_refund(Some(&payment), amount, &payout, &at);
        order.tell_buyer(tx, ctx, News::Unhonoured { amount }).await?;
    }
    if !was_paid && order.has_been_paid() {
        order.return_surplus(&at);
    }
    // When a refund fails, its money counts again.
    order.sell_if_covered(tx, ctx, &shows).await?;
    schedule_next_look(&mut order, payment, at.now);
    order.save_if_news(tx, &Actor::PROVIDER).await
}

/// The payment that `session` belongs to. A retry can leave a second session behind; if that one is
/// somehow paid, it is a payment of its own.
fn payment_of(
    order: &Order,
    payment_id: &str,
    session: Option<&Session>,
    at: &Moment,
) -> Result<Option<Payment>> {
    let named = order.payment(payment_id)?.clone();
    let Some(session) = session else {
        let is_outdated = named.status != PaymentStatus::Succeeded && named.session_id.is_some();
        return Ok((!is_outdated).then_some(named));
    };
    let session_id = Some(session.id.clone());
    Ok(match order.payments.iter().find(|payment| payment.session_id == session_id) {
        Some(known) => Some(known.clone()),
        None if named.session_id.is_none() => {
            let redirect_url =
                session.url.clone().filter(|_| named.status == PaymentStatus::Pending);
            Some(Payment { session_id, redirect_url, ..named })
        }
        None => session.paid.is_some().then(|| Payment {
            session_id,
            ..Payment::new(&order.id, Method::Online, named.amount, at)
        }),
    })
}

pub async fn record_refunds(
    tx: &mut Tx,
    ctx: &Context,
    order: &mut Order,
    payment: &Payment,
    theirs: &[RefundReport],
) -> Result<()> {
    match order.reconcile(payment, ctx.provider()?.name(), theirs, &tx.moment()) {
        0 => Ok(()),
        amount => order.tell_buyer(tx, ctx, News::Refund { amount }).await,
    }
}

pub fn schedule_next_look(order: &mut Order, payment: Payment, now: Time) {
    let awaited =
        |refund: &Refund| refund.is_of(&payment) && refund.status == PaymentStatus::Pending;
    let later = now.plus_seconds(RECHECK_SECONDS);
    let closes_at = payment.closes_at(order.deadline());
    let check_at = match payment.status {
        PaymentStatus::Pending if closes_at > now => Some(closes_at),
        PaymentStatus::Pending => Some(payment.check_at.unwrap_or(later)),
        _ => order.refunds.iter().any(awaited).then_some(later),
    };
    order.put_payment(Payment { check_at, ..payment });
}
