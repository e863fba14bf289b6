//! A cart becomes an order.

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;

use super::tasks::News;
use super::view::OrderView;
use crate::books::Order;
use crate::carts::{Buyer, Cart, OwnCart, places_of};
use crate::context::{Context, Ctx};
use crate::db::Tx;
use crate::http::idempotency::RequiredKey;
use crate::http::{IfMatch, Json, Reply};
use crate::language::checked_locale;
use crate::problem::Result;
use crate::shows::{Show, Terms, gate};
use crate::waitlist::EntryStatus;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Checkout {
    /// Adds to the cart's. Buyers must give an email address; staff need not.
    buyer: Option<Buyer>,
    /// The language of the order's mail. Without one, or if we do not speak it, the venue's.
    #[schema(max_length = 35, example = "de-AT")]
    locale: Option<String>,
    /// The buyer has accepted the venue's terms. This only records it.
    #[serde(default)]
    terms_accepted: bool,
    /// The buyer has asked for the venue's news, at their email address.
    #[serde(default)]
    marketing_consent: bool,
}

/// Check out
///
/// `If-Match` is the cart's tag, so that a buyer orders what they last saw. If one of its shows has been
/// cancelled, `not_on_sale` names it in `show_id`: release its items, and the rest can go on.
#[utoipa::path(post, path = "/v1/carts/{id}/checkout", tag = "Orders", security(("bearer" = ["cart"])),
    params(RequiredKey), request_body = Checkout,
    responses(
        (status = 201, description = "The order", body = OrderView,
            headers(("Location" = String, description = "The order's path"))),
        (status = 409, description = "`cart_expired`, `cart_checked_out`, `not_on_sale`, `buyer_limit`, `promo_code_used_up` or `access_code_used_up`"),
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
        let order = match place_order(tx, &ctx, &own, &if_match, &body).await {
            Ok(order) => order,
            Err(refusal) => return Err(Show::name_in(tx, refusal).await),
        };
        let reply = Reply::tagged(&order.view()).created_at(format!("/v1/orders/{}", order.id));
        once.answer(tx, reply).await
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
    // Only the locked cart can say which gates to enter.
    let mut cart = Cart::lock_unchanged(tx, &own.id, if_match).await?;
    let show_ids = cart.show_ids();
    gate::enter(tx, &show_ids).await?;
    let asked: Checkout = body.parse()?;
    let given = asked.buyer.unwrap_or_default().checked()?;
    let shows = Terms::load_each(tx, &show_ids).await?;
    let mut order = Order::place(&cart, &shows, given, own.caller.is_seller(), &tx.moment())?;
    order.locale = asked.locale.as_deref().map(checked_locale).transpose()?;
    order.terms_accepted_at = asked.terms_accepted.then_some(tx.now);
    if asked.marketing_consent {
        order.give_consent(tx.now)?;
    }

    cart.end_offer(tx, EntryStatus::Taken).await?;
    // By our clock the cart is open, but a rival's may be ahead. The seats' rows decide.
    if !places_of(&cart.items).hand_over(tx, &cart.id, &order.id, order.deadline()).await? {
        return Err(Cart::expired());
    }
    cart.redeem_access(tx, &order.id, order.deadline()).await?;
    cart.redeem_promo(tx, &order.id, order.deadline()).await?;
    cart.spend_passes(tx, &order.id).await?;
    if !own.caller.is_seller() {
        order.ensure_within_buyer_limit(tx, &shows).await?;
    }
    order.insert(tx, &own.caller.actor()).await?;
    (cart.buyer, cart.order_id) = (order.buyer.clone(), Some(order.id.clone()));
    cart.save(tx).await?;
    if order.has_been_paid() {
        order.tell_buyer(tx, ctx, News::Tickets).await?;
    }
    Ok(order)
}
