//! The calendar file, for a buyer who has no mail.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use utoipa_axum::routes;

use super::story::Story;
use crate::context::Ctx;
use crate::http::Routes;
use crate::mail::File;
use crate::orders::OwnOrder;
use crate::problem::{Code, Result};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_calendar))
}

/// Get an order's dates as a calendar file
#[utoipa::path(get, path = "/v1/orders/{id}/calendar.ics", tag = "Orders", security(("bearer" = ["order"])),
    responses(
        (status = 200, description = "An entry for each date", content_type = "text/calendar", body = String),
        (status = 409, description = "`order_not_paid`: it has no valid ticket")))]
async fn get_calendar(State(ctx): State<Ctx>, own: OwnOrder) -> Result<impl IntoResponse> {
    let order = own.read(&ctx.db).await?;
    if order.valid_tickets().next().is_none() {
        return Err(Code::OrderNotPaid.because("This order has no valid tickets."));
    }
    let story = Story::load(&mut ctx.db.read().await?, &ctx, order).await?;
    let File { name, media_type, bytes } = story.calendar(&ctx, &story.shows_ahead());
    let disposition = format!("attachment; filename=\"{name}\"");
    Ok(([(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, disposition)], bytes))
}
