//! How many are in, and which tickets got in twice.

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use super::history::Scan;
use super::store;
use crate::auth::Door;
use crate::context::Ctx;
use crate::http::{List, Page, Reply};
use crate::problem::Result;
use crate::shows::VisibleShow;

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub struct Attendance {
    /// Valid tickets.
    tickets: i64,
    /// Tickets that were admitted at some time.
    admitted: i64,
    /// Those of them that are not scanned out.
    inside: i64,
    conflicts: i64,
}

/// Count the guests
#[utoipa::path(get, path = "/v1/shows/{id}/attendance", tag = "Door", security(("bearer" = ["door"])),
    responses((status = 200, description = "As far as the doors have synced", body = Attendance)))]
pub async fn get_attendance(
    State(ctx): State<Ctx>,
    _: Door,
    VisibleShow(show): VisibleShow,
) -> Result<Reply> {
    let attendance: Attendance = (ctx.db.read().await?)
        .sql(
            "SELECT (SELECT count(*) FROM tickets WHERE show_id = $1 AND status = 'valid') AS tickets,
               count(first_scanned_at) AS admitted,
               count(*) FILTER (WHERE inside) AS inside,
               count(*) FILTER (WHERE conflict) AS conflicts
             FROM admissions WHERE show_id = $1",
        )
        .bind(&show.id)
        .one()
        .await?;
    Ok(Reply::ok(&attendance))
}

/// The ticket's details are null if it is not, or no longer, one of this show's.
#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub struct ScanConflict {
    ticket_id: String,
    #[schema(required)]
    label: Option<String>,
    /// The buyer's.
    #[schema(required)]
    name: Option<String>,
    #[schema(required)]
    reference: Option<String>,
    /// All of the ticket's, by the doors' clocks.
    #[sqlx(skip)]
    scans: Vec<Scan>,
}

/// List the tickets that two doors admitted without knowing of each other
#[utoipa::path(get, path = "/v1/shows/{id}/scans/conflicts", tag = "Door", security(("bearer" = ["door"])),
    params(Page),
    responses((status = 200, description = "Each with its scans", body = List<ScanConflict>)))]
pub async fn list_conflicts(
    State(ctx): State<Ctx>,
    _: Door,
    VisibleShow(show): VisibleShow,
    page: Page,
) -> Result<Reply> {
    let after: String = page.after()?.unwrap_or_default();
    let mut conn = ctx.db.read().await?;
    let mut conflicts: Vec<ScanConflict> = conn
        .sql(
            "SELECT ticket_id, label, buyer_name AS name, reference FROM admissions
             LEFT JOIN tickets ON tickets.show_id = admissions.show_id AND tickets.id = ticket_id
             LEFT JOIN orders ON orders.id = order_id
             WHERE admissions.show_id = $1 AND conflict AND ticket_id > $2
             ORDER BY ticket_id LIMIT $3",
        )
        .bind(&show.id)
        .bind(after)
        .bind(page.rows_to_fetch())
        .all()
        .await?;
    let ticket_ids: Vec<_> = conflicts.iter().map(|conflict| conflict.ticket_id.clone()).collect();
    let mut histories = store::histories(&mut conn, &show.id, &ticket_ids).await?;
    for conflict in &mut conflicts {
        let history = histories.remove(&conflict.ticket_id).unwrap_or_default();
        conflict.scans = history.passages().into_iter().cloned().collect();
    }
    Ok(Reply::ok(&page.list(conflicts, |conflict| conflict.ticket_id.clone())))
}
