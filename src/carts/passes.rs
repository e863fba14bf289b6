//! What a pass from the waiting room is used for: one open cart at a time, and one order.

use std::collections::BTreeSet;

use axum::extract::State;
use futures_util::future::BoxFuture;
use serde::Deserialize;
use utoipa::ToSchema;

use super::cart::CartStatus;
use super::{Cart, CartView, OwnCart};
use crate::context::Ctx;
use crate::db::{Conn, Tx};
use crate::http::{Json, Reply};
use crate::problem::{Code, Problem, Result};
use crate::queue::Pass;

/// Whether an order is paid or may still be. Orders are above carts, so it is passed in.
#[derive(Clone, Copy)]
pub struct IsLive(pub for<'a> fn(&'a mut Conn, &'a str) -> BoxFuture<'a, Result<bool>>);

pub(super) enum Use {
    Claimed,
    OpenCart(Box<Cart>),
    Order,
}

pub(super) fn spent(pass: &Pass) -> Problem {
    let advice = "This pass has an order already. Enter the waiting room again for another.";
    Code::QueueTurnOver.because(advice).about_show(&pass.show_id)
}

/// Gives each pass that has never been used to its cart, and returns the ids of those carts.
pub(super) async fn claim_unused(tx: &mut Tx, uses: &[(&Pass, &str)]) -> Result<Vec<String>> {
    let insert = "INSERT INTO queue_passes (show_id, number, cart_id) VALUES {rows}
         ON CONFLICT DO NOTHING RETURNING cart_id";
    let rows =
        tx.rows(insert, uses).column(|(pass, _)| &pass.show_id).column(|(pass, _)| pass.number);
    let claimed: Vec<(String,)> = rows.column(|(_, cart_id)| *cart_id).all().await?;
    Ok(claimed.into_iter().map(|(cart_id,)| cart_id).collect())
}

/// Gives `pass` to a cart, unless it is in use.
pub(super) async fn claim(tx: &mut Tx, pass: &Pass, cart_id: &str, is_live: IsLive) -> Result<Use> {
    // The update changes nothing. It locks the row, so that rivals decide one after another.
    let last_use = tx.sql(
        "INSERT INTO queue_passes (show_id, number, cart_id) VALUES ($1, $2, $3)
         ON CONFLICT (show_id, number) DO UPDATE SET cart_id = queue_passes.cart_id
         RETURNING cart_id, order_id",
    );
    let (last_cart_id, order_id): (String, Option<String>) =
        last_use.bind(&pass.show_id).bind(pass.number).bind(cart_id).one().await?;
    if last_cart_id == cart_id {
        return Ok(Use::Claimed);
    }
    if let Some(order_id) = order_id
        && is_live.0(tx, &order_id).await?
    {
        return Ok(Use::Order);
    }
    if let Some(open) =
        Cart::find(tx, &last_cart_id).await?.filter(|it| it.status == CartStatus::Open)
    {
        return Ok(Use::OpenCart(Box::new(open)));
    }
    let update = tx.sql(
        "UPDATE queue_passes SET cart_id = $3, order_id = NULL WHERE show_id = $1 AND number = $2",
    );
    update.bind(&pass.show_id).bind(pass.number).bind(cart_id).run().await.map(|_| Use::Claimed)
}

impl Cart {
    /// Whether the request's pass is new to it. One that it has already still counts after its turn.
    pub(super) fn take_pass(&mut self, own: &OwnCart) -> Result<bool> {
        let Some((_, turn)) =
            own.pass.as_ref().filter(|(show_id, _)| !self.passes_for.contains(show_id))
        else {
            return Ok(false);
        };
        Ok(turn.clone()?.map(|pass| self.passes_for.push(pass.show_id)).is_some())
    }

    /// A step of its own, as passes come after seats in the lock order.
    pub(super) async fn claim_pass(&self, tx: &mut Tx, own: &OwnCart) -> Result<()> {
        let Some(pass) = own.pass_in_turn() else { return Ok(()) };
        match claim(tx, pass, &self.id, own.is_live).await? {
            Use::Claimed => Ok(()),
            Use::Order => Err(spent(pass)),
            Use::OpenCart(_) => {
                let advice = "This pass has another open cart. Use that one, or give it up.";
                Err(Code::WrongState.because(advice).about_show(&pass.show_id))
            }
        }
    }

    /// Returns the shows whose pass was still this cart's.
    pub(super) async fn move_passes(&self, tx: &mut Tx, cart_id: &str) -> Result<Vec<String>> {
        let mut moved = Vec::new();
        for show_id in BTreeSet::from_iter(&self.passes_for) {
            let update = tx.sql(
                "UPDATE queue_passes SET cart_id = $3, order_id = NULL WHERE show_id = $1 AND cart_id = $2",
            );
            if update.bind(show_id).bind(&self.id).bind(cart_id).run().await? > 0 {
                moved.push(show_id.clone());
            }
        }
        Ok(moved)
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PresentPass {
    #[expect(dead_code, reason = "`OwnCart::with_pass` reads it")]
    queue_pass: String,
}

/// Give a cart the pass of another show's waiting room
///
/// A hold can bring one `queue_pass` itself, but a package needs one for each of its dates that has a room. It is safe
/// to retry, and does nothing for staff, who need none.
#[utoipa::path(post, path = "/v1/carts/{id}/queue-passes", tag = "On-sale",
    security(("bearer" = ["cart"])), request_body = PresentPass,
    responses(
        (status = 200, description = "The cart", body = CartView),
        (status = 403, description = "`queue_pass_required`: it is not a pass; or `forbidden`"),
        (status = 409, description = "`queue_turn_not_reached`, `queue_turn_over`, `not_on_sale`, `cart_expired`, `cart_checked_out`, or `wrong_state`: the pass has another open cart")))]
pub async fn present_queue_pass(State(ctx): State<Ctx>, own: OwnCart, body: Json) -> Result<Reply> {
    let (PresentPass { .. }, own) = (body.parse()?, own.with_pass(&ctx, &body, None).await?);
    ctx.db
        .write("present_queue_pass", async move |tx| {
            let mut cart = Cart::lock(tx, &own.id).await?;
            cart.ensure_open()?;
            if cart.take_pass(&own)? {
                cart.claim_pass(tx, &own).await?;
                cart.save(tx).await?;
            }
            Ok(Reply::tagged(&cart.view()))
        })
        .await
}
