//! Opening a payment: record the call, make it, record its answer.

use std::collections::BTreeSet;

use url::Url;

use crate::auth::Actor;
use crate::books::{Opening, Order, Payment, PaymentStatus};
use crate::clock::Time;
use crate::context::{Context, Ctx};
use crate::db::Tx;
use crate::http::Reply;
use crate::http::idempotency::Once;
use crate::orders::LockedOrder;
use crate::problem::{Code, Problem, Result};
use crate::provider::{Failure, Lookup, NewSession, Session};
use crate::shows::{Show, ShowStatus};
use crate::{mail, money};

/// Longer than a call to the provider can take.
const BUSY_SECONDS: i64 = 12;
/// A session must last from 30 minutes to 24 hours, also when its opening is tried again.
const SPARE_SECONDS: i64 = 35 * 60;
const MAX_OPEN_SECONDS: i64 = 23 * 3600;
const MAX_TITLES: usize = 3;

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
    let reply = Reply::ok(&payment.view());
    if is_own { reply.created() } else { reply }
}

/// Adds a new payment, or takes up one whose opening was interrupted.
pub async fn prepare(
    tx: &mut Tx,
    ctx: &Context,
    order: &mut Order,
    mut payment: Payment,
    once: &Once,
    return_url: String,
) -> Result<()> {
    let provider = ctx.provider()?;
    if !provider.can_charge(payment.amount, &order.currency) {
        let amount = money::with_currency(payment.amount, &order.currency);
        return Err(Problem::invalid(
            "/method",
            format!("{} cannot take {amount}", provider.name()),
        ));
    }
    let busy_until = tx.now.plus_seconds(BUSY_SECONDS);
    payment.opening = Some(match payment.opening {
        Some(opening) => Opening { busy_until, ..opening },
        None => Opening {
            request_id: once.id(),
            busy_until,
            key_round: 0,
            spoilt_at: None,
            description: describe(tx, order).await?,
            // We close it at the deadline.
            expires_at: (order
                .deadline()
                .min(tx.now.plus_seconds(MAX_OPEN_SECONDS - SPARE_SECONDS)))
            .plus_seconds(SPARE_SECONDS),
            return_url,
        },
    });
    payment.check_at = Some(payment.closes_at(order.deadline()));
    order.put_payment(payment);
    Ok(())
}

async fn describe(tx: &mut Tx, order: &Order) -> Result<String> {
    let shows = Show::find_each(tx, &Vec::from_iter(order.show_ids())).await?;
    let ahead = shows.iter().filter(|show| show.status != ShowStatus::Cancelled);
    let mut titles = Vec::from_iter(BTreeSet::from_iter(ahead.map(|show| &*show.title)));
    if titles.len() > MAX_TITLES {
        titles.splice(MAX_TITLES.., ["…"]);
    }
    Ok(format!("{}: order {}", titles.join(", "), order.reference))
}

pub async fn open(ctx: Ctx, once: Once, order: Order) -> Result<Reply> {
    // In a task of its own, so that the provider's answer is recorded even if the buyer has gone.
    let work = async move {
        let payment = order.open_payment().ok_or_else(|| Problem::internal("no open payment"))?;
        let (answer, asked) = (call(&ctx, &order, payment).await?, payment.clone());
        let provider = ctx.provider()?.name();
        let record =
            async move |tx: &mut Tx| record_answer(tx, provider, &once, &asked, answer).await;
        ctx.db.write("open_payment", record).await?
    };
    tokio::spawn(work).await.map_err(Problem::internal)?
}

async fn call(ctx: &Context, order: &Order, payment: &Payment) -> Result<Result<Session, Failure>> {
    let provider = ctx.provider()?;
    let opening =
        payment.opening.as_ref().ok_or_else(|| Problem::internal("no record of the call"))?;
    let under_spoilt_keys = payment.created_at..=opening.spoilt_at.unwrap_or(opening.busy_until);
    let earlier = Lookup::Unheard { our_id: &payment.id, asked: under_spoilt_keys };
    if opening.key_round > 0
        && let Some(found) = provider.look(earlier).await.transpose()
    {
        return Ok(found);
    }
    let email = order.buyer.email.as_deref().map(mail::in_ascii);
    let session = NewSession {
        our_id: &payment.id,
        reference: &order.id,
        description: &opening.description,
        currency: &order.currency,
        amount: payment.amount,
        email: email.as_deref(),
        public_url: &ctx.public_url,
        expires_at: opening.expires_at,
    };
    Ok(provider.open(&session, opening.key_round).await)
}

/// The inner result is the caller's answer, which commits even when it is a refusal.
async fn record_answer(
    tx: &mut Tx,
    provider: &str,
    once: &Once,
    asked: &Payment,
    answer: Result<Session, Failure>,
) -> Result<Result<Reply>> {
    if let Some(first) = once.claim(tx).await? {
        return Ok(Ok(first));
    }
    let mut order = LockedOrder::lock(tx, &asked.order_id).await?;
    let mut payment = order.payment(&asked.id)?.clone();
    let mut refusal = None;
    match (answer, &mut payment.opening) {
        _ if payment.session_id.is_some() => {}
        // Closed meanwhile. Nobody learns the session's address, so nobody can pay it.
        _ if payment.status != PaymentStatus::Pending => {}
        (Ok(session), _) => {
            (payment.session_id, payment.redirect_url) = (Some(session.id), session.url)
        }
        (Err(Failure::Refused(reason)), _) => {
            payment.fail();
            once.abandon(tx).await?;
            refusal = Some(Problem::invalid("/method", format!("{provider} refused it: {reason}")));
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
    order.put_payment(payment);
    order.renew_holds(tx).await?;
    order.save(tx, &Actor::PROVIDER).await?;
    match refusal {
        Some(refusal) => Ok(Err(refusal)),
        None => once.answer(tx, reply).await.map(Ok),
    }
}

pub(super) fn in_progress() -> Problem {
    Code::PaymentInProgress
        .because("Another payment of this order is under way. Wait, then read the order.")
}
