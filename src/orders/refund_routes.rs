//! Refunds, as staff give and follow them.

use axum::extract::State;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::access::OwnOrder;
use super::order::Order;
use super::payment::{Method, Progress, Refund};
use super::refund::Payout;
use super::tasks::News;
use crate::auth::Seller;
use crate::context::Ctx;
use crate::http::idempotency::{OptionalKey, RequiredKey};
use crate::http::{Json, List, OptionalIfMatch, Page, Params, Path, Reply, Routes};
use crate::money;
use crate::problem::Checks;
use crate::problem::{Code, Problem, Result};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(refund_order))
        .routes(routes!(confirm_refund))
        .routes(routes!(list_refunds))
}

/// Give one of `ticket_ids`, `amount` and `all`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewRefund {
    /// Voids them and returns their price, capped at what is left.
    #[schema(min_items = 1)]
    ticket_ids: Option<Vec<String>>,
    /// Returns money and keeps the tickets.
    #[schema(minimum = 1)]
    amount: Option<i64>,
    /// Voids every ticket and returns all that is left.
    all: Option<bool>,
    /// The buyer can read it.
    #[schema(max_length = 500)]
    reason: Option<String>,
}

impl NewRefund {
    fn payout(self, order: &Order, taken_by: String) -> Result<Payout> {
        let NewRefund { ticket_ids, amount, all, reason } = self;
        let mut checks = Checks::default();
        let given = [ticket_ids.is_some(), amount.is_some(), all == Some(true)];
        let just_one = given.into_iter().filter(|&given| given).count() == 1;
        checks.require(just_one, "", "Give exactly one of `ticket_ids`, `amount` and `all: true`.");
        checks.require(
            ticket_ids != Some(Vec::new()),
            "/ticket_ids",
            "must name at least one ticket",
        );
        checks.number("/amount", amount.unwrap_or(1), 1..=money::MAX_AMOUNT);
        checks.text("/reason", reason.as_deref().unwrap_or_default(), 500);
        checks.finish()?;

        let left = order.left_to_refund();
        let valid = order.valid_tickets().map(|ticket| ticket.id.clone());
        let (amount, ticket_ids) = match (ticket_ids, amount) {
            (Some(named), _) => {
                named.iter().try_for_each(|id| order.valid_ticket(id, "/ticket_ids").map(drop))?;
                (order.worth(&named), valid.filter(|id| named.contains(id)).collect())
            }
            (_, Some(amount)) => (amount, Vec::new()),
            _ => (left, valid.collect()),
        };
        if order.paid_at.is_none() && order.amount_paid == 0 {
            return Err(Order::not_paid());
        }
        if amount > left || (amount == 0 && ticket_ids.is_empty()) {
            let left = money::decimal(left, &order.currency);
            let detail = format!("This order has {left} {} left to refund.", order.currency);
            return Err(Code::RefundExceedsPayment.because(detail));
        }
        Ok(Payout { amount, ticket_ids, reason, taken_by: Some(taken_by) })
    }
}

/// Refund tickets, an amount, or everything
///
/// A `stripe` refund is `pending` until Stripe has confirmed it.
#[utoipa::path(post, path = "/v1/orders/{id}/refunds", tag = "Payments",
    security(("bearer" = ["seller"])), params(RequiredKey, OptionalIfMatch), request_body = NewRefund,
    responses(
        (status = 201, description = "The refund", body = Refund),
        (status = 409, description = "`refund_exceeds_payment`, `ticket_void` or `order_not_paid`")))]
async fn refund_order(
    State(ctx): State<Ctx>,
    Seller(staff): Seller,
    own: OwnOrder,
    key: RequiredKey,
    if_match: OptionalIfMatch,
    body: Json,
) -> Result<Reply> {
    let (once, db) = (key.guard(&staff.id, &body), ctx.db.clone());
    db.write("refund_order", async move |tx| {
        if let Some(first) = once.claim(tx).await? {
            return Ok(first);
        }
        let mut order = Order::lock(tx, &own.id).await?;
        if_match.check(&order)?;
        let payout = body.parse::<NewRefund>()?.payout(&order, staff.name)?;
        let news = News::Refund { amount: payout.amount };
        let refund = order.pay_out(tx, payout).await?;
        order.save(tx).await?;
        order.tell_buyer(tx, &ctx, news).await?;
        once.answer(tx, Reply::ok(&refund).created()).await
    })
    .await
}

/// Confirm that cash or a card-terminal refund has been handed over
///
/// Only under an `Idempotency-Key` can a retry be told from a second desk.
#[utoipa::path(post, path = "/v1/orders/{id}/refunds/{refund_id}/confirm", tag = "Payments",
    security(("bearer" = ["seller"])), params(OptionalKey),
    responses(
        (status = 200, description = "The refund, `succeeded`", body = Refund),
        (status = 409, description = "`wrong_state`: Stripe confirms its own, or it was handed over before")))]
async fn confirm_refund(
    State(ctx): State<Ctx>,
    Seller(staff): Seller,
    Path((order_id, refund_id)): Path<(String, String)>,
    key: OptionalKey,
) -> Result<Reply> {
    let once = key.guard(&staff.id, &Json::default());
    ctx.db
        .write("confirm_refund", async move |tx| {
            if let Some(first) = once.claim(tx).await? {
                return Ok(first);
            }
            let mut order = Order::lock(tx, &order_id).await?;
            let refund = order.refunds.iter().find(|refund| refund.id == refund_id);
            let mut refund = refund.ok_or_else(|| Problem::not_found("refund"))?.clone();
            // A second desk must be told, or it would pay out too.
            if refund.method == Method::Stripe || refund.status != Progress::Pending {
                return Err(
                    Code::WrongState.because("This refund is not waiting to be handed over.")
                );
            }
            refund.set_status(Progress::Succeeded, tx.now);
            refund.taken_by = Some(staff.name);
            let reply = Reply::ok(&refund);
            order.record_refund(tx, refund).await?;
            order.save(tx).await?;
            once.answer(tx, reply).await
        })
        .await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct RefundFilter {
    /// `failed` and `pending` are the ones that need attention.
    status: Option<Progress>,
}

/// List refunds across orders
#[utoipa::path(get, path = "/v1/refunds", tag = "Payments", security(("bearer" = ["seller"])),
    params(RefundFilter, Page),
    responses((status = 200, description = "Newest first", body = List<Refund>)))]
async fn list_refunds(
    State(ctx): State<Ctx>,
    _: Seller,
    Params(filter): Params<RefundFilter>,
    page: Page,
) -> Result<Reply> {
    let refunds: Vec<Refund> = (ctx.db.read().await?)
        .sql("SELECT * FROM refunds WHERE id < $1 AND status = COALESCE($2, status) ORDER BY id DESC LIMIT $3")
        .bind(page.before_id()?)
        .bind(filter.status)
        .bind(page.rows_to_fetch())
        .all()
        .await?;
    Ok(Reply::ok(&page.list(refunds, |refund| refund.id.clone())))
}
