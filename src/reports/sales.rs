//! What a show has sold.

use std::collections::BTreeMap;

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use crate::auth::Viewer;
use crate::books::LineKind;
use crate::context::Ctx;
use crate::http::Reply;
use crate::problem::Result;
use crate::shows::VisibleShow;
use crate::text;

#[derive(Default, Serialize, ToSchema)]
pub struct Sales {
    currency: String,
    capacity: i64,
    sold: i64,
    /// The prices of the valid tickets.
    revenue: i64,
    categories: Vec<CategorySales>,
    /// The sum of the show's lines on orders that have been paid. The next three are its parts.
    net: i64,
    net_tickets: i64,
    net_fees: i64,
    net_adjustments: i64,
    /// The tax that `net` includes.
    tax: i64,
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
struct CategorySales {
    category: String,
    /// Seats and standing places, blocked ones included.
    capacity: i64,
    /// Valid tickets.
    sold: i64,
    /// Their prices. Refunds of a plain amount show in `net`, not here.
    revenue: i64,
}

/// See a show's sales by category
#[utoipa::path(get, path = "/v1/shows/{id}/sales", tag = "Reports", security(("bearer" = ["viewer"])),
    responses((status = 200, description = "In all and by category", body = Sales)))]
pub async fn get_sales(
    State(ctx): State<Ctx>,
    _: Viewer,
    VisibleShow(show): VisibleShow,
) -> Result<Reply> {
    let mut conn = ctx.db.report().await?;
    let parts: Vec<CategorySales> = conn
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
    let charges: Vec<(LineKind, i64, i64)> = conn
        .sql(
            "SELECT kind, CAST(sum(amount) AS BIGINT), CAST(sum(tax) AS BIGINT)
             FROM lines WHERE show_id = $1 AND counted_at IS NOT NULL GROUP BY kind",
        )
        .bind(&show.id)
        .all()
        .await?;

    let mut sales = Sales { currency: show.currency, ..Sales::default() };
    for (kind, amount, tax) in charges {
        (sales.net, sales.tax) = (sales.net + amount, sales.tax + tax);
        match kind {
            LineKind::Ticket => sales.net_tickets += amount,
            LineKind::Fee => sales.net_fees += amount,
            LineKind::Adjustment | LineKind::Donation => sales.net_adjustments += amount,
        }
    }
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
