//! Editing and deleting a show.

use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::IntoParams;

use super::buyers;
use crate::auth::Admin;
use crate::carts::Cart;
use crate::context::Ctx;
use crate::db::Tx;
use crate::events::{self, EventType, NewEvent};
use crate::http::{IfMatch, Json, Params, Reply};
use crate::orders::UnpaidOrders;
use crate::orders::tasks::{News, tell_buyers};
use crate::packages::Package;
use crate::problem::{Code, Problem, Result};
use crate::queue;
use crate::seats::plan;
use crate::shows::{Show, ShowFields, ShowStatus, VisibleShow, gate, last_chance_to_pay};

#[derive(Clone, Copy, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct OnNewStart {
    /// If `starts_at` changes, mail each order that has seats and an address.
    #[serde(default)]
    tell_buyers: bool,
    /// If `starts_at` changes, move by as much the deadlines that staff have set on unpaid orders.
    #[serde(default)]
    move_deadlines: bool,
}

/// Edit a show, put it on sale or close it
///
/// Going on sale needs a plan, and a price for each of its categories. Patching `time_zone` alone
/// keeps the instant. A `sales_end` that the patch does not name moves with `starts_at` only if it
/// was at or before the old start and would fall after the new one. Buyers' deadlines for paying are
/// cut to the start or the end of sales, whichever is later.
#[utoipa::path(patch, path = "/v1/shows/{id}", tag = "Shows", security(("bearer" = ["admin"])),
    params(OnNewStart), request_body = ShowFields,
    responses((status = 200, description = "The show", body = Show)))]
pub async fn edit_show(
    State(ctx): State<Ctx>,
    Admin(staff): Admin,
    VisibleShow(Show { id, .. }): VisibleShow,
    Params(asked): Params<OnNewStart>,
    if_match: IfMatch,
    body: Json,
) -> Result<Reply> {
    let db = ctx.db.clone();
    db.write("edit_show", async move |tx| {
        if asked.tell_buyers {
            // A sale in flight ends first, so its buyer is not missed.
            gate::close(tx, &id).await?;
        }
        let current = Show::load(tx, &id).await?;
        if_match.check(&current)?;
        let mut show = body
            .patch::<ShowFields>(&current, &["id", "etag"])?
            .into_show(Some(&current), &tx.random)?;
        if !body.names("sales_end") {
            show.keep_sales_end_before_start(current.starts_at);
        }
        // A repeat of the request finds the start already moved, and so mails nobody twice.
        let has_moved = show.starts_at != current.starts_at;
        let [last_chance, before] =
            [&show, &current].map(|it| last_chance_to_pay(it.starts_at, it.sales_end, tx.now));
        let moves_collections = has_moved && asked.move_deadlines;
        // In the lock order, orders come before the show and their seats after it.
        let mut unpaid = UnpaidOrders::default();
        if last_chance < before || moves_collections {
            // Or a checkout in flight could keep a deadline after the new start.
            gate::close(tx, &id).await?;
            unpaid = UnpaidOrders::lock(tx, &id, last_chance, moves_collections).await?;
        }
        show.save(tx, &current, &staff.actor()).await?;
        queue::forget_ended_turns(tx, &current).await?;
        // After the save, whose lock keeps the plan from changing under this check.
        if show.status == ShowStatus::OnSale
            && (show.status, &show.prices) != (current.status, &current.prices)
        {
            ensure_sellable(tx, &show).await?;
        }
        unpaid
            .follow(tx, &id, [current.starts_at, show.starts_at], last_chance, &staff.actor())
            .await?;
        if has_moved && asked.tell_buyers {
            let order_ids = buyers::orders_with_email(tx, &id).await?;
            let news = News::ShowMoved { show_id: id, previous_start: current.starts_at };
            tell_buyers(tx, &ctx, order_ids, news).await?;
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
///
/// A ticket that was moved to it counts, even once refunded: its buyer's page still names the show.
#[utoipa::path(delete, path = "/v1/shows/{id}", tag = "Shows", security(("bearer" = ["admin"])),
    responses(
        (status = 204, description = "Gone, with its plan and carts"),
        (status = 409, description = "`show_has_orders`: cancel it instead; or `wrong_state`: it is in a package"),
        (status = 412)))]
pub async fn delete_show(
    State(ctx): State<Ctx>,
    Admin(staff): Admin,
    VisibleShow(Show { id, .. }): VisibleShow,
    if_match: IfMatch,
) -> Result<StatusCode> {
    ctx.db
        .write("delete_show", async move |tx| {
            Cart::delete_all_of(tx, &id).await?;
            gate::close(tx, &id).await?;
            let show = Show::load(tx, &id).await?;
            if_match.check(&show)?;
            let sold = tx.sql(
                "SELECT EXISTS (SELECT 1 FROM orders WHERE show_id = $1)
                     OR EXISTS (SELECT 1 FROM tickets WHERE show_id = $1)",
            );
            if sold.bind(&id).value().await? == Some(true) {
                return Err(Code::ShowHasOrders.because("This show has orders. Cancel it instead."));
            }
            Show::lock(tx, &id).await?;
            if let Some(package) = Package::all_with(tx, &id).await?.first() {
                let advice =
                    format!("Take this show out of the package \"{}\" first.", package.title);
                return Err(Code::WrongState.because(advice));
            }
            plan::delete(tx, &id).await?;
            let delete = tx.sql("DELETE FROM shows WHERE id = $1 AND version = $2");
            delete.bind(&id).bind(show.etag.version).swap().await?;
            let deleted = NewEvent::of_show(EventType::ShowDeleted, &id);
            events::record(tx, &staff.actor(), &[deleted]).await?;
            Ok(StatusCode::NO_CONTENT)
        })
        .await
}
