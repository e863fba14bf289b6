//! Blocking house seats in bulk. Like a hold, it is state-based and may partly succeed.

use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::plan;
use super::states::Reader;
use crate::auth::Admin;
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::{Json, Reply};
use crate::problem::Checks;
use crate::problem::{Code, Result, Unavailable};
use crate::shows::{Show, VisibleShow};

#[derive(Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BlockSeats {
    #[schema(min_items = 1, max_items = 20_000, example = json!([12, 13]))]
    seat_ids: Vec<i64>,
    /// False unblocks them.
    blocked: bool,
    /// Replaces each seat's note.
    #[schema(max_length = 1000, example = "Press")]
    note: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct BlockResult {
    /// `all` or `partial`.
    outcome: &'static str,
    /// The seats that are now as asked.
    seat_ids: Vec<i64>,
    /// The seats that are held or sold, and so could not be blocked.
    unavailable: Vec<Unavailable>,
}

/// Block or unblock many seats
#[utoipa::path(post, path = "/v1/shows/{id}/blocks", tag = "Seats",
    security(("bearer" = ["admin"])), request_body = BlockSeats,
    responses(
        (status = 200, description = "Every seat is as asked", body = BlockResult),
        (status = 207, description = "Some seats are held or sold", body = BlockResult),
        (status = 409, description = "`seats_unavailable`: all are held or sold")))]
pub async fn block_seats(
    State(ctx): State<Ctx>,
    _: Admin,
    VisibleShow(show): VisibleShow,
    body: Json,
) -> Result<Reply> {
    let mut request: BlockSeats = body.parse()?;
    let mut checks = Checks::default();
    checks.require(
        (1..=20_000).contains(&request.seat_ids.len()),
        "/seat_ids",
        "must name 1 to 20000 seats",
    );
    checks.text("/note", request.note.as_deref().unwrap_or_default(), 1000);
    checks.finish()?;
    request.seat_ids.sort_unstable();
    request.seat_ids.dedup();
    ctx.db.write("block_seats", async move |tx| block(tx, &show.id, request).await).await
}

async fn block(tx: &mut Tx, show_id: &str, request: BlockSeats) -> Result<Reply> {
    Show::lock(tx, show_id).await?;
    let now = tx.now;
    let mut done: Vec<i64> = tx
        .sql(
            "UPDATE seats SET blocked = $3, note = COALESCE($4, note),
               version = version + CASE WHEN blocked = $3 AND note = COALESCE($4, note) THEN 0 ELSE 1 END
             WHERE show_id = $1 AND id = ANY(ARRAY(
               SELECT id FROM seats WHERE show_id = $1 AND id = ANY($2) AND (held_until <= $5 OR NOT $3)
               ORDER BY id FOR UPDATE))
             RETURNING id",
        )
        .bind(show_id)
        .bind_list(&request.seat_ids)
        .bind(request.blocked)
        .bind(request.note.as_deref().map(str::trim))
        .bind(now)
        .column()
        .await?;
    done.sort_unstable();

    let mut rest = request.seat_ids;
    rest.retain(|id| done.binary_search(id).is_err());
    let taken = Reader::Own(tx).all(show_id, &rest, "/seat_ids").await?;
    let unavailable: Vec<_> = taken.iter().map(|seat| seat.status(now).refusing(seat.id)).collect();
    if done.is_empty() {
        let refusal =
            Code::SeatsUnavailable.because("These seats are held or sold. Free them first.");
        return Err(refusal.with_seats(unavailable, Vec::new()));
    }
    plan::touch(tx, show_id, false).await?;
    let (outcome, status) = if rest.is_empty() {
        ("all", StatusCode::OK)
    } else {
        ("partial", StatusCode::MULTI_STATUS)
    };
    Ok(Reply::ok(&BlockResult { outcome, seat_ids: done, unavailable }).with_status(status))
}
