//! A show's guests as a spreadsheet.

use axum::extract::State;
use axum::response::Response;

use crate::auth::Viewer;
use crate::context::Ctx;
use crate::http::csv_download;
use crate::problem::Result;
use crate::shows::VisibleShow;
use crate::text::{names, spreadsheet};

/// Export a show's valid tickets as a spreadsheet, for a door without devices
#[utoipa::path(get, path = "/v1/shows/{id}/door-list.csv", tag = "Reports", security(("bearer" = ["viewer"])),
    responses((status = 200, description = "A line for each ticket, by name, without its code",
        content_type = "text/csv", body = String)))]
pub async fn export_door_list(
    State(ctx): State<Ctx>,
    _: Viewer,
    VisibleShow(show): VisibleShow,
) -> Result<Response> {
    let mut lines: Vec<(String, String, String, String, String)> = (ctx.db.report().await?)
        .sql(
            "SELECT COALESCE(buyer_name, ''), reference, label, category, ticket_type
             FROM tickets JOIN orders ON orders.id = order_id
             WHERE tickets.show_id = $1 AND tickets.status = 'valid' ORDER BY order_id, position",
        )
        .bind(&show.id)
        .all()
        .await?;
    names::sort(&mut lines, |(name, ..)| name)?;
    let header = ["Name", "Reference", "Seat", "Category", "Ticket type"];
    Ok(csv_download(
        "door-list",
        spreadsheet::to_csv(header, lines.into_iter().map(<[_; 5]>::from)),
    ))
}
