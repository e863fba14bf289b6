//! Cancelling a show: one short exclusive step stops sales, and a resumable job does the rest.

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::buyers::live_orders;
use crate::auth::{Actor, Admin, Viewer};
use crate::context::{Context, Ctx};
use crate::db::Tx;
use crate::http::idempotency::RequiredKey;
use crate::http::{Json, OptionalIfMatch, Reply};
use crate::jobs::outbox::{self, Task};
use crate::orders::LockedOrder;
use crate::orders::tasks::News;
use crate::problem::{Code, Result};
use crate::shows::{Show, ShowStatus, VisibleShow, gate};
use crate::waitlist;

const ORDERS_PER_RUN: i64 = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoMembers {}

/// Cancel a show
///
/// From the answer on, nothing sells. Its share of each paid order is then refunded, unpaid orders go on
/// without it or are cancelled, and the buyers are told; `get_cancellation` shows how far that has got.
#[utoipa::path(post, path = "/v1/shows/{id}/cancel", tag = "Shows", security(("bearer" = ["admin"])),
    params(RequiredKey, OptionalIfMatch),
    responses(
        (status = 200, description = "The show, cancelled now or before", body = Show),
        (status = 409, description = "`wrong_state`: delete a draft instead")))]
pub async fn cancel_show(
    State(ctx): State<Ctx>,
    Admin(staff): Admin,
    VisibleShow(Show { id, .. }): VisibleShow,
    key: RequiredKey,
    if_match: OptionalIfMatch,
    body: Json,
) -> Result<Reply> {
    let once = key.guard(&staff.id, &body);
    ctx.db
        .write("cancel_show", async move |tx| {
            if let Some(first) = once.claim(tx).await? {
                return Ok(first);
            }
            // Every sale that saw the show as going ahead has committed once this returns, so the
            // job cannot miss its order.
            gate::close(tx, &id).await?;
            let mut show = Show::lock(tx, &id).await?;
            if_match.check(&show)?;
            let NoMembers {} = body.parse()?;
            match show.status {
                ShowStatus::Cancelled => {}
                // Cancelled shows are public, and a draft is not.
                ShowStatus::Draft => {
                    return Err(Code::WrongState.because("Delete a draft instead."));
                }
                ShowStatus::OnSale | ShowStatus::Closed => {
                    let before = show.clone();
                    show.status = ShowStatus::Cancelled;
                    show.save(tx, &before, &staff.actor()).await?;
                    outbox::enqueue(tx, WindUpShow { show_id: id }).await?;
                }
            }
            once.answer(tx, Reply::tagged(&show)).await
        })
        .await
}

#[derive(Clone, Serialize, Deserialize)]
pub struct WindUpShow {
    show_id: String,
}

impl Task for WindUpShow {
    const KIND: &str = "wind_up_show";

    fn subject(&self) -> &str {
        &self.show_id
    }
}

/// Being dealt with takes an order off the list, so the job needs no other record of where it was.
pub async fn wind_up_show(ctx: Ctx, task: WindUpShow) -> Result<()> {
    let order_ids: Vec<String> = (ctx.db.read().await?)
        .sql(concat!(live_orders!(), " LIMIT $3"))
        .bind(&task.show_id)
        .bind(ctx.db.clock.now())
        .bind(ORDERS_PER_RUN)
        .column()
        .await?;
    let more = order_ids.len() as i64 == ORDERS_PER_RUN;
    for order_id in order_ids {
        let (context, show_id) = (ctx.clone(), task.show_id.clone());
        let write = async move |tx: &mut Tx| wind_up_order(tx, &context, show_id, &order_id).await;
        ctx.db.write("wind_up_order", write).await?;
    }
    if more {
        ctx.db.write("continue_wind_up", async move |tx| outbox::enqueue(tx, task).await).await?;
    } else {
        let context = ctx.clone();
        let call_off =
            async move |tx: &mut Tx| waitlist::call_off(tx, &context, &task.show_id).await;
        ctx.db.write("call_off_waiting_list", call_off).await?;
    }
    Ok(())
}

async fn wind_up_order(tx: &mut Tx, ctx: &Context, show_id: String, order_id: &str) -> Result<()> {
    let (mut order, _) = LockedOrder::lock_to_sell(tx, ctx, order_id).await?;
    let Some(amount) = order.drop_show(&show_id, &tx.moment())? else { return Ok(()) };
    order.renew_holds(tx).await?;
    order.save(tx, &Actor::SYSTEM).await?;
    order.tell_buyer(tx, ctx, News::ShowCancelled { show_id, amount }).await
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub struct Cancellation {
    /// Orders not yet cancelled or refunded.
    orders_left: i64,
    /// Waiting for the provider, or for staff to hand the money over.
    refunds_pending: i64,
    refunds_succeeded: i64,
    refunds_failed: i64,
}

/// See how far the cancelling of a show has got
///
/// The refunds are those of its share of any order. Before it is cancelled, `orders_left` says how
/// many orders that would affect.
#[utoipa::path(get, path = "/v1/shows/{id}/cancellation", tag = "Shows", security(("bearer" = ["viewer"])),
    responses((status = 200, description = "Counts", body = Cancellation)))]
pub async fn get_cancellation(
    State(ctx): State<Ctx>,
    _: Viewer,
    VisibleShow(show): VisibleShow,
) -> Result<Reply> {
    let progress: Cancellation = (ctx.db.read().await?)
        .sql(concat!(
            "SELECT (SELECT count(*) FROM (",
            live_orders!(),
            ") AS waiting) AS orders_left,
               count(*) FILTER (WHERE refunds.status = 'pending') AS refunds_pending,
               count(*) FILTER (WHERE refunds.status = 'succeeded') AS refunds_succeeded,
               count(*) FILTER (WHERE refunds.status = 'failed') AS refunds_failed
             FROM refunds WHERE id IN (SELECT refund_id FROM allocations WHERE show_id = $1)"
        ))
        .bind(&show.id)
        .bind(ctx.db.clock.now())
        .one()
        .await?;
    Ok(Reply::ok(&progress))
}
