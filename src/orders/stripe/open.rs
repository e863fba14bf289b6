//! Opening a payment: record the call, make it, record its answer.

use url::Url;

use crate::clock::Time;
use crate::context::{Context, Ctx};
use crate::db::Tx;
use crate::http::Reply;
use crate::http::idempotency::Once;
use crate::orders::order::Order;
use crate::orders::payment::{Opening, Payment, Progress};
use crate::problem::{Code, Problem, Result};
use crate::providers::stripe::{Failure, NewSession, Session, amounts};
use crate::shows::Show;
use crate::{mail, money};

/// Longer than a call to Stripe can take.
const BUSY_SECONDS: i64 = 12;

/// An open redirect would lend our name to any site, so the target must be one that we know.
pub fn return_url(ctx: &Context, given: Option<&str>, order_id: &str) -> Result<String> {
    let Some(given) = given else { return Ok(format!("{}/order?id={order_id}", ctx.public_url)) };
    let ours = Url::parse(&ctx.public_url).ok();
    let is_known = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && ours
                .iter()
                .chain(&ctx.settings.allow_origin)
                .any(|site| site.origin() == url.origin())
    };
    let url = Url::parse(given).ok().filter(|url| given.len() <= 2000 && is_known(url));
    let advice =
        "must be a URL of at most 2000 characters, under --public-url or an --allow-origin";
    url.map(String::from).ok_or_else(|| Problem::invalid("/return_url", advice))
}

pub fn is_being_opened_by_another(payment: &Payment, once: &Once, now: Time) -> bool {
    payment.session_id.is_none()
        && payment
            .opening
            .as_ref()
            .is_some_and(|it| now < it.busy_until && it.request_id != once.id())
}

/// 201 for the request that began the payment, and 200 for any other.
pub fn opened(payment: &Payment, once: &Once) -> Reply {
    let is_own = payment.opening.as_ref().is_some_and(|opening| opening.request_id == once.id());
    if is_own { Reply::ok(payment).created() } else { Reply::ok(payment) }
}

/// Records a new payment, or takes up one whose opening was interrupted.
pub async fn prepare(
    tx: &mut Tx,
    order: &mut Order,
    mut payment: Payment,
    once: &Once,
    return_url: String,
) -> Result<()> {
    charge(order)?;
    let busy_until = tx.now.plus_seconds(BUSY_SECONDS);
    payment.opening = Some(match payment.opening {
        Some(opening) => Opening { busy_until, ..opening },
        None => Opening {
            request_id: once.id(),
            busy_until,
            key_round: 0,
            spoilt_at: None,
            description: format!(
                "{}: order {}",
                Show::load(tx, &order.show_id).await?.title,
                order.reference
            ),
            // Stripe wants 30 minutes to 24 hours, also on a retry. We close it at the deadline.
            expires_at: order.expires_at.plus_seconds(35 * 60).min(tx.now.plus_seconds(23 * 3600)),
            return_url,
        },
    });
    payment.check_at = Some(payment.closes_at(order.expires_at));
    order.record_payment(tx, payment).await?;
    if !order.renew_holds(tx).await? {
        return Err(Order::expired());
    }
    order.save(tx).await
}

/// The order's total in Stripe's units.
fn charge(order: &Order) -> Result<i64> {
    let big_enough = order.total >= amounts::minimum_charge(&order.currency);
    amounts::to_stripe(order.total, &order.currency).filter(|_| big_enough).ok_or_else(|| {
        let total = money::decimal(order.total, &order.currency);
        Problem::invalid("/method", format!("Stripe cannot take {total} {}", order.currency))
    })
}

pub async fn open(ctx: Ctx, once: Once, order: Order) -> Result<Reply> {
    // In a task of its own, so that Stripe's answer is recorded even if the buyer has gone.
    let work = async move {
        let payment = order.open_payment().ok_or_else(|| Problem::internal("no open payment"))?;
        let (answer, asked) = (call(&ctx, &order, payment).await?, payment.clone());
        let record = async move |tx: &mut Tx| record_answer(tx, &once, &asked, answer).await;
        ctx.db.write("open_payment", record).await?
    };
    tokio::spawn(work).await.map_err(Problem::internal)?
}

async fn call(ctx: &Context, order: &Order, payment: &Payment) -> Result<Result<Session, Failure>> {
    let stripe = ctx.stripe()?;
    let opening =
        payment.opening.as_ref().ok_or_else(|| Problem::internal("no record of the call"))?;
    let under_spoilt_keys = payment.created_at..=opening.spoilt_at.unwrap_or(opening.busy_until);
    if opening.key_round > 0
        && let Some(found) = stripe.find_session(&payment.id, under_spoilt_keys).await.transpose()
    {
        return Ok(found);
    }
    let email = order.buyer.email.as_deref().map(mail::in_ascii);
    let session = NewSession {
        our_id: &payment.id,
        reference: &order.id,
        description: &opening.description,
        currency: &order.currency,
        amount: charge(order)?,
        email: email.as_deref(),
        return_url: &format!("{}/v1/providers/stripe/return/{}", ctx.public_url, payment.id),
        expires_at: opening.expires_at,
    };
    Ok(stripe.open_session(&session, opening.key_round).await)
}

/// The inner result is the caller's answer, which commits even when it is a refusal.
async fn record_answer(
    tx: &mut Tx,
    once: &Once,
    asked: &Payment,
    answer: Result<Session, Failure>,
) -> Result<Result<Reply>> {
    if let Some(first) = once.claim(tx).await? {
        return Ok(Ok(first));
    }
    let mut order = Order::lock(tx, &asked.order_id).await?;
    let mut payment = order.payment(&asked.id)?.clone();
    let mut refusal = None;
    match (answer, &mut payment.opening) {
        _ if payment.session_id.is_some() => {}
        // Closed meanwhile. Nobody learns the session's address, so nobody can pay it.
        _ if payment.status != Progress::Pending => {}
        (Ok(session), _) => {
            (payment.session_id, payment.redirect_url) = (Some(session.id), session.url)
        }
        (Err(Failure::Refused(reason)), _) => {
            payment.fail();
            once.abandon(tx).await?;
            refusal = Some(Problem::invalid("/method", format!("Stripe refused it: {reason}")));
        }
        (Err(Failure::KeyInUse(_)), _) => {
            let advice = "This payment is still being opened. Send the same request again.";
            refusal = Some(Code::IdempotencyKeyInUse.because(advice));
        }
        (Err(failure), opening) => {
            if let Some((now, then)) = opening.as_mut().zip(asked.opening.as_ref()) {
                now.busy_until = tx.now;
                // A slow attempt must not retire the key that a later one is using.
                if matches!(failure, Failure::KeySpoilt(_)) && now.key_round == then.key_round {
                    (now.key_round, now.spoilt_at) = (then.key_round + 1, Some(tx.now));
                }
            }
            refusal = Some(failure.into());
        }
    }
    if refusal.is_none() && payment.session_id.is_none() {
        once.abandon(tx).await?;
        let advice = "The payment was closed while it was being opened. Read the order.";
        refusal = Some(Code::PaymentInProgress.because(advice));
    }
    let reply = opened(&payment, once);
    order.record_payment(tx, payment).await?;
    order.renew_holds(tx).await?;
    order.save(tx).await?;
    match refusal {
        Some(refusal) => Ok(Err(refusal)),
        None => once.answer(tx, reply).await.map(Ok),
    }
}
