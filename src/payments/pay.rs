//! Paying for an order.

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;

use super::open;
use super::settle::settle;
use crate::auth::{Actor, Role};
use crate::books::{Method, Order, Payment, Sale};
use crate::context::{Context, Ctx};
use crate::db::Tx;
use crate::http::idempotency::{Once, RequiredKey};
use crate::http::{Json, Reply};
use crate::money;
use crate::orders::tasks::News;
use crate::orders::{LockedOrder, OwnOrder, PaymentView};
use crate::problem::{Checks, Code, Problem, Result};
use crate::shows::Terms;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPayment {
    /// `cash`, `terminal`, `transfer` and `comp` are for staff.
    method: Method,
    /// With `cash`, `terminal` and `transfer`, a part of `balance_due`. By default, all of it.
    #[schema(minimum = 1)]
    amount: Option<i64>,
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
/// The order is `paid` when its `balance_due` first reaches 0. A `stripe` payment stays `pending`:
/// send the buyer to its `redirect_url`. After a 503, send the same request under the same key.
#[utoipa::path(post, path = "/v1/orders/{id}/payments", tag = "Payments",
    security(("bearer" = ["order"])), params(RequiredKey), request_body = NewPayment,
    responses(
        (status = 200, description = "The payment that was already open by this method", body = PaymentView),
        (status = 201, description = "The payment", body = PaymentView),
        (status = 402, description = "`payment_declined`: try again under a new key"),
        (status = 409, description = "`order_already_paid`, `order_expired`, `order_cancelled`, `not_on_sale`, `payment_in_progress`, or `wrong_state` for a comp of an order with a donation or a part payment")))]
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
            Next::Open(order) => return open::open(ctx, once, *order).await,
            Next::Close(open) => {
                let closed = async { settle(&ctx, ctx.provider()?, &open, true).await };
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
    check_amount(&request)?;
    let return_url = open::return_url(ctx, request.return_url.as_deref(), &own.id)?;
    let (mut order, shows) = LockedOrder::lock_to_sell(tx, ctx, &own.id).await?;
    let amount = order.amount_to_take(request.method, request.amount)?;
    shows.iter().try_for_each(Terms::ensure_goes_ahead)?;

    let by = own.caller.actor();
    let mut fresh = Payment::new(&order.id, request.method, amount, &tx.moment());
    fresh.taken_by = own.caller.staff(Role::Seller).map(|staff| staff.name.clone());
    match order.open_payment().cloned() {
        Some(open) if open::is_being_opened_by_another(&open, once, tx.now) => Err(in_progress()),
        Some(open) if (open.method, open.amount) != (fresh.method, fresh.amount) => {
            once.abandon(tx).await?;
            Ok(Next::Close(Box::new(open)))
        }
        Some(open) if open.session_id.is_some() => {
            once.answer(tx, open::opened(&open, once)).await.map(Next::Answer)
        }
        open if request.method == Method::Online => {
            open::prepare(tx, ctx, &mut order, open.unwrap_or(fresh), once, return_url).await?;
            order.save(tx, &by).await?;
            Ok(Next::Open(Box::new(order.clone())))
        }
        _ => {
            let declined = request.method == Method::Test
                && request.test_outcome == Some(TestOutcome::Decline);
            let reply = if declined {
                decline(tx, order, fresh, &by).await?
            } else {
                take(tx, ctx, order, fresh, &shows, &by).await?
            };
            once.answer(tx, reply).await.map(Next::Answer)
        }
    }
}

fn check_amount(request: &NewPayment) -> Result<()> {
    let Some(amount) = request.amount else { return Ok(()) };
    let mut checks = Checks::default();
    let advice = "is only for `cash`, `terminal` and `transfer`";
    checks.require(request.method.is_by_hand(), "/amount", advice);
    checks.number("/amount", amount, 1..=money::MAX_AMOUNT);
    checks.finish()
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
        let online = ctx.provider.is_some().then_some(Method::Online);
        online
            .into_iter()
            .chain(ctx.settings.offers_test_payments().then_some(Method::Test))
            .collect()
    }
}

/// For the methods whose money is already in hand.
async fn take(
    tx: &mut Tx,
    ctx: &Context,
    mut order: LockedOrder,
    payment: Payment,
    shows: &[Terms],
    by: &Actor,
) -> Result<Reply> {
    let (id, sale) = (payment.id.clone(), order.sell_for(tx, Some(&payment), shows).await?);
    let news = match sale {
        Sale::Completes => News::Tickets,
        Sale::Stays => News::PaymentReceived { amount: payment.amount },
        Sale::PlacesLost | Sale::ShowCancelled => return Err(Order::expired()),
    };
    order.receive(payment, sale, tx.now);
    order.save(tx, by).await?;
    order.tell_buyer(tx, ctx, news).await?;
    Ok(Reply::ok(&order.payment(&id)?.view()).created())
}

async fn decline(
    tx: &mut Tx,
    mut order: LockedOrder,
    mut payment: Payment,
    by: &Actor,
) -> Result<Reply> {
    payment.fail();
    order.put_payment(payment);
    order.save(tx, by).await?;
    let advice = "The payment was declined. Try another card, under a new Idempotency-Key.";
    Ok(Reply::refused(&Code::PaymentDeclined.because(advice)))
}

pub(super) fn in_progress() -> Problem {
    Code::PaymentInProgress
        .because("Another payment of this order is under way. Wait, then read the order.")
}
