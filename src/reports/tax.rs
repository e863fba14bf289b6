//! The tax inside what was charged.

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::period::Period;
use crate::auth::Viewer;
use crate::clock::Time;
use crate::context::Ctx;
use crate::http::{List, Params, Reply};
use crate::problem::Result;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct TaxFilter {
    from: Option<Time>,
    /// Not included.
    to: Option<Time>,
    /// Only this show's lines, which leaves out donations.
    show_id: Option<String>,
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub struct TaxAtRate {
    currency: String,
    /// Null for donations, which are untaxed.
    #[schema(required)]
    tax_basis_points: Option<i64>,
    /// What was charged, less what was taken back. It includes the tax.
    gross: i64,
    tax: i64,
    net_of_tax: i64,
}

/// A statement for each index, as for the takings.
macro_rules! tax_where {
    ($scope:literal) => {
        concat!(
            "SELECT currency, CASE WHEN show_id IS NOT NULL THEN tax_basis_points END AS tax_basis_points,
               CAST(sum(amount) AS BIGINT) AS gross, CAST(sum(tax) AS BIGINT) AS tax,
               CAST(sum(amount - tax) AS BIGINT) AS net_of_tax
             FROM lines WHERE ",
            $scope,
            " GROUP BY 1, 2 ORDER BY 1, 2 NULLS LAST"
        )
    };
}

/// See the tax, by currency and rate
///
/// A line counts from when its order was paid in full, or from when it was added if that is later.
#[utoipa::path(get, path = "/v1/tax", tag = "Reports", security(("bearer" = ["viewer"])),
    params(TaxFilter),
    responses((status = 200, description = "All on one page", body = List<TaxAtRate>)))]
pub async fn get_tax(
    State(ctx): State<Ctx>,
    _: Viewer,
    Params(filter): Params<TaxFilter>,
) -> Result<Reply> {
    let period = Period::new(filter.from, filter.to);
    let items: Vec<TaxAtRate> = (ctx.db.report().await?)
        .sql(match filter.show_id {
            // The sums keep the planner off the index by time, which holds every show's lines.
            Some(_) => tax_where!("show_id = $3 AND counted_at + 0 >= $1 AND counted_at + 0 < $2"),
            None => tax_where!("counted_at >= $1 AND counted_at < $2"),
        })
        .bind(period.from)
        .bind(period.to)
        .bind(filter.show_id)
        .all()
        .await?;
    Ok(Reply::ok(&List { items, next_cursor: None }))
}
