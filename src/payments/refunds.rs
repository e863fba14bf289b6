//! Refunds, as staff give and follow them.

use axum::extract::State;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::auth::{Seller, Viewer};
use crate::books::{Method, PaymentStatus, Payout, Refund, Refundable};
use crate::context::Ctx;
use crate::http::idempotency::{OptionalKey, RequiredKey};
use crate::http::{Json, List, OptionalIfMatch, Page, Params, Path, Reply, Routes};
use crate::money;
use crate::orders::tasks::News;
use crate::orders::{LockedOrder, OwnOrder, RefundView};
use crate::problem::{Checks, Code, Problem, Result};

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
    /// Voids them and returns their price and fee, capped at what is left.
    #[schema(min_items = 1)]
    ticket_ids: Option<Vec<String>>,
    /// Keeps the tickets. It first returns `amount_owed`, or waives `balance_due`.
    #[schema(minimum = 1)]
    amount: Option<i64>,
    /// Voids every ticket and returns all that is left.
    all: Option<bool>,
    /// With `ticket_ids` or `all`, the booking fees are not returned.
    #[serde(default)]
    #[schema(default = false)]
    keep_fees: bool,
    /// `cash`, `terminal` or `transfer`: staff give it back that way, however it was paid.
    method: Option<Method>,
    /// The buyer can read it.
    #[schema(max_length = 500)]
    reason: Option<String>,
}

impl NewRefund {
    fn checked(self, taken_by: String) -> Result<(Refundable, Payout)> {
        let NewRefund { ticket_ids, amount, all, keep_fees, method, reason } = self;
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
        let advice = "must be `cash`, `terminal` or `transfer`";
        checks.require(method.is_none_or(Method::is_by_hand), "/method", advice);
        checks.text("/reason", reason.as_deref().unwrap_or_default(), 500);
        checks.finish()?;

        let what = match (ticket_ids, amount) {
            (Some(ids), _) => Refundable::Tickets { ids, keep_fees },
            (_, Some(amount)) => Refundable::Amount(amount),
            _ => Refundable::All { keep_fees },
        };
        Ok((what, Payout { reason, taken_by: Some(taken_by), method }))
    }
}

/// Refund tickets, an amount, or everything
///
/// It comes off the newest payment first, as a refund for each payment that it needs. A `stripe` refund
/// is `pending` until the provider has confirmed it.
#[utoipa::path(post, path = "/v1/orders/{id}/refunds", tag = "Payments",
    security(("bearer" = ["seller"])), params(RequiredKey, OptionalIfMatch), request_body = NewRefund,
    responses(
        (status = 201, description = "The first of those refunds", body = RefundView),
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
        let mut order = LockedOrder::lock(tx, &own.id).await?;
        if_match.check(&order.view())?;
        let (what, payout) = body.parse::<NewRefund>()?.checked(staff.name.clone())?;
        let refunds = order.refund(what, payout, &tx.moment())?;
        let news = News::Refund { amount: refunds.iter().map(|refund| refund.amount).sum() };
        let reply = Reply::ok(&refunds[0].view()).created();
        order.ensure_refundable(&ctx)?;
        order.save(tx, &staff.actor()).await?;
        order.tell_buyer(tx, &ctx, news).await?;
        once.answer(tx, reply).await
    })
    .await
}

/// Confirm that a cash, terminal or transfer refund has been handed over
///
/// Only under an `Idempotency-Key` can a retry be told from a second desk.
#[utoipa::path(post, path = "/v1/orders/{id}/refunds/{refund_id}/confirm", tag = "Payments",
    security(("bearer" = ["seller"])), params(OptionalKey),
    responses(
        (status = 200, description = "The refund, `succeeded`", body = RefundView),
        (status = 409, description = "`wrong_state`: the provider confirms its own, or it was handed over before")))]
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
            let mut order = LockedOrder::lock(tx, &order_id).await?;
            let refund = order.refunds.iter_mut().find(|refund| refund.id == refund_id);
            let refund = refund.ok_or_else(|| Problem::not_found("refund"))?;
            // A second desk must be told, or it would pay out too.
            if !refund.is_to_hand_back() {
                return Err(
                    Code::WrongState.because("This refund is not waiting to be handed over.")
                );
            }
            refund.set_status(PaymentStatus::Succeeded, tx.now);
            refund.taken_by = Some(staff.name.clone());
            let reply = Reply::ok(&refund.view());
            order.save(tx, &staff.actor()).await?;
            once.answer(tx, reply).await
        })
        .await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct RefundFilter {
    /// `failed` and `pending` are the ones that need attention.
    status: Option<PaymentStatus>,
}

/// List refunds across orders
#[utoipa::path(get, path = "/v1/refunds", tag = "Payments", security(("bearer" = ["viewer"])),
    params(RefundFilter, Page),
    responses((status = 200, description = "Newest first", body = List<RefundView>)))]
async fn list_refunds(
    State(ctx): State<Ctx>,
    _: Viewer,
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
    let views = refunds.iter().map(Refund::view).collect();
    Ok(Reply::ok(&page.list(views, |refund: &RefundView| refund.id.clone())))
}
