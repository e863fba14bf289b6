//! Issuing and reading invoices. Credit notes issue themselves.

use axum::extract::State;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::access::{OwnOrder, VisibleOrder};
use super::deadlines::check_deadline;
use super::tasks::News;
use crate::auth::{Seller, Viewer};
use crate::books::{Invoice, InvoiceKind, OrderStatus};
use crate::clock::Time;
use crate::context::Ctx;
use crate::http::idempotency::OptionalKey;
use crate::http::{Json, List, OptionalIfMatch, Page, Params, Path, Reply, Routes};
use crate::problem::{Checks, Problem, Result};

const DAYS_TO_PAY: i64 = 14;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_invoice, list_order_invoices))
        .routes(routes!(get_invoice))
        .routes(routes!(list_invoices))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewInvoice {
    /// With the name. It may have several lines.
    #[schema(min_length = 1, max_length = 1000, example = "Weirbridge School\n2 Church Road")]
    billing_address: String,
    /// On a pending order this also becomes the deadline, and by default is that. On a paid one with a
    /// balance it is by default in 14 days.
    due_at: Option<Time>,
    /// Mail the buyer what is due, with the link to the order and its invoices.
    #[serde(default)]
    #[schema(default = false)]
    tell_buyer: bool,
}

/// Invoice what an order has not been invoiced for
///
/// Whatever later lowers or cancels an invoiced line makes a credit note.
#[utoipa::path(post, path = "/v1/orders/{id}/invoices", tag = "Invoices", security(("bearer" = ["seller"])),
    params(OptionalKey, OptionalIfMatch), request_body = NewInvoice,
    responses(
        (status = 201, description = "The invoice", body = Invoice,
            headers(("Location" = String, description = "The invoice's path"))),
        (status = 409, description = "`nothing_to_invoice`, `order_expired` or `order_cancelled`")))]
async fn create_invoice(
    State(ctx): State<Ctx>,
    _: Seller,
    own: OwnOrder,
    key: OptionalKey,
    if_match: OptionalIfMatch,
    body: Json,
) -> Result<Reply> {
    // Erasing the buyer leaves an invoice as it is, and so its stored answer too.
    let (once, db) = (key.guard(own.caller.id(), &body).about(None), ctx.db.clone());
    db.write("create_invoice", async move |tx| {
        if let Some(first) = once.claim(tx).await? {
            return Ok(first);
        }
        let mut order = own.lock(tx).await?;
        if_match.check(&order.view())?;
        let NewInvoice { billing_address, due_at, tell_buyer } = body.parse()?;
        let mut checks = Checks::default();
        checks.name("/billing_address", &billing_address, 1000);
        let is_in_reach = due_at.is_none_or(|time| check_deadline(time, tx.now).is_ok());
        checks.require(is_in_reach, "/due_at", "must be in the next ten years");
        checks.finish()?;
        let due_at = match (order.status, due_at) {
            (OrderStatus::Pending, Some(time)) => {
                order.choose_deadline(tx, time).await.map(|()| time)?
            }
            (OrderStatus::Pending, None) => order.expires_at,
            _ => due_at.unwrap_or(tx.now.plus_seconds(DAYS_TO_PAY * 86_400)),
        };
        order.add_invoice(tx, billing_address.trim().to_owned(), due_at).await?;
        order.save(tx, &own.caller.actor()).await?;
        let invoice = order.invoices.last().ok_or_else(|| Problem::internal("no invoice"))?;
        if tell_buyer {
            order.tell_buyer(tx, &ctx, News::Invoice { id: invoice.id.clone() }).await?;
        }
        let path = format!("/v1/orders/{}/invoices/{}", order.id, invoice.id);
        once.answer(tx, Reply::ok(invoice).created_at(path)).await
    })
    .await
}

/// List an order's invoices and credit notes
#[utoipa::path(get, path = "/v1/orders/{id}/invoices", tag = "Invoices",
    security(("bearer" = ["order"]), ("bearer" = ["viewer"])),
    responses((status = 200, description = "All of them, oldest first", body = List<Invoice>)))]
async fn list_order_invoices(
    State(ctx): State<Ctx>,
    VisibleOrder(own): VisibleOrder,
) -> Result<Reply> {
    Ok(Reply::ok(&List { items: own.read(&ctx.db).await?.invoices, next_cursor: None }))
}

/// Read an invoice or credit note
#[utoipa::path(get, path = "/v1/orders/{id}/invoices/{invoice_id}", tag = "Invoices",
    security(("bearer" = ["order"]), ("bearer" = ["viewer"])),
    responses((status = 200, description = "As it was issued", body = Invoice)))]
async fn get_invoice(
    State(ctx): State<Ctx>,
    VisibleOrder(own): VisibleOrder,
    Path((_, invoice_id)): Path<(String, String)>,
) -> Result<Reply> {
    let order = own.read(&ctx.db).await?;
    let invoice = order.invoices.iter().find(|invoice| invoice.id == invoice_id);
    invoice.map(Reply::ok).ok_or_else(|| Problem::not_found("invoice"))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct InvoiceFilter {
    /// The series. By default, `invoice`.
    #[serde(default)]
    kind: InvoiceKind,
    number: Option<i64>,
}

/// List invoices, or credit notes
#[utoipa::path(get, path = "/v1/invoices", tag = "Invoices", security(("bearer" = ["viewer"])),
    params(InvoiceFilter, Page),
    responses((status = 200, description = "Highest number first", body = List<Invoice>)))]
async fn list_invoices(
    State(ctx): State<Ctx>,
    _: Viewer,
    Params(filter): Params<InvoiceFilter>,
    page: Page,
) -> Result<Reply> {
    let invoices: Vec<Invoice> = (ctx.db.report().await?)
        .sql(
            "SELECT document FROM invoices WHERE kind = $1 AND number < $2 AND number = COALESCE($3, number)
             ORDER BY number DESC LIMIT $4",
        )
        .bind(filter.kind)
        .bind(page.after()?.unwrap_or(i64::MAX))
        .bind(filter.number)
        .bind(page.rows_to_fetch())
        .all()
        .await?;
    Ok(Reply::ok(&page.list(invoices, |invoice: &Invoice| invoice.number)))
}
