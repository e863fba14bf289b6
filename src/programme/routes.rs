//! Reading the programme.

use axum::Extension;
use axum::extract::State;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Counts, Listing};
use crate::auth::Caller;
use crate::context::Ctx;
use crate::db::Db;
use crate::http::{List, Page, Params, Reply, Routes};
use crate::problem::Result;
use crate::shows::Show;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_programme))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ProgrammeFilter {
    /// Only this production's dates.
    production_id: Option<String>,
}

/// See what is on
///
/// The shows on sale whose sales have not ended. Counts are at most five seconds old.
#[utoipa::path(get, path = "/v1/programme", tag = "Shows", security((), ("bearer" = [])),
    params(ProgrammeFilter, Page),
    responses((status = 200, description = "Earliest first", body = List<Listing>)))]
async fn list_programme(
    State(ctx): State<Ctx>,
    Extension(counts): Extension<Counts>,
    _: Caller,
    Params(filter): Params<ProgrammeFilter>,
    page: Page,
) -> Result<Reply> {
    let production_id = filter.production_id.as_deref();
    let shows = on_sale(&ctx.db, production_id, page.after()?, page.rows_to_fetch()).await?;
    let listings = counts.list(&ctx.db, shows).await?;
    Ok(Reply::ok(&page.list(listings, |it| (it.show.starts_at.unix_millis(), it.show.id.clone()))))
}

/// Earliest first, from `after` a start and an id.
pub async fn on_sale(
    db: &Db,
    production_id: Option<&str>,
    after: Option<(i64, String)>,
    most: i64,
) -> Result<Vec<Show>> {
    let (after_start, after_id) = after.unwrap_or((i64::MIN, String::new()));
    (db.read().await?)
        .sql(
            "SELECT * FROM shows WHERE (starts_at, id) > ($1, $2)
               AND status = 'on_sale' AND COALESCE(sales_end, starts_at) > $3
               AND ($5 IS NULL OR production_id = $5)
             ORDER BY starts_at, id LIMIT $4",
        )
        .bind(after_start)
        .bind(after_id)
        .bind(db.clock.now())
        .bind(most)
        .bind(production_id)
        .all()
        .await
}
