//! Who is coming to a show, and so is affected when it moves or is cancelled.

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use crate::auth::Viewer;
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::Reply;
use crate::problem::Result;
use crate::shows::VisibleShow;

/// The ids of the orders that have seats in show `$1` at time `$2`, paid for or not.
macro_rules! live_orders {
    () => {
        "SELECT id FROM orders WHERE status = 'pending' AND expires_at > $2
           AND EXISTS (SELECT 1 FROM tickets WHERE order_id = orders.id AND tickets.show_id = $1
             AND tickets.status = 'pending')
         UNION SELECT order_id FROM tickets WHERE show_id = $1 AND status = 'valid'"
    };
}
pub(super) use live_orders;

pub async fn orders_with_email(tx: &mut Tx, show_id: &str) -> Result<Vec<String>> {
    let now = tx.now;
    tx.sql(concat!(
        "SELECT id FROM orders WHERE buyer_email IS NOT NULL AND id IN (",
        live_orders!(),
        ")"
    ))
    .bind(show_id)
    .bind(now)
    .column()
    .await
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub struct BuyerCounts {
    /// With a valid ticket for the show, or waiting to be paid.
    orders: i64,
    /// Of those, the ones that mail can reach.
    with_email: i64,
    /// Of those, the unpaid ones whose deadline staff have set.
    on_collection: i64,
}

/// Count the orders that moving or cancelling a show would affect
#[utoipa::path(get, path = "/v1/shows/{id}/buyers", tag = "Shows", security(("bearer" = ["viewer"])),
    responses((status = 200, description = "Counts", body = BuyerCounts)))]
pub async fn count_buyers(
    State(ctx): State<Ctx>,
    _: Viewer,
    VisibleShow(show): VisibleShow,
) -> Result<Reply> {
    let counts: BuyerCounts = (ctx.db.read().await?)
        .sql(concat!(
            "SELECT count(*) AS orders, count(buyer_email) AS with_email,
               count(*) FILTER (WHERE status = 'pending' AND on_collection) AS on_collection
             FROM orders WHERE id IN (",
            live_orders!(),
            ")"
        ))
        .bind(&show.id)
        .bind(ctx.db.clock.now())
        .one()
        .await?;
    Ok(Reply::ok(&counts))
}
