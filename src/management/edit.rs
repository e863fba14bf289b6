//! Editing and deleting a show.

use axum::extract::State;
use axum::http::StatusCode;

use crate::auth::Admin;
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::{IfMatch, Json, Reply};
use crate::problem::{Code, Problem, Result};
use crate::seats::plan;
use crate::shows::{Show, ShowFields, ShowStatus, VisibleShow, gate};

/// Edit a show, put it on sale or close it
///
/// Going on sale needs a plan, and a price for each of its categories. Patching `time_zone` alone
/// keeps the instant.
#[utoipa::path(patch, path = "/v1/shows/{id}", tag = "Shows", security(("bearer" = ["admin"])),
    request_body = ShowFields,
    responses((status = 200, description = "The show", body = Show)))]
pub async fn edit_show(
    State(ctx): State<Ctx>,
    _: Admin,
    VisibleShow(Show { id, .. }): VisibleShow,
    if_match: IfMatch,
    body: Json,
) -> Result<Reply> {
    ctx.db
        .write("edit_show", async move |tx| {
            let current = Show::load(tx, &id).await?;
            if_match.check(&current)?;
            let mut show =
                body.patch::<ShowFields>(&current, &["id", "etag"])?.into_show(Some(&current))?;
            show.save(tx).await?;
            // After the save, whose lock keeps the plan from changing under this check.
            if show.status == ShowStatus::OnSale
                && (show.status, &show.prices) != (current.status, &current.prices)
            {
                ensure_sellable(tx, &show).await?;
            }
            Ok(Reply::tagged(&show))
        })
        .await
}

async fn ensure_sellable(tx: &mut Tx, show: &Show) -> Result<()> {
    let categories = plan::categories(tx, &show.id).await?;
    if categories.is_empty() {
        return Err(Problem::invalid("/status", "upload a plan before putting the show on sale"));
    }
    show.ensure_priced(categories.iter().map(String::as_str), "/prices")
}

/// Delete a show that has no orders
#[utoipa::path(delete, path = "/v1/shows/{id}", tag = "Shows", security(("bearer" = ["admin"])),
    responses(
        (status = 204, description = "Gone, with its plan and carts"),
        (status = 409, description = "`show_has_orders`: cancel it instead"),
        (status = 412)))]
pub async fn delete_show(
    State(ctx): State<Ctx>,
    _: Admin,
    VisibleShow(Show { id, .. }): VisibleShow,
    if_match: IfMatch,
) -> Result<StatusCode> {
    ctx.db
        .write("delete_show", async move |tx| {
            gate::close(tx, &id).await?;
            let show = Show::load(tx, &id).await?;
            if_match.check(&show)?;
            let sold = tx.sql(
                "SELECT EXISTS (SELECT 1 FROM orders WHERE show_id = $1)
                     OR EXISTS (SELECT 1 FROM tickets WHERE show_id = $1 AND status = 'valid')",
            );
            if sold.bind(&id).value().await? == Some(true) {
                return Err(Code::ShowHasOrders.because("This show has orders. Cancel it instead."));
            }
            tx.sql("DELETE FROM carts WHERE show_id = $1").bind(&id).run().await?;
            Show::lock(tx, &id).await?;
            plan::delete(tx, &id).await?;
            let delete = tx.sql("DELETE FROM shows WHERE id = $1 AND version = $2");
            delete.bind(&id).bind(show.etag.version).swap().await?;
            Ok(StatusCode::NO_CONTENT)
        })
        .await
}
