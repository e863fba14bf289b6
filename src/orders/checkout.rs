//! A cart becomes an order.

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;

use super::order::Order;
use super::tasks::News;
use crate::carts::{Buyer, Cart, OwnCart, places_of};
use crate::context::{Context, Ctx};
use crate::db::Tx;
use crate::http::idempotency::RequiredKey;
use crate::http::{IfMatch, Json, Reply};
use crate::problem::Checks;
use crate::problem::Result;
use crate::shows::gate;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Checkout {
    /// Adds to the cart's. Buyers must give an email address; staff need not.
    buyer: Option<Buyer>,
}

/// Check out
///
/// `If-Match` is the cart's tag, so that a buyer orders what they last saw.
#[utoipa::path(post, path = "/v1/carts/{id}/checkout", tag = "Orders", security(("bearer" = ["cart"])),
    params(RequiredKey), request_body = Checkout,
    responses(
        (status = 201, description = "The order", body = Order,
            headers(("Location" = String, description = "The order's path"))),
        (status = 409, description = "`cart_expired`, `cart_checked_out`, `not_on_sale` or `promo_code_used_up`"),
        (status = 412)))]
pub async fn check_out(
    State(ctx): State<Ctx>,
    own: OwnCart,
    key: RequiredKey,
    if_match: IfMatch,
    body: Json,
) -> Result<Reply> {
    let (once, db) = (key.guard(own.caller.id(), &body), ctx.db.clone());
    db.write("check_out", async move |tx| {
        if let Some(first) = once.claim(tx).await? {
            return Ok(first);
        }
        let order = place_order(tx, &ctx, &own, &if_match, &body).await?;
        once.answer(tx, Reply::tagged(&order).created_at(format!("/v1/orders/{}", order.id))).await
    })
    .await
}

async fn place_order(
    tx: &mut Tx,
    ctx: &Context,
    own: &OwnCart,
    if_match: &IfMatch,
    body: &Json,
) -> Result<Order> {
    gate::enter(tx, &own.show_id).await?;
    let (mut cart, terms) = Cart::lock_unchanged(tx, &own.id, if_match).await?;
    let given = body.parse::<Checkout>()?.buyer.unwrap_or_default().checked()?;
    cart.buyer =
        Buyer { name: given.name.or(cart.buyer.name), email: given.email.or(cart.buyer.email) };
    let mut checks = Checks::default();
    checks.require(!cart.items.is_empty(), "", "The cart is empty. Hold a seat first.");
    let reachable = cart.buyer.email.is_some() || own.caller.is_seller();
    checks.require(reachable, "/buyer/email", "is required, to send the tickets to");
    checks.finish()?;
    terms.ensure_goes_ahead()?;

    let mut order = Order::from_cart(&cart, &terms, tx.now);
    // By our clock the cart is open, but a rival's may be ahead. The seats' rows decide.
    if !places_of(&cart.items).hand_over(tx, &cart.id, &order.id, order.expires_at).await? {
        return Err(Cart::expired());
    }
    if let Some(offer) = cart.promo.as_ref().filter(|_| order.promo_uses > 0) {
        offer.redeem(tx, &order.id, order.promo_uses, order.expires_at).await?;
    }
    order.insert(tx).await?;
    cart.order_id = Some(order.id.clone());
    cart.save(tx).await?;

    if order.total == 0 && order.fulfil(tx).await? {
        order.save(tx).await?;
        order.load_parts(tx).await?;
        order.tell_buyer(tx, ctx, News::Tickets).await?;
    }
    Ok(order)
}
