//! Money in and out.

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::period::Period;
use crate::auth::Viewer;
use crate::books::Method;
use crate::clock::Time;
use crate::context::Ctx;
use crate::http::{Params, Reply};
use crate::problem::Result;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct TakingsFilter {
    from: Option<Time>,
    /// Not included.
    to: Option<Time>,
    /// Only this show's share. A ticket that moves takes its money along, at that moment.
    show_id: Option<String>,
    /// The name of a staff key.
    taken_by: Option<String>,
}

// Generated clients know it by this name.
#[derive(Serialize, ToSchema)]
pub struct PageOfTakings {
    items: Vec<Takings>,
    /// Always null.
    #[schema(required)]
    next_cursor: Option<String>,
    /// One for each currency.
    totals: Vec<TakingsTotal>,
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
struct Takings {
    currency: String,
    method: Method,
    /// The name of a staff key, or null for what buyers and the server did themselves.
    #[schema(required)]
    taken_by: Option<String>,
    taken: i64,
    refunded: i64,
    net: i64,
}

#[derive(Serialize, ToSchema)]
struct TakingsTotal {
    currency: String,
    taken: i64,
    refunded: i64,
    net: i64,
}

/// A statement for each index: a prepared plan cannot choose by whether a parameter is null.
macro_rules! takings_where {
    ($scope:literal) => {
        concat!(
            "SELECT currency, method, taken_by, CAST(sum(amount) AS BIGINT) AS net,
               CAST(sum(CASE WHEN kind = 'refund' THEN 0 ELSE amount END) AS BIGINT) AS taken,
               CAST(sum(CASE WHEN kind = 'refund' THEN -amount ELSE 0 END) AS BIGINT) AS refunded
             FROM allocations
             WHERE counted_at >= $1 AND counted_at < $2 AND ($3 IS NULL OR taken_by = $3) AND ",
            $scope,
            " GROUP BY currency, method, taken_by ORDER BY currency, method, taken_by NULLS FIRST"
        )
    };
}

/// See the money in and out, by method and staff key
///
/// It counts payments and refunds that have succeeded, at the time when they did.
#[utoipa::path(get, path = "/v1/takings", tag = "Reports", security(("bearer" = ["viewer"])),
    params(TakingsFilter),
    responses((status = 200, description = "All on one page", body = PageOfTakings)))]
pub async fn get_takings(
    State(ctx): State<Ctx>,
    _: Viewer,
    Params(filter): Params<TakingsFilter>,
) -> Result<Reply> {
    let period = Period::new(filter.from, filter.to);
    let items: Vec<Takings> = (ctx.db.report().await?)
        .sql(match filter.show_id {
            Some(_) => takings_where!("show_id = $4"),
            None => takings_where!("kind <> 'move'"),
        })
        .bind(period.from)
        .bind(period.to)
        .bind(filter.taken_by)
        .bind(filter.show_id)
        .all()
        .await?;
    let totals = items.chunk_by(|a, b| a.currency == b.currency).map(total).collect();
    Ok(Reply::ok(&PageOfTakings { items, next_cursor: None, totals }))
}

fn total(rows: &[Takings]) -> TakingsTotal {
    TakingsTotal {
        currency: rows[0].currency.clone(),
        taken: rows.iter().map(|row| row.taken).sum(),
        refunded: rows.iter().map(|row| row.refunded).sum(),
        net: rows.iter().map(|row| row.net).sum(),
    }
}
