//! A cart becomes an order.

use std::sync::Arc;

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;

use super::tasks::News;
use super::view::OrderView;
use crate::auth::Actor;
use crate::books::Order;
use crate::carts::{Buyer, Cart, Ordered, OwnCart, places_of, redeem};
use crate::clock::Moment;
use crate::context::{Context, Ctx};
use crate::db::{BatchedWrite, Member, Tx};
use crate::http::idempotency::{Keys, Once, RequiredKey};
use crate::http::{IfMatch, Json, Reply};
use crate::language::checked_locale;
use crate::problem::Result;
use crate::seats::places::Handover;
use crate::shows::{Show, Terms, gate};
use crate::waitlist::EntryStatus;

#[derive(Clone, Deserialize, ToSchema)]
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
    let (once, show_id) = (key.guard(own.caller.id(), &body), own.show_id.clone());
    let request =
        Arc::new(CheckingOut { ctx: ctx.clone(), own, once, if_match, asked: body.parse() });
    Show::named_in(&ctx.db, ctx.db.write_together(&show_id, request).await).await
}

struct CheckingOut {
    ctx: Ctx,
    own: OwnCart,
    once: Once,
    if_match: IfMatch,
    asked: Result<Checkout>,
}

struct Placed<'b> {
    member: &'b Member<CheckingOut>,
    cart: Cart,
    order: Order,
    by: Actor,
}

impl AsRef<Once> for CheckingOut {
    fn as_ref(&self) -> &Once {
        &self.once
    }
}

impl BatchedWrite for CheckingOut {
    const NAME: &str = "check_out";
    type Answer = Reply;

    async fn write_all(tx: &mut Tx, batch: &[Member<Self>]) -> Result<()> {
        let keys = Keys::claim(tx, batch).await?;
        let carts = lock_carts(tx, batch).await?;
        // Only a locked cart can say which gates to enter.
        if let Some(show_ids) = carts.first().map(|(_, cart)| cart.show_ids()) {
            gate::enter(tx, &show_ids).await?;
            let shows = Terms::load_each(tx, &show_ids).await?;
            let mut placed = Vec::new();
            for (member, cart) in carts {
                let (order, by) =
                    (member.decide(&cart, &shows, &tx.moment()), member.own.caller.actor());
                placed.extend(member.or_refuse(order).map(|order| Placed {
                    member,
                    cart,
                    order,
                    by,
                }));
            }
            take_places(tx, &placed).await?;
            save(tx, &batch[0].ctx, placed, &shows).await?;
        }
        keys.settle(tx, |reply| Some(reply)).await
    }
}

/// Those that come back all have places in the same shows.
async fn lock_carts<'b>(
    tx: &mut Tx,
    batch: &'b [Member<CheckingOut>],
) -> Result<Vec<(&'b Member<CheckingOut>, Cart)>> {
    let members = Member::undecided(batch);
    let ids = Vec::from_iter(members.iter().map(|member| &*member.own.id));
    let mut rows = Cart::lock_each(tx, &ids).await?;
    let with_cart = |member: &'b Member<CheckingOut>| {
        let cart = member.or_not_found(rows.remove(&member.own.id), "cart")?;
        member.or_refuse(cart.ensure_unchanged(&member.if_match))?;
        // Or its neighbours would wait at the gates of shows that are nothing to them.
        if tx.is_shared && cart.show_ids() != [&*member.own.show_id] {
            member.send_alone();
            return None;
        }
        Some((member, cart))
    };
    Ok(members.into_iter().filter_map(with_cart).collect())
}

impl CheckingOut {
    fn decide(&self, cart: &Cart, shows: &[Terms], at: &Moment) -> Result<Order> {
        let asked = self.asked.clone()?;
        let given = asked.buyer.unwrap_or_default().checked()?;
        let mut order = Order::place(cart, shows, given, self.own.caller.is_seller(), at)?;
        order.locale = asked.locale.as_deref().map(checked_locale).transpose()?;
        order.terms_accepted_at = asked.terms_accepted.then_some(at.now);
        if asked.marketing_consent {
            order.give_consent(at.now)?;
        }
        Ok(order)
    }
}

async fn take_places(tx: &mut Tx, placed: &[Placed<'_>]) -> Result<()> {
    let (mut handovers, mut ordered) = (Vec::new(), Vec::new());
    for Placed { cart, order, .. } in placed {
        cart.end_offer(tx, EntryStatus::Taken).await?;
        let (places, until) = (places_of(&cart.items), order.deadline());
        handovers.push(Handover { places, from: &cart.id, to: &order.id, until });
        ordered.push(Ordered { cart, order_id: &order.id, until });
    }
    // By our clock the carts are open, but a rival's may be ahead. The seats' rows decide.
    if !Handover::make_all(tx, &handovers).await? {
        return Err(Cart::expired());
    }
    for (it, outcome) in placed.iter().zip(redeem(tx, &ordered).await?) {
        it.member.or_undo(outcome);
    }
    Ok(())
}

async fn save(
    tx: &mut Tx,
    ctx: &Context,
    mut placed: Vec<Placed<'_>>,
    shows: &[Terms],
) -> Result<()> {
    let limited = Vec::from_iter(placed.iter().filter(|it| !it.member.own.caller.is_seller()));
    Order::lock_buyers(tx, &Vec::from_iter(limited.iter().map(|it| &it.order)), shows).await?;
    Order::insert_all(tx, &Vec::from_iter(placed.iter().map(|it| (&it.order, &it.by)))).await?;
    // After the insert, so that two orders of one buyer in this batch count each other.
    for Placed { member, order, .. } in limited {
        member.or_undo(order.ensure_within_buyer_limit(tx, shows).await);
    }
    for Placed { cart, order, .. } in &mut placed {
        (cart.buyer, cart.order_id) = (order.buyer.clone(), Some(order.id.clone()));
    }
    Cart::save_all(tx, placed.iter_mut().map(|it| &mut it.cart).collect()).await?;
    let free = placed.iter().filter(|it| it.order.has_been_paid());
    Order::tell_each(tx, ctx, free.map(|it| (&it.order, News::Tickets)).collect()).await?;
    for Placed { member, order, .. } in placed {
        member.answer(Reply::tagged(&order.view()).created_at(format!("/v1/orders/{}", order.id)));
    }
    Ok(())
}
