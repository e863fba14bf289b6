//! Telling the provider about a refund that we have recorded.

use super::record::{record_refunds, schedule_next_look};
use crate::auth::Actor;
use crate::books::{Order, Refund};
use crate::context::Ctx;
use crate::db::Tx;
use crate::orders::LockedOrder;
use crate::orders::tasks::SendRefund;
use crate::problem::{Problem, Result};
use crate::provider::{Failure, NewRefund};

pub async fn send_refund(ctx: Ctx, task: SendRefund) -> Result<()> {
    let provider = ctx.provider()?.unhurried();
    let mut order = Order::read(&ctx.db, &task.order_id).await?;
    let Some(refund) = unsent(&mut order, &task.refund_id).cloned() else { return Ok(()) };
    let payment = order.payment(refund.payment_id.as_deref().unwrap_or_default())?;
    let charge_id =
        payment.charge_id.as_ref().ok_or_else(|| Problem::internal("no charge to refund"))?;

    // An earlier attempt may have worked unheard, under a key that is since spoilt or forgotten.
    let mut theirs = provider.refunds(charge_id).await?;
    let mut failure = None;
    if !theirs.iter().any(|their| their.our_id.as_ref() == Some(&refund.id)) {
        let new = NewRefund {
            our_id: &refund.id,
            charge_id,
            currency: &order.currency,
            amount: refund.amount,
        };
        failure = provider.refund(new, refund.key_round).await.map(|it| theirs.push(it)).err();
    }
    // A refund in the dashboard may have come between the look and the call, and left too little.
    if matches!(failure, Some(Failure::Refused(_))) {
        theirs = provider.refunds(charge_id).await?;
    }

    let (context, outcome, payment_id) = (ctx.clone(), failure.clone(), payment.id.clone());
    let (SendRefund { order_id, refund_id }, next_round) = (task, refund.key_round + 1);
    let record = async move |tx: &mut Tx| {
        let (mut order, shows) = LockedOrder::lock_to_sell(tx, &context, &order_id).await?;
        let payment = order.payment(&payment_id)?.clone();
        record_refunds(tx, &context, &mut order, &payment, &theirs).await?;
        if let Some(refund) = unsent(&mut order, &refund_id) {
            match outcome {
                Some(Failure::Refused(reason)) => refund.fail(&reason),
                // A slow attempt must not retire the key that a later one is using.
                Some(Failure::KeySpoilt(_)) => refund.key_round = refund.key_round.max(next_round),
                Some(_) | None => {}
            }
        }
        order.sell_if_covered(tx, &context, &shows).await?;
        schedule_next_look(&mut order, payment, tx.now);
        order.save(tx, &Actor::PROVIDER).await
    };
    ctx.db.write("send_refund", record).await?;
    match failure {
        None | Some(Failure::Refused(_)) => Ok(()),
        Some(failure) => Err(failure.into()),
    }
}

fn unsent<'o>(order: &'o mut Order, refund_id: &str) -> Option<&'o mut Refund> {
    order.refunds.iter_mut().find(|refund| refund.id == refund_id && refund.is_unsent())
}
