//! A buyer changes their mind after checkout: the order becomes a cart again.

use axum::extract::State;

use super::open::in_progress;
use super::settle::settle;
use crate::books::{Order, Payment};
use crate::carts::{Cart, CartView};
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::Reply;
use crate::orders::{OwnOrder, places_of};
use crate::problem::{Code, Result};

/// Turn an unpaid order back into a cart
///
/// The order is cancelled. A new cart gets its places, prices, buyer, donation, promo code and metadata, and
/// keeps its deadline, also through the next checkout. An open payment is closed first. A repeat gives
/// the same cart, until that is checked out.
#[utoipa::path(post, path = "/v1/orders/{id}/reopen", tag = "Orders", security(("bearer" = ["order"])),
    responses(
        (status = 200, description = "The cart, with its token", body = CartView),
        (status = 409, description = "`order_already_paid`, `order_expired`, `order_cancelled`, `payment_in_progress`, or `wrong_state` for an order that is `on_collection` or part paid")))]
pub async fn reopen_order(State(ctx): State<Ctx>, own: OwnOrder) -> Result<Reply> {
    let order = own.read(&ctx.db).await?;
    if let Some(open) = payable(&order).filter(|_| order.ensure_pending().is_ok()) {
        settle(&ctx, ctx.provider()?, open, true).await.map_err(|_| in_progress())?;
    }
    let cart = ctx.db.write("reopen_order", async move |tx| reopen(tx, &own).await).await?;
    Ok(Reply::tagged(&cart.view_with_token(&ctx.tokens)))
}

async fn reopen(tx: &mut Tx, own: &OwnOrder) -> Result<Cart> {
    let mut order = own.lock(tx).await?;
    if let Some(cart_id) = &order.reopened_as {
        let cart = Cart::load(tx, cart_id).await?;
        // Once it is checked out, its token would open another order.
        if cart.order_id.is_none() {
            return Ok(cart);
        }
    }
    order.ensure_pending()?;
    // Or the buyer could pay both this order and the next.
    if payable(&order).is_some() {
        return Err(in_progress());
    }
    // Or a reservation for next month would be a cart that holds any seats until then.
    if order.on_collection || order.is_part_paid() {
        return Err(
            Code::WrongState.because("The box office keeps this order. Ask it for changes.")
        );
    }
    let cart_id = tx.random.id("cart");
    // The places pass from holder to holder, and are never free in between.
    if !places_of(order.awaited_tickets())
        .hand_over(tx, &order.id, &cart_id, order.expires_at)
        .await?
    {
        return Err(Order::expired());
    }
    order.reopened_as = Some(cart_id.clone());
    order.cancel(&tx.moment());
    order.renew_holds(tx).await?;
    order.save(tx, &own.caller.actor()).await?;
    let mut checked_out = Cart::load(tx, &order.cart_id).await?;
    let shows = order.awaited_show_ids();
    checked_out.items.retain(|item| shows.contains(&*item.show_id));
    let checked_out = Cart { metadata: order.metadata.clone(), ..checked_out };
    checked_out.reopen(tx, &cart_id, order.buyer.clone(), order.expires_at).await
}

/// The open payment, if the buyer has been told where to make it.
fn payable(order: &Order) -> Option<&Payment> {
    order.open_payment().filter(|payment| payment.session_id.is_some())
}
