//! Reading, editing and cancelling orders.

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::{OwnOrder, VisibleOrder};
use super::consent::ConsentingOrders;
use super::tasks::News;
use super::view::OrderView;
use super::{checkout, exchange, invoice_routes, list, privacy, revive};
use crate::auth::Role;
use crate::books::OrderStatus;
use crate::carts::Buyer;
use crate::clock::Time;
use crate::context::Ctx;
use crate::http::idempotency::OptionalKey;
use crate::http::{IfMatch, IfNoneMatch, Json, OptionalIfMatch, Reply, Routes};
use crate::language::checked_locale;
use crate::metadata::Metadata;
use crate::problem::{Code, Problem, Result};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(checkout::check_out))
        .routes(routes!(list::list_orders))
        .routes(routes!(get_order, edit_order))
        .routes(routes!(cancel_order))
        .routes(routes!(revive::revive_order))
        .routes(routes!(exchange::exchange_ticket))
        .merge(privacy::routes())
        .merge(invoice_routes::routes())
}

/// Read an order
#[utoipa::path(get, path = "/v1/orders/{id}", tag = "Orders",
    security(("bearer" = ["order"]), ("bearer" = ["viewer"])),
    responses((status = 200, description = "The order", body = OrderView)))]
async fn get_order(
    State(ctx): State<Ctx>,
    VisibleOrder(own): VisibleOrder,
    known: IfNoneMatch,
) -> Result<Reply> {
    Ok(Reply::tagged(&own.read(&ctx.db).await?.view_for(&own.caller)).unless(&known))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct OrderPatch {
    #[serde(default)]
    buyer: Buyer,
    /// Staff can move a pending order's deadline, for payment on collection.
    expires_at: Time,
    #[schema(max_length = 35, example = "de-AT")]
    locale: Option<String>,
    /// Withdrawing it does so for every order with this address; sent alone, also if this one has none.
    /// A new address starts without it.
    #[serde(default)]
    marketing_consent: bool,
    #[serde(default)]
    metadata: Metadata,
}

const READ_ONLY: &[&str] = &[
    "id",
    "reference",
    "show_id",
    "status",
    "email_changes",
    "terms_accepted_at",
    "marketing_consent_at",
    "tickets",
    "lines",
    "donation",
    "balance_due",
    "amount_owed",
    "paid_at",
    "total",
    "tax",
    "amount_paid",
    "amount_refunded",
    "currency",
    "promo_code",
    "created_at",
    "on_collection",
    "reopened_as",
    "renewal_of",
    "seats_not_renewed",
    "invoices",
    "payments",
    "refunds",
    "etag",
];

/// Change the buyer, their language or consent, the deadline or the metadata
///
/// An email address that is replaced is told so, and kept in `email_changes`.
#[utoipa::path(patch, path = "/v1/orders/{id}", tag = "Orders", security(("bearer" = ["order"])),
    request_body = OrderPatch,
    responses(
        (status = 200, description = "The order", body = OrderView),
        (status = 409, description = "A deadline for an order that is not pending")))]
async fn edit_order(
    State(ctx): State<Ctx>,
    own: OwnOrder,
    if_match: IfMatch,
    body: Json,
) -> Result<Reply> {
    ctx.db
        .clone()
        .write("edit_order", async move |tx| {
            let mut consenting = ConsentingOrders::default();
            if body.names("marketing_consent") {
                consenting = ConsentingOrders::lock(tx, &own.id).await?;
            }
            let mut order = own.lock(tx).await?;
            if_match.check(&order.view_for(&own.caller))?;
            let patch: OrderPatch = body.patch(&order.view(), READ_ONLY)?;
            order.metadata = patch.metadata.checked()?;
            let buyer = patch.buyer.checked()?;
            if buyer.email.is_none() && order.buyer.email.is_some() && !own.caller.is_seller() {
                return Err(Problem::invalid(
                    "/buyer/email",
                    "is required, to send the tickets to",
                ));
            }
            order.locale = patch.locale.as_deref().map(checked_locale).transpose()?;
            let had_consent = order.marketing_consent_at.is_some();
            order.change_buyer(tx, &ctx, buyer, &own.caller).await?;
            // A client that sends back what it read withdraws nothing.
            let may_withdraw = had_consent || body.is_only("marketing_consent");
            match patch.marketing_consent {
                true if !had_consent => order.give_consent(tx.now)?,
                false if may_withdraw => {
                    consenting.withdraw(tx, &mut order, &own.caller.actor()).await?
                }
                _ => {}
            }
            if patch.expires_at != order.expires_at {
                own.caller.require(Role::Seller)?;
                order.choose_deadline(tx, patch.expires_at).await?;
            }
            order.save(tx, &own.caller.actor()).await?;
            Ok(Reply::tagged(&order.view_for(&own.caller)))
        })
        .await
}

/// Drop an unpaid order and free its seats
///
/// Only staff can cancel one that is part paid. Each part becomes a `pending` refund.
#[utoipa::path(post, path = "/v1/orders/{id}/cancel", tag = "Orders", security(("bearer" = ["order"])),
    params(OptionalKey, OptionalIfMatch),
    responses(
        (status = 200, description = "The order, cancelled now or before", body = OrderView),
        (status = 409, description = "`order_already_paid` or `order_expired`")))]
async fn cancel_order(
    State(ctx): State<Ctx>,
    own: OwnOrder,
    key: OptionalKey,
    if_match: OptionalIfMatch,
) -> Result<Reply> {
    let once = key.guard(own.caller.id(), &Json::default());
    ctx.db
        .clone()
        .write("cancel_order", async move |tx| {
            if let Some(first) = once.claim(tx).await? {
                return Ok(first);
            }
            let mut order = own.lock(tx).await?;
            if_match.check(&order.view_for(&own.caller))?;
            if order.status != OrderStatus::Cancelled {
                order.ensure_pending()?;
                if order.is_part_paid() && !own.caller.is_seller() {
                    let advice =
                        "Part of this order has been paid. Ask the box office to cancel it.";
                    return Err(Code::Forbidden.because(advice));
                }
                let amount = order.cancel(&tx.moment());
                order.renew_holds(tx).await?;
                order.save(tx, &own.caller.actor()).await?;
                if amount > 0 {
                    order.tell_buyer(tx, &ctx, News::DepositReturned { amount }).await?;
                }
            }
            once.answer(tx, Reply::tagged(&order.view_for(&own.caller))).await
        })
        .await
}
