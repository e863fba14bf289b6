//! Order and door lists as spreadsheets.

use axum::extract::State;
use axum::response::Response;

use crate::auth::Seller;
use crate::clock::Time;
use crate::context::Ctx;
use crate::http::csv_download;
use crate::money;
use crate::problem::Result;
use crate::shows::VisibleShow;
use crate::text::names;
use crate::text::spreadsheet;

#[derive(sqlx::FromRow)]
struct OrderLine {
    reference: String,
    created_at: Time,
    status: String,
    buyer_name: Option<String>,
    buyer_email: Option<String>,
    tickets: i64,
    total: i64,
    paid: i64,
    refunded: i64,
    promo_code: Option<String>,
}

/// Export a show's orders as a spreadsheet
#[utoipa::path(get, path = "/v1/shows/{id}/orders.csv", tag = "Reports", security(("bearer" = ["seller"])),
    responses((status = 200, description = "A line for each order, in the show's local time",
        content_type = "text/csv", body = String)))]
pub async fn export_orders(
    State(ctx): State<Ctx>,
    _: Seller,
    VisibleShow(show): VisibleShow,
) -> Result<Response> {
    let lines: Vec<OrderLine> = (ctx.db.report().await?)
        .sql(
            "SELECT reference, created_at, buyer_name, buyer_email, promo_code,
               CASE WHEN status = 'pending' AND expires_at <= $2 THEN 'expired' ELSE status END AS status,
               (SELECT count(*) FROM tickets WHERE order_id = orders.id) AS tickets,
               (SELECT CAST(sum(amount) AS BIGINT) FROM tickets WHERE order_id = orders.id) AS total,
               (SELECT CAST(COALESCE(sum(amount), 0) AS BIGINT) FROM payments
                WHERE order_id = orders.id AND status = 'succeeded') AS paid,
               (SELECT CAST(COALESCE(sum(amount), 0) AS BIGINT) FROM refunds
                WHERE order_id = orders.id AND status <> 'failed') AS refunded
             FROM orders WHERE show_id = $1 ORDER BY id",
        )
        .bind(&show.id)
        .bind(ctx.db.clock.now())
        .all()
        .await?;
    let amount = |amount| money::decimal(amount, &show.currency);
    let rows = lines.into_iter().map(|line| {
        [
            line.reference,
            show.local(line.created_at).strftime("%Y-%m-%d %H:%M:%S").to_string(),
            line.status,
            line.buyer_name.unwrap_or_default(),
            line.buyer_email.unwrap_or_default(),
            line.tickets.to_string(),
            amount(line.total),
            amount(line.paid),
            amount(line.refunded),
            show.currency.clone(),
            line.promo_code.unwrap_or_default(),
        ]
    });
    let header = [
        "Reference",
        "Placed",
        "Status",
        "Name",
        "Email",
        "Tickets",
        "Total",
        "Paid",
        "Refunded",
        "Currency",
        "Promo code",
    ];
    Ok(csv_download("orders", spreadsheet::to_csv(header, rows)))
}

/// Export a show's valid tickets as a spreadsheet, for a door without devices
#[utoipa::path(get, path = "/v1/shows/{id}/door-list.csv", tag = "Reports", security(("bearer" = ["seller"])),
    responses((status = 200, description = "A line for each ticket, by name, without its code",
        content_type = "text/csv", body = String)))]
pub async fn export_door_list(
    State(ctx): State<Ctx>,
    _: Seller,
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
