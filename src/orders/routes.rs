//! Finding, reading, editing and cancelling orders.

use axum::extract::State;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::access::OwnOrder;
use super::order::{Order, OrderStatus};
use super::{checkout, exchange, pay, privacy, refund_routes, reopen, stripe};
use crate::auth::{Role, Seller};
use crate::carts::Buyer;
use crate::clock::Time;
use crate::context::Ctx;
use crate::http::idempotency::OptionalKey;
use crate::http::{IfMatch, IfNoneMatch, Json, List, OptionalIfMatch, Page, Params, Reply, Routes};
use crate::problem::{Problem, Result};
use crate::text;
use crate::text::names;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(checkout::check_out))
        .routes(routes!(list_orders))
        .routes(routes!(get_order, edit_order))
        .routes(routes!(cancel_order))
        .routes(routes!(reopen::reopen_order))
        .routes(routes!(pay::pay_order))
        .routes(routes!(exchange::exchange_ticket))
        .merge(refund_routes::routes())
        .merge(privacy::routes())
        .merge(stripe::routes())
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct OrderFilter {
    show_id: Option<String>,
    status: Option<OrderStatus>,
    /// Only orders with a cash or terminal refund that staff have yet to hand over.
    to_hand_back: Option<bool>,
    /// Parts of a name, email address or reference, in any order. Case and accents do not matter.
    q: Option<String>,
}

/// Find orders
#[utoipa::path(get, path = "/v1/orders", tag = "Orders", security(("bearer" = ["seller"])),
    params(OrderFilter, Page),
    responses((status = 200, description = "Newest first", body = List<Order>)))]
async fn list_orders(
    State(ctx): State<Ctx>,
    _: Seller,
    Params(filter): Params<OrderFilter>,
    page: Page,
) -> Result<Reply> {
    let q = filter.q.unwrap_or_default();
    if q.chars().count() > 254 {
        return Err(Problem::invalid("/q", "must be at most 254 characters"));
    }
    let mut conn = ctx.db.report().await?;
    let now = conn.now;
    macro_rules! orders_where {
        ($show:literal) => {
            concat!(
                "SELECT * FROM orders WHERE id < $1 AND ",
                $show,
                " AND ($3 IS NULL OR $3 = CASE WHEN status = 'pending' AND expires_at <= $4
                                               THEN 'expired' ELSE status END)
                  AND (search_text LIKE $5 ESCAPE '!' OR NOT EXISTS (SELECT 1 FROM unnest($7) AS value
                       WHERE COALESCE(name_key, '') || ' ' || search_text NOT LIKE value ESCAPE '!'))
                  AND (NOT $8 OR id IN (SELECT order_id FROM refunds
                                        WHERE refunds.status = 'pending' AND method <> 'stripe'))
                ORDER BY id DESC LIMIT $6"
            )
        };
    }
    // One statement for both could not use the index by show.
    let sql = match filter.show_id {
        Some(_) => orders_where!("show_id = $2"),
        None => orders_where!("$2 IS NULL"),
    };
    let orders: Vec<Order> = conn
        .sql(sql)
        .bind(page.before_id()?)
        .bind(filter.show_id)
        .bind(filter.status)
        .bind(now)
        .bind(text::like_pattern(&q))
        .bind(page.rows_to_fetch())
        .bind_list(&names::word_patterns(&q))
        .bind(filter.to_hand_back == Some(true))
        .all()
        .await?;
    let mut list = page.list(orders, |order| order.id.clone());
    for order in &mut list.items {
        order.load_parts(&mut conn).await?;
    }
    Ok(Reply::ok(&list))
}

/// Read an order
#[utoipa::path(get, path = "/v1/orders/{id}", tag = "Orders", security(("bearer" = ["order"])),
    responses((status = 200, description = "The order", body = Order)))]
async fn get_order(State(ctx): State<Ctx>, own: OwnOrder, known: IfNoneMatch) -> Result<Reply> {
    Ok(Reply::tagged(&own.read(&ctx.db).await?).unless(&known))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct OrderPatch {
    #[serde(default)]
    buyer: Buyer,
    /// Staff can move a pending order's deadline, for payment on collection.
    expires_at: Time,
}

const READ_ONLY: &[&str] = &[
    "id",
    "reference",
    "show_id",
    "status",
    "email_changes",
    "tickets",
    "total",
    "tax",
    "amount_paid",
    "amount_refunded",
    "currency",
    "promo_code",
    "created_at",
    "on_collection",
    "reopened_as",
    "payments",
    "refunds",
    "etag",
];

/// Change the buyer or the deadline
///
/// An email address that is replaced is told so, and kept in `email_changes`.
#[utoipa::path(patch, path = "/v1/orders/{id}", tag = "Orders", security(("bearer" = ["order"])),
    request_body = OrderPatch,
    responses(
        (status = 200, description = "The order", body = Order),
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
            let mut order = own.lock(tx).await?;
            if_match.check(&order)?;
            let patch: OrderPatch = body.patch(&order, READ_ONLY)?;
            let buyer = patch.buyer.checked()?;
            if buyer.email.is_none() && order.buyer.email.is_some() && !own.caller.is_seller() {
                return Err(Problem::invalid(
                    "/buyer/email",
                    "is required, to send the tickets to",
                ));
            }
            order.change_buyer(tx, &ctx, buyer, &own.caller).await?;
            if patch.expires_at != order.expires_at {
                own.caller.require(Role::Seller)?;
                order.move_deadline(tx, patch.expires_at).await?;
            }
            order.save(tx).await?;
            Ok(Reply::tagged(&order))
        })
        .await
}

/// Drop an unpaid order and free its seats
#[utoipa::path(post, path = "/v1/orders/{id}/cancel", tag = "Orders", security(("bearer" = ["order"])),
    params(OptionalKey, OptionalIfMatch),
    responses(
        (status = 200, description = "The order, cancelled now or before", body = Order),
        (status = 409, description = "`order_already_paid` or `order_expired`")))]
async fn cancel_order(
    State(ctx): State<Ctx>,
    own: OwnOrder,
    key: OptionalKey,
    if_match: OptionalIfMatch,
) -> Result<Reply> {
    let once = key.guard(own.caller.id(), &Json::default());
    ctx.db
        .write("cancel_order", async move |tx| {
            if let Some(first) = once.claim(tx).await? {
                return Ok(first);
            }
            let mut order = own.lock(tx).await?;
            if_match.check(&order)?;
            if order.status != OrderStatus::Cancelled {
                order.ensure_pending()?;
                order.cancel(tx).await?;
                order.save(tx).await?;
            }
            once.answer(tx, Reply::tagged(&order)).await
        })
        .await
}
