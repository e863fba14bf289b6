//! Sales and takings.

use std::collections::BTreeMap;

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::auth::Seller;
use crate::books::Method;
use crate::clock::Time;
use crate::context::Ctx;
use crate::http::{List, Params, Reply};
use crate::problem::Result;
use crate::shows::VisibleShow;
use crate::text;

#[derive(Serialize, ToSchema)]
pub struct Sales {
    currency: String,
    capacity: i64,
    sold: i64,
    revenue: i64,
    categories: Vec<CategorySales>,
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
struct CategorySales {
    category: String,
    /// Seats and standing places, blocked ones included.
    capacity: i64,
    /// Valid tickets.
    sold: i64,
    /// Their prices. Refunds of a plain amount show in the takings, not here.
    revenue: i64,
}

/// See a show's sales by category
#[utoipa::path(get, path = "/v1/shows/{id}/sales", tag = "Reports", security(("bearer" = ["seller"])),
    responses((status = 200, description = "In all and by category", body = Sales)))]
pub async fn get_sales(
    State(ctx): State<Ctx>,
    _: Seller,
    VisibleShow(show): VisibleShow,
) -> Result<Reply> {
    let parts: Vec<CategorySales> = (ctx.db.report().await?)
        .sql(
            "SELECT category, count(*) AS capacity, 0 AS sold, 0 AS revenue
               FROM seats WHERE show_id = $1 GROUP BY category
             UNION ALL SELECT category, capacity, CAST(0 AS BIGINT), CAST(0 AS BIGINT)
               FROM areas JOIN quotas ON quotas.id = quota_id WHERE show_id = $1
             UNION ALL SELECT category, 0, count(*), CAST(sum(amount) AS BIGINT)
               FROM tickets WHERE show_id = $1 AND status = 'valid' GROUP BY category",
        )
        .bind(&show.id)
        .all()
        .await?;
    let mut sales =
        Sales { currency: show.currency, capacity: 0, sold: 0, revenue: 0, categories: Vec::new() };
    let mut by_name = BTreeMap::new();
    for CategorySales { category, capacity, sold, revenue } in parts {
        let entry = by_name.entry(text::fold(&category));
        let sum = entry.or_insert(CategorySales { category, capacity: 0, sold: 0, revenue: 0 });
        (sum.capacity, sum.sold, sum.revenue) =
            (sum.capacity + capacity, sum.sold + sold, sum.revenue + revenue);
        (sales.capacity, sales.sold, sales.revenue) =
            (sales.capacity + capacity, sales.sold + sold, sales.revenue + revenue);
    }
    sales.categories = by_name.into_values().collect();
    Ok(Reply::ok(&sales))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct TakingsFilter {
    from: Option<Time>,
    /// Not included.
    to: Option<Time>,
    /// The show that the orders were placed for.
    show_id: Option<String>,
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub struct Takings {
    currency: String,
    method: Method,
    /// The name of a staff key, or null for what buyers and the server did themselves.
    #[schema(required)]
    taken_by: Option<String>,
    taken: i64,
    refunded: i64,
    net: i64,
}

/// See the money in and out, by method and staff key
///
/// It counts payments and refunds that have succeeded, at the time when they did.
#[utoipa::path(get, path = "/v1/takings", tag = "Reports", security(("bearer" = ["seller"])),
    params(TakingsFilter),
    responses((status = 200, description = "All on one page", body = List<Takings>)))]
pub async fn get_takings(
    State(ctx): State<Ctx>,
    _: Seller,
    Params(filter): Params<TakingsFilter>,
) -> Result<Reply> {
    let items: Vec<Takings> = (ctx.db.report().await?)
        .sql(
            "SELECT currency, method, taken_by, CAST(sum(taken) AS BIGINT) AS taken,
               CAST(sum(refunded) AS BIGINT) AS refunded, CAST(sum(taken - refunded) AS BIGINT) AS net
             FROM (SELECT order_id, method, taken_by, succeeded_at, amount AS taken, 0 AS refunded FROM payments
                   UNION ALL SELECT order_id, method, taken_by, succeeded_at, 0, amount FROM refunds) AS money
             JOIN orders ON orders.id = order_id
             WHERE succeeded_at >= $1 AND succeeded_at < $2 AND show_id = COALESCE($3, show_id)
             GROUP BY currency, method, taken_by ORDER BY currency, method, taken_by NULLS FIRST",
        )
        .bind(filter.from.unwrap_or_default())
        .bind(filter.to.unwrap_or(Time::FOREVER))
        .bind(filter.show_id)
        .all()
        .await?;
    Ok(Reply::ok(&List { items, next_cursor: None }))
}
