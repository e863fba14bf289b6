//! A show's orders as a spreadsheet.

use axum::extract::State;
use axum::response::Response;

use crate::auth::Viewer;
use crate::clock::Time;
use crate::context::Ctx;
use crate::http::csv_download;
use crate::money;
use crate::problem::Result;
use crate::shows::VisibleShow;
use crate::text::spreadsheet;

#[derive(sqlx::FromRow)]
struct OrderShare {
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
    to_hand_back: i64,
    net: i64,
}

/// Export a show's orders as a spreadsheet
///
/// It has every order with a line for the show, and its figures are that show's share.
#[utoipa::path(get, path = "/v1/shows/{id}/orders.csv", tag = "Reports", security(("bearer" = ["viewer"])),
    responses((status = 200, description = "A row for each order, in the show's local time",
        content_type = "text/csv", body = String)))]
pub async fn export_orders(
    State(ctx): State<Ctx>,
    _: Viewer,
    VisibleShow(show): VisibleShow,
) -> Result<Response> {
    // `|| ''` keeps each order's sums off the indexes by show, where they would read the whole show.
    let shares: Vec<OrderShare> = (ctx.db.report().await?)
        .sql(
            "SELECT reference, created_at, buyer_name, buyer_email, promo_code,
               CASE WHEN status = 'pending' AND expires_at <= $2 THEN 'expired' ELSE status END AS status,
               tickets, total, net,
               (SELECT CAST(COALESCE(sum(amount), 0) AS BIGINT) FROM allocations
                WHERE order_id = orders.id AND show_id || '' = $1 AND kind <> 'refund') AS paid,
               (SELECT CAST(COALESCE(-sum(amount), 0) AS BIGINT) FROM allocations
                WHERE order_id = orders.id AND show_id || '' = $1
                  AND (SELECT status FROM refunds WHERE refunds.id = refund_id) <> 'failed') AS refunded,
               (SELECT CAST(COALESCE(-sum(amount), 0) AS BIGINT) FROM allocations
                WHERE order_id = orders.id AND show_id || '' = $1 AND method IN ('cash', 'terminal', 'transfer')
                  AND (SELECT status FROM refunds WHERE refunds.id = refund_id) = 'pending') AS to_hand_back
             FROM (SELECT order_id AS id,
                     CAST(sum(CASE WHEN kind = 'ticket' AND cause <> 'refund' THEN quantity ELSE 0 END) AS BIGINT) AS tickets,
                     CAST(sum(CASE WHEN cause = 'refund' OR kind = 'adjustment' THEN 0 ELSE amount END) AS BIGINT) AS total,
                     CAST(sum(CASE WHEN counted_at IS NULL THEN 0 ELSE amount END) AS BIGINT) AS net
                   FROM lines WHERE show_id = $1 GROUP BY order_id) AS charged
             JOIN orders USING (id) ORDER BY id",
        )
        .bind(&show.id)
        .bind(ctx.db.clock.now())
        .all()
        .await?;
    let amount = |amount| money::decimal(amount, &show.currency);
    let rows = shares.into_iter().map(|share| {
        [
            share.reference,
            show.local(share.created_at).strftime("%Y-%m-%d %H:%M:%S").to_string(),
            share.status,
            share.buyer_name.unwrap_or_default(),
            share.buyer_email.unwrap_or_default(),
            share.tickets.to_string(),
            amount(share.total),
            amount(share.paid),
            amount(share.refunded),
            show.currency.clone(),
            share.promo_code.unwrap_or_default(),
            amount(share.to_hand_back),
            amount(share.net),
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
        "To hand back",
        "Net",
    ];
    Ok(csv_download("orders", spreadsheet::to_csv(header, rows)))
}
