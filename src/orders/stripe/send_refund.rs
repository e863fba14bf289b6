//! Telling Stripe about a refund that we have recorded.

use super::record::{record_refunds, schedule_next_look};
use crate::context::Ctx;
use crate::db::Tx;
use crate::orders::order::Order;
use crate::orders::payment::Refund;
use crate::orders::tasks::SendRefund;
use crate::problem::{Problem, Result};
use crate::providers::stripe::{Failure, amounts};

pub async fn send_refund(ctx: Ctx, task: SendRefund) -> Result<()> {
    let stripe = ctx.stripe()?.unhurried();
    let order = Order::read(&ctx.db, &task.order_id).await?;
    let Some(refund) = unsent(&order, &task.refund_id) else { return Ok(()) };
    let payment = order.payment(refund.payment_id.as_deref().unwrap_or_default())?;
    let charge_id =
        payment.charge_id.as_ref().ok_or_else(|| Problem::internal("no charge to refund"))?;

    // An earlier attempt may have worked unheard, under a key that is since spoilt or forgotten.
    let mut theirs = stripe.refunds(charge_id).await?;
    let mut failure = None;
    if !theirs.iter().any(|their| their.our_id() == Some(&refund.id)) {
        let sent = match amounts::to_stripe(refund.amount, &order.currency) {
            Some(amount) => stripe.refund(&refund.id, refund.key_round, charge_id, amount).await,
            None => Err(Failure::Refused("The amount is finer than Stripe can refund.".to_owned())),
        };
        failure = sent.map(|created| theirs.push(created)).err();
    }
    // A refund in the dashboard may have come between the look and the call, and left too little.
    if matches!(failure, Some(Failure::Refused(_))) {
        theirs = stripe.refunds(charge_id).await?;
    }

    let (context, outcome, payment_id) = (ctx.clone(), failure.clone(), payment.id.clone());
    let (SendRefund { order_id, refund_id }, next_round) = (task, refund.key_round + 1);
    let record = async move |tx: &mut Tx| {
        let mut order = Order::lock(tx, &order_id).await?;
        let payment = order.payment(&payment_id)?.clone();
        record_refunds(tx, &context, &mut order, &payment, &theirs).await?;
        if let Some(mut refund) = unsent(&order, &refund_id) {
            match outcome {
                Some(Failure::Refused(reason)) => refund = refund.failed(&reason),
                // A slow attempt must not retire the key that a later one is using.
                Some(Failure::KeySpoilt(_)) => refund.key_round = refund.key_round.max(next_round),
                Some(_) | None => {}
            }
            order.record_refund(tx, refund).await?;
        }
        schedule_next_look(tx, &mut order, payment).await?;
        order.save(tx).await
    };
    ctx.db.write("send_refund", record).await?;
    match failure {
        None | Some(Failure::Refused(_)) => Ok(()),
        Some(failure) => Err(failure.into()),
    }
}

fn unsent(order: &Order, refund_id: &str) -> Option<Refund> {
    order.refunds.iter().find(|refund| refund.id == refund_id && refund.is_unsent()).cloned()
}
