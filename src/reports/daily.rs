//! A show's sales over time.

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use crate::auth::Viewer;
use crate::clock::Time;
use crate::context::Ctx;
use crate::http::Reply;
use crate::problem::Result;
use crate::shows::VisibleShow;

#[derive(Serialize, ToSchema)]
pub struct DailySales {
    currency: String,
    time_zone: String,
    /// Oldest first, without those on which nothing happened.
    days: Vec<SalesOfDay>,
}

#[derive(Serialize, ToSchema)]
struct SalesOfDay {
    /// In the show's time zone.
    #[schema(format = Date)]
    date: String,
    /// Tickets sold or moved here, less those refunded or moved away.
    sold: i64,
    /// The sum of the day's lines.
    net: i64,
}

/// See a show's sales by day
///
/// The days add up to the `sold` and `net` of its sales.
#[utoipa::path(get, path = "/v1/shows/{id}/sales/daily", tag = "Reports", security(("bearer" = ["viewer"])),
    responses((status = 200, description = "All of its days", body = DailySales)))]
pub async fn get_daily_sales(
    State(ctx): State<Ctx>,
    _: Viewer,
    VisibleShow(show): VisibleShow,
) -> Result<Reply> {
    // SQLite knows no time zones, but every zone's day begins on a quarter of an hour.
    let quarters: Vec<(Time, i64, i64)> = (ctx.db.report().await?)
        .sql(
            "SELECT min(counted_at), CAST(sum(CASE WHEN kind = 'ticket' THEN quantity ELSE 0 END) AS BIGINT),
               CAST(sum(amount) AS BIGINT)
             FROM lines WHERE show_id = $1 AND counted_at IS NOT NULL
             GROUP BY counted_at / 900000 ORDER BY 1",
        )
        .bind(&show.id)
        .all()
        .await?;
    let mut days: Vec<SalesOfDay> = Vec::new();
    for (time, sold, net) in quarters {
        let date = show.local(time).date().to_string();
        match days.last_mut().filter(|day| day.date == date) {
            Some(day) => (day.sold, day.net) = (day.sold + sold, day.net + net),
            None => days.push(SalesOfDay { date, sold, net }),
        }
    }
    Ok(Reply::ok(&DailySales { currency: show.currency, time_zone: show.time_zone, days }))
}
