//! The ledger, streamed. Each page is a read of its own, so a slow client holds no connection to
//! the database, and only one page is in memory.

use std::collections::{BTreeMap, BTreeSet};

use axum::body::Body;
use axum::extract::State;
use axum::response::Response;
use futures_util::{StreamExt, TryStreamExt, stream};
use jiff::tz::TimeZone;
use serde::Deserialize;
use utoipa::IntoParams;

use super::entries;
use super::ledger_rows::{CountedLine, HEADER, Key, money_cells};
use super::period::{Period, Place};
use crate::auth::Viewer;
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::{Conn, Db};
use crate::http::{Params, csv_download};
use crate::problem::{Problem, Result};
use crate::shows::Show;
use crate::text::spreadsheet;

/// Of lines, and as many of payments and refunds.
const ROWS_PER_PAGE: usize = 500;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct LedgerFilter {
    from: Option<Time>,
    /// Not included.
    to: Option<Time>,
    /// An IANA name, for the columns `Date` and `Time`. By default UTC.
    time_zone: Option<String>,
}

/// Export every line, payment and refund as a spreadsheet
///
/// It ends at the moment of the request. If the server fails midway, it breaks off the connection.
#[utoipa::path(get, path = "/v1/ledger.csv", tag = "Reports", security(("bearer" = ["viewer"])),
    params(LedgerFilter),
    responses((status = 200, description = "Oldest first", content_type = "text/csv", body = String)))]
pub async fn export_ledger(
    State(ctx): State<Ctx>,
    _: Viewer,
    Params(filter): Params<LedgerFilter>,
) -> Result<Response> {
    let zone = TimeZone::get(filter.time_zone.as_deref().unwrap_or("UTC")).map_err(|_| {
        Problem::invalid("/time_zone", "must be an IANA name, such as Europe/Berlin")
    })?;
    let period = Period::new(filter.from, filter.to).through(ctx.db.clock.now());
    let ledger = Ledger { db: ctx.db.clone(), zone, period };
    // Read before answering, while a failure can still be a problem document.
    let (first_page, next) = ledger.page_after(Key::before(period)).await?;
    let start = [spreadsheet::to_csv(HEADER, []), first_page].concat();
    let rest = stream::try_unfold((ledger, next), async |(ledger, next)| {
        let Some(after) = next else { return Ok(None) };
        let (page, next) = ledger.page_after(after).await?;
        Ok(Some((page, (ledger, next))))
    });
    let rest =
        rest.inspect_err(|problem: &Problem| tracing::error!(%problem, "the ledger broke off"));
    Ok(csv_download("ledger", Body::from_stream(stream::iter([Ok(start)]).chain(rest))))
}

struct Ledger {
    db: Db,
    zone: TimeZone,
    period: Period,
}

impl Ledger {
    /// The page as CSV, and its last key if more may follow.
    async fn page_after(&self, after: Key) -> Result<(Vec<u8>, Option<Key>)> {
        let mut conn = self.db.snapshot().await?;
        let lines = lines(&mut conn, after.among_lines(), self.period.to).await?;
        let lines_end = lines.get(ROWS_PER_PAGE - 1).map(CountedLine::key);
        let period = lines_end.as_ref().map_or(self.period, |end| self.period.through(end.time));
        let money =
            entries::read(&mut conn, period, after.among_money(), None, ROWS_PER_PAGE as i64)
                .await?;
        let money_end = money.get(ROWS_PER_PAGE - 1).map(Key::of_money);
        let shows = shows_of(&mut conn, &lines).await?;
        drop(conn);

        let lines = lines.into_iter().map(|line| (line.key(), line.cells(&shows, &self.zone)));
        let money = money.into_iter().map(|it| (Key::of_money(&it), money_cells(it, &self.zone)));
        let mut rows: BTreeMap<_, _> = lines.chain(money).collect();
        // Past the end of one full read, the other's rows may have unread ones among them.
        let end = lines_end.into_iter().chain(money_end).min();
        rows.retain(|key, _| end.as_ref().is_none_or(|end| key <= end));
        Ok((spreadsheet::more_rows(rows.into_values()), end))
    }
}

async fn lines(
    conn: &mut Conn,
    (time, order_id, position): Place,
    to: Time,
) -> Result<Vec<CountedLine>> {
    conn.sql(
        "SELECT lines.*, (SELECT reference FROM orders WHERE orders.id = order_id) AS reference
         FROM lines WHERE (counted_at, order_id, position) > ($1, $2, $3) AND counted_at < $4
         ORDER BY counted_at, order_id, position LIMIT $5",
    )
    .bind(time)
    .bind(order_id)
    .bind(position)
    .bind(to)
    .bind(ROWS_PER_PAGE as i64)
    .all()
    .await
}

async fn shows_of(conn: &mut Conn, lines: &[CountedLine]) -> Result<Vec<Show>> {
    let ids: BTreeSet<_> = lines.iter().filter_map(|line| line.show_id.clone()).collect();
    let ids = Vec::from_iter(ids);
    conn.sql("SELECT * FROM shows WHERE id = ANY($1)").bind_list(&ids).all().await
}
