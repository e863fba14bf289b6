//! Finding orders.

use axum::extract::State;
use serde::Deserialize;
use utoipa::IntoParams;

use super::load::load_parts;
use super::view::OrderView;
use crate::auth::{Caller, Viewer};
use crate::books::{Order, OrderStatus};
use crate::context::Ctx;
use crate::http::{List, Page, Params, Reply};
use crate::problem::{Problem, Result};
use crate::text::{self, names};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct OrderFilter {
    /// Orders with a line for this show, also if those tickets have moved on.
    show_id: Option<String>,
    status: Option<OrderStatus>,
    /// Only orders with a `balance_due`.
    unpaid: Option<bool>,
    /// Only orders with an `amount_owed`.
    owed: Option<bool>,
    /// Only orders with a refund that staff have yet to hand over; with `show_id`, a refund for that show.
    to_hand_back: Option<bool>,
    /// Parts of a name, email address or reference, in any order. Case and accents do not matter.
    q: Option<String>,
    /// Only orders whose `metadata` has this name.
    metadata_name: Option<String>,
    /// With `metadata_name`: only those where it has exactly this value.
    metadata_value: Option<String>,
}

/// Every filter, on the orders that one index narrows them down to.
macro_rules! orders_among {
    ($candidates:literal) => {
        concat!(
            "SELECT * FROM orders WHERE id < $1 AND ",
            $candidates,
            " AND ($2 IS NULL OR EXISTS (SELECT 1 FROM lines WHERE order_id = orders.id AND lines.show_id = $2))
              AND ($3 IS NULL OR $3 = CASE WHEN status = 'pending' AND expires_at <= $4
                                           THEN 'expired' ELSE status END)
              AND (search_text LIKE $5 ESCAPE '!' OR NOT EXISTS (SELECT 1 FROM unnest($7) AS value
                   WHERE COALESCE(name_key, '') || ' ' || search_text NOT LIKE value ESCAPE '!'))
              AND (NOT $8 OR balance > 0 OR (status = 'pending' AND expires_at > $4))
              AND (NOT $9 OR (balance < 0 AND NOT (status = 'pending' AND expires_at > $4)))
              AND (NOT $10 OR EXISTS (SELECT 1 FROM allocations JOIN refunds ON refunds.id = refund_id
                   WHERE allocations.order_id = orders.id AND ($2 IS NULL OR allocations.show_id = $2)
                     AND refunds.status = 'pending' AND refunds.method <> 'stripe'))
              AND ($11 IS NULL OR EXISTS (SELECT 1 FROM order_metadata WHERE order_id = orders.id
                   AND name = $11 AND value = COALESCE($12, value)))
            ORDER BY id DESC LIMIT $6"
        )
    };
}

/// Find orders
#[utoipa::path(get, path = "/v1/orders", tag = "Orders", security(("bearer" = ["viewer"])),
    params(OrderFilter, Page),
    responses((status = 200, description = "Newest first", body = List<OrderView>)))]
pub async fn list_orders(
    State(ctx): State<Ctx>,
    Viewer(staff): Viewer,
    Params(filter): Params<OrderFilter>,
    page: Page,
) -> Result<Reply> {
    let q = filter.q.unwrap_or_default();
    if q.chars().count() > 254 {
        return Err(Problem::invalid("/q", "must be at most 254 characters"));
    }
    if filter.metadata_value.is_some() && filter.metadata_name.is_none() {
        return Err(Problem::invalid("/metadata_name", "is required with `metadata_value`"));
    }
    let [unpaid, owed, to_hand_back] =
        [filter.unpaid, filter.owed, filter.to_hand_back].map(|flag| flag == Some(true));
    let sql = if filter.metadata_value.is_some() {
        orders_among!(
            "id IN (SELECT order_id FROM order_metadata WHERE name = $11 AND value = $12 AND order_id < $1)"
        )
    } else if to_hand_back {
        orders_among!("id IN (SELECT order_id FROM refunds WHERE refunds.status = 'pending')")
    } else if unpaid || owed {
        orders_among!(
            "id IN (SELECT id FROM orders WHERE balance <> 0
                    UNION ALL SELECT id FROM orders WHERE status = 'pending')"
        )
    } else if filter.show_id.is_some() {
        orders_among!(
            "id IN (SELECT order_id FROM lines WHERE lines.show_id = $2 AND order_id < $1)"
        )
    } else {
        orders_among!("TRUE")
    };
    let mut conn = ctx.db.report().await?;
    let now = conn.now;
    let mut orders: Vec<Order> = conn
        .sql(sql)
        .bind(page.before_id()?)
        .bind(filter.show_id)
        .bind(filter.status)
        .bind(now)
        .bind(text::like_pattern(&q))
        .bind(page.rows_to_fetch())
        .bind_list(&names::word_patterns(&q))
        .bind(unpaid)
        .bind(owed)
        .bind(to_hand_back)
        .bind(filter.metadata_name)
        .bind(filter.metadata_value)
        .all()
        .await?;
    load_parts(&mut conn, &mut orders).await?;
    orders.iter_mut().for_each(|order| order.expire_by(now));
    let caller = Caller::Staff(staff);
    let views = orders.iter().map(|order| order.view_for(&caller)).collect();
    Ok(Reply::ok(&page.list(views, |order: &OrderView| order.id.clone())))
}
