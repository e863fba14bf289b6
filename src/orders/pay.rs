//! Paying for an order.

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;

use super::access::OwnOrder;
use super::order::Order;
use super::payment::{Method, Payment};
use super::stripe;
use super::tasks::News;
use crate::auth::Role;
use crate::context::{Context, Ctx};
use crate::db::Tx;
use crate::http::idempotency::{Once, RequiredKey};
use crate::http::{Json, Reply};
use crate::problem::{Code, Problem, Result};
use crate::shows::{Terms, gate};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPayment {
    /// `cash`, `terminal` and `comp` are for staff.
    method: Method,
    /// What the `test` method does.
    test_outcome: Option<TestOutcome>,
    /// Where a buyer goes after `stripe`: on this site, or one named by `--allow-origin`.
    #[schema(max_length = 2000)]
    return_url: Option<String>,
}

#[derive(PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum TestOutcome {
    Approve,
    Decline,
}

/// No transaction calls the network, so one that needs the provider commits and says what to ask.
enum Next {
    Answer(Reply),
    Open(Box<Order>),
    Close(Box<Payment>),
}

/// Pay for an order
///
/// A `stripe` payment stays `pending`: send the buyer to its `redirect_url`. After a 503, send the
/// same request under the same key.
#[utoipa::path(post, path = "/v1/orders/{id}/payments", tag = "Payments",
    security(("bearer" = ["order"])), params(RequiredKey), request_body = NewPayment,
    responses(
        (status = 200, description = "The payment that was already open by this method", body = Payment),
        (status = 201, description = "The payment", body = Payment),
        (status = 402, description = "`payment_declined`: try again under a new key"),
        (status = 409, description = "`order_already_paid`, `order_expired`, `order_cancelled`, `not_on_sale` or `payment_in_progress`")))]
pub async fn pay_order(
    State(ctx): State<Ctx>,
    own: OwnOrder,
    key: RequiredKey,
    body: Json,
) -> Result<Reply> {
    let once = key.guard(own.caller.id(), &body);
    let mut has_tried_closing = false;
    loop {
        let request = (ctx.clone(), own.clone(), once.clone(), body.clone());
        let write = async move |tx: &mut Tx| {
            begin(tx, &request.0, &request.1, &request.2, &request.3).await
        };
        match ctx.db.write("pay_order", write).await? {
            Next::Answer(reply) => return Ok(reply),
            Next::Open(order) => return stripe::open(ctx, once, *order).await,
            Next::Close(open) => {
                let closed = async { stripe::settle(&ctx, ctx.stripe()?, &open, true).await };
                if has_tried_closing || closed.await.is_err() {
                    return Err(in_progress());
                }
                has_tried_closing = true;
            }
        }
    }
}

async fn begin(
    tx: &mut Tx,
    ctx: &Context,
    own: &OwnOrder,
    once: &Once,
    body: &Json,
) -> Result<Next> {
    if let Some(first) = once.claim(tx).await? {
        return Ok(Next::Answer(first));
    }
    let request: NewPayment = body.parse()?;
    check_method(ctx, own, request.method)?;
    let return_url = stripe::return_url(ctx, request.return_url.as_deref(), &own.id)?;
    gate::enter(tx, &own.show_id).await?;
    let mut order = Order::lock(tx, &own.id).await?;
    order.ensure_pending()?;
    Terms::load(tx, &own.show_id).await?.ensure_goes_ahead()?;

    let taken_by = own.caller.staff(Role::Seller).map(|staff| staff.name.clone());
    let fresh = Payment::new(&order.id, request.method, order.total, taken_by, tx.now);
    match order.open_payment().cloned() {
        Some(open) if stripe::is_being_opened_by_another(&open, once, tx.now) => Err(in_progress()),
        Some(open) if open.method != request.method => {
            once.abandon(tx).await?;
            Ok(Next::Close(Box::new(open)))
        }
        Some(open) if open.session_id.is_some() => {
            once.answer(tx, stripe::opened(&open, once)).await.map(Next::Answer)
        }
        open if request.method == Method::Stripe => {
            stripe::prepare(tx, &mut order, open.unwrap_or(fresh), once, return_url).await?;
            Ok(Next::Open(Box::new(order)))
        }
        _ => {
            let declined = request.method == Method::Test
                && request.test_outcome == Some(TestOutcome::Decline);
            let reply = if declined {
                decline(tx, order, fresh).await?
            } else {
                take(tx, ctx, order, fresh).await?
            };
            once.answer(tx, reply).await.map(Next::Answer)
        }
    }
}

fn check_method(ctx: &Context, own: &OwnOrder, method: Method) -> Result<()> {
    if method.needs_staff() {
        return own.caller.require(Role::Seller).map(drop);
    }
    let offered = Method::offered_to_buyers(ctx).contains(&method);
    offered
        .then_some(())
        .ok_or_else(|| Problem::invalid("/method", "is not switched on; see GET /v1/shop"))
}

impl Method {
    pub fn offered_to_buyers(ctx: &Context) -> Vec<Method> {
        let stripe = ctx.stripe.is_some().then_some(Method::Stripe);
        stripe
            .into_iter()
            .chain(ctx.settings.offers_test_payments().then_some(Method::Test))
            .collect()
    }
}

/// For the methods whose money is already in hand.
async fn take(tx: &mut Tx, ctx: &Context, mut order: Order, mut payment: Payment) -> Result<Reply> {
    if !order.fulfil(tx).await? {
        return Err(Order::expired());
    }
    if payment.method == Method::Comp {
        let free = tx
            .sql("UPDATE tickets SET discount = discount + amount, amount = 0 WHERE order_id = $1");
        free.bind(&order.id).run().await?;
        payment.amount = 0;
    }
    payment.succeed(tx.now);
    payment.honoured = true;
    let reply = Reply::ok(&payment).created();
    order.record_payment(tx, payment).await?;
    order.save(tx).await?;
    order.tell_buyer(tx, ctx, News::Tickets).await?;
    Ok(reply)
}

async fn decline(tx: &mut Tx, mut order: Order, mut payment: Payment) -> Result<Reply> {
    payment.fail();
    order.record_payment(tx, payment).await?;
    order.save(tx).await?;
    let advice = "The payment was declined. Try another card, under a new Idempotency-Key.";
    Ok(Reply::refused(&Code::PaymentDeclined.because(advice)))
}

pub(super) fn in_progress() -> Problem {
    Code::PaymentInProgress
        .because("Another payment of this order is under way. Wait, then read the order.")
}
