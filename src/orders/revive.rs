//! Bringing an expired order back, for money that came late.

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;

use super::access::OwnOrder;
use super::deadlines::check_deadline;
use super::places::places_of;
use super::store::LockedOrder;
use super::tasks::News;
use super::view::OrderView;
use crate::auth::Seller;
use crate::books::{Order, OrderStatus, TicketStatus};
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::idempotency::OptionalKey;
use crate::http::{Json, OptionalIfMatch, Reply};
use crate::problem::{Code, Result};
use crate::seats::places::Places;
use crate::shows::Terms;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Revive {
    /// The new deadline. By default, the show's `payment_seconds` from now.
    expires_at: Option<Time>,
}

/// Make an expired order pending again, if all its places are still free
///
/// It keeps its prices. A deposit that has not been handed back counts again, and its refund is `failed`.
#[utoipa::path(post, path = "/v1/orders/{id}/revive", tag = "Orders", security(("bearer" = ["seller"])),
    params(OptionalKey, OptionalIfMatch), request_body = Revive,
    responses(
        (status = 200, description = "The order", body = OrderView),
        (status = 409, description = "`seats_unavailable`, `promo_code_used_up`, `access_code_used_up`, `not_on_sale`, or `wrong_state` for an order that has not expired")))]
pub async fn revive_order(
    State(ctx): State<Ctx>,
    _: Seller,
    own: OwnOrder,
    key: OptionalKey,
    if_match: OptionalIfMatch,
    body: Json,
) -> Result<Reply> {
    let (once, db) = (key.guard(own.caller.id(), &body), ctx.db.clone());
    db.write("revive_order", async move |tx| {
        if let Some(first) = once.claim(tx).await? {
            return Ok(first);
        }
        let (mut order, mut shows) = LockedOrder::lock_at_gates(tx, &own.id).await?;
        if_match.check(&order.view())?;
        let Revive { expires_at } = body.parse()?;
        expires_at.map_or(Ok(()), |deadline| check_deadline(deadline, tx.now))?;
        if order.status != OrderStatus::Expired {
            return Err(Code::WrongState.because("Only an expired order can be revived."));
        }
        order.go_on_without_cancelled(tx, &ctx, &mut shows).await?;
        shows.iter().try_for_each(Terms::ensure_goes_ahead)?;
        let seconds = shows.iter().map(|show| show.payment_seconds).min().unwrap_or_default();
        order.revive(expires_at.unwrap_or(tx.now.plus_seconds(seconds)));
        order.on_collection = expires_at.is_some();
        // Late money whose refund failed is still here.
        if order.balance_due() == 0 {
            order.issue_tickets(tx.now);
            order.return_surplus(&tx.moment());
            order.tell_buyer(tx, &ctx, News::Tickets).await?;
        }
        retake(tx, &order).await?;
        order.save(tx, &own.caller.actor()).await?;
        once.answer(tx, Reply::tagged(&order.view())).await
    })
    .await
}

async fn retake(tx: &mut Tx, order: &Order) -> Result<()> {
    if !places_of(order.tickets.iter().filter(|it| it.status != TicketStatus::Void))
        .retake(tx, &order.id, order.holds_end())
        .await?
    {
        let advice =
            "Some of this order's places have been taken or blocked. Sell others in a new order.";
        return Err(Code::SeatsUnavailable.because(advice).with_seats(Vec::new(), Vec::new()));
    }
    let mut uses = Places::default();
    order.access_code_ids.iter().for_each(|id| uses.add_quota(id.clone(), 1));
    if !uses.retake(tx, &order.id, order.holds_end()).await? {
        let advice =
            "This order's access code has been used since. Sell its places in a new order.";
        return Err(Code::AccessCodeUsedUp.because(advice));
    }
    let mut uses = Places::default();
    order.promo_id.iter().for_each(|id| uses.add_quota(id.clone(), order.promo_uses));
    let advice = "This order's promo code has been used up since. Sell its places in a new order.";
    let is_covered = uses.retake(tx, &order.id, order.holds_end()).await?;
    is_covered.then_some(()).ok_or_else(|| Code::PromoCodeUsedUp.because(advice))
}
