//! The payments and refunds behind the takings, one by one.

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::period::{Period, Place};
use crate::auth::Viewer;
use crate::books::Method;
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::Conn;
use crate::http::{List, Page, Params, Reply};
use crate::problem::Result;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct EntryFilter {
    from: Option<Time>,
    /// Not included.
    to: Option<Time>,
    /// The name of a staff key.
    taken_by: Option<String>,
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub struct TakingsEntry {
    /// The payment's or the refund's.
    pub id: String,
    /// `payment` or `refund`.
    #[schema(example = "payment")]
    pub kind: String,
    pub order_id: String,
    /// The order's.
    pub reference: String,
    pub method: Method,
    /// The name of a staff key, or null for what buyers and the server did themselves.
    #[schema(required)]
    pub taken_by: Option<String>,
    pub currency: String,
    /// Negative for a refund.
    pub amount: i64,
    pub succeeded_at: Time,
    #[serde(skip)]
    pub position: i64,
}

/// List the payments and refunds that have succeeded
#[utoipa::path(get, path = "/v1/takings/entries", tag = "Reports", security(("bearer" = ["viewer"])),
    params(EntryFilter, Page),
    responses((status = 200, description = "Oldest first", body = List<TakingsEntry>)))]
pub async fn list_takings_entries(
    State(ctx): State<Ctx>,
    _: Viewer,
    Params(filter): Params<EntryFilter>,
    page: Page,
) -> Result<Reply> {
    let period = Period::new(filter.from, filter.to);
    let after = page.after()?.unwrap_or_default();
    let (desk, limit) = (filter.taken_by.as_deref(), page.rows_to_fetch());
    let entries = read(&mut ctx.db.report().await?, period, after, desk, limit).await?;
    let place = |entry: &TakingsEntry| (entry.succeeded_at, entry.order_id.clone(), entry.position);
    Ok(Reply::ok(&page.list(entries, place)))
}

/// Each is found by its first share, so that a page is a short walk along the index. A `GROUP BY`
/// would sort the whole period first. So would PostgreSQL without statistics, but for `>= $1`.
pub async fn read(
    conn: &mut Conn,
    period: Period,
    after: Place,
    taken_by: Option<&str>,
    limit: i64,
) -> Result<Vec<TakingsEntry>> {
    let (time, order_id, position) = after.max(period.start());
    conn.sql(
        "SELECT COALESCE(refund_id, payment_id) AS id, kind, order_id, method, taken_by, currency,
           counted_at AS succeeded_at, position,
           (SELECT reference FROM orders WHERE orders.id = entry.order_id) AS reference,
           (SELECT CAST(sum(amount) AS BIGINT) FROM allocations
            WHERE order_id = entry.order_id AND kind = entry.kind
              AND COALESCE(refund_id, payment_id) = COALESCE(entry.refund_id, entry.payment_id)) AS amount
         FROM allocations AS entry
         WHERE (counted_at, order_id, position) > ($1, $2, $3) AND counted_at >= $1 AND counted_at < $4
           AND kind <> 'move' AND ($5 IS NULL OR taken_by = $5)
           AND position = (SELECT min(position) FROM allocations
            WHERE order_id = entry.order_id AND kind = entry.kind
              AND COALESCE(refund_id, payment_id) = COALESCE(entry.refund_id, entry.payment_id))
         ORDER BY counted_at, order_id, position LIMIT $6",
    )
    .bind(time)
    .bind(order_id)
    .bind(position)
    .bind(period.to)
    .bind(taken_by)
    .bind(limit)
    .all()
    .await
}
