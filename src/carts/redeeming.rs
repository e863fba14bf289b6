//! What a cart uses up when it becomes an order: its access codes, its promo code and its passes.

use std::collections::BTreeMap;

use super::cart::Cart;
use crate::clock::Time;
use crate::db::{Json, Tx};
use crate::problem::{Code, Problem, Result};
use crate::seats::quota::{self, Share};

pub struct Ordered<'c> {
    pub cart: &'c Cart,
    pub order_id: &'c str,
    pub until: Time,
}

/// By a code or a show: which of the orders need it, and how many uses.
type Needs = BTreeMap<String, Vec<(usize, i64)>>;

/// Says for each order whether it has all that it needs. One that has not must be rolled back.
pub async fn redeem(tx: &mut Tx, orders: &[Ordered<'_>]) -> Result<Vec<Result<()>>> {
    let (mut access, mut promos, mut passes) = (Needs::new(), Needs::new(), Needs::new());
    for (index, Ordered { cart, .. }) in orders.iter().enumerate() {
        let need = |needs: &mut Needs, id, uses| needs.entry(id).or_default().push((index, uses));
        cart.access_code_ids().into_iter().for_each(|id| need(&mut access, id, 1));
        if let Some(promo) = cart.promo.as_ref().filter(|_| cart.promo_uses() > 0) {
            need(&mut promos, promo.id.clone(), cart.promo_uses());
        }
        // A pass is spent only if the order has places in its show.
        let queued_for = cart.show_ids().into_iter().filter(|id| cart.passes_for.contains(id));
        queued_for.for_each(|show_id| need(&mut passes, show_id, 1));
    }

    let (mut refusals, now) = (vec![None; orders.len()], tx.now);
    for (id, needs) in &access {
        let listed = tx.sql("SELECT id FROM access_codes WHERE id = $1").bind(id);
        let is_listed = listed.value::<String>().await?.is_some();
        for index in take_uses(tx, id, is_listed, needs, orders).await? {
            refusals[index].get_or_insert_with(|| access_used_up(orders[index].cart, id));
        }
    }
    for (id, needs) in &promos {
        let listed = tx
            .sql("SELECT id FROM promo_codes WHERE id = $1 AND (ends_at IS NULL OR ends_at > $2)");
        let is_listed = listed.bind(id).bind(now).value::<String>().await?.is_some();
        for index in take_uses(tx, id, is_listed, needs, orders).await? {
            refusals[index].get_or_insert_with(promo_used_up);
        }
    }
    for (show_id, needs) in &passes {
        // By our clock the cart is open, but a rival's may be ahead. The passes' rows decide.
        for index in spend_passes(tx, show_id, needs, orders).await? {
            refusals[index].get_or_insert_with(Cart::expired);
        }
    }
    Ok(refusals.into_iter().map(|refusal| refusal.map_or(Ok(()), Err)).collect())
}

/// Each order gets all its uses or none. Returns those that got none.
async fn take_uses(
    tx: &mut Tx,
    id: &str,
    is_listed: bool,
    needs: &[(usize, i64)],
    orders: &[Ordered<'_>],
) -> Result<Vec<usize>> {
    let share = |&(index, uses): &(usize, i64)| {
        let Ordered { order_id, until, .. } = orders[index];
        Share { holder: order_id, wanted: uses..=uses, until }
    };
    let given = match is_listed {
        true => quota::take_each(tx, id, &Vec::from_iter(needs.iter().map(share))).await?,
        false => vec![0; needs.len()],
    };
    Ok(needs.iter().zip(given).filter(|(_, given)| *given == 0).map(|(need, _)| need.0).collect())
}

/// Returns the orders whose pass is no longer their cart's.
async fn spend_passes(
    tx: &mut Tx,
    show_id: &str,
    needs: &[(usize, i64)],
    orders: &[Ordered<'_>],
) -> Result<Vec<usize>> {
    let its_orders = needs.iter().map(|&(index, _)| &orders[index]);
    let by_cart = BTreeMap::from_iter(its_orders.map(|it| (&it.cart.id, it.order_id)));
    // The `||` keeps the planner from starting at the show's passes, which may be thousands.
    let update = tx.sql(
        "UPDATE queue_passes SET order_id = $3 ->> cart_id
         WHERE show_id || '' = $1 AND cart_id = ANY($2) RETURNING cart_id",
    );
    let update = update.bind(show_id).bind_list(&Vec::from_iter(by_cart.keys()));
    let spent: Vec<String> = update.bind(Json(&by_cart)).column().await?;
    Ok(needs.iter().map(|need| need.0).filter(|&it| !spent.contains(&orders[it].cart.id)).collect())
}

fn access_used_up(cart: &Cart, id: &str) -> Problem {
    let item = cart.items.iter().find(|it| it.access_code_id.as_deref() == Some(id));
    let advice = "The access code has been used up or withdrawn. Hold its places again with another, or release them.";
    Code::AccessCodeUsedUp.because(advice).about_show(item.map_or("", |item| &item.show_id))
}

fn promo_used_up() -> Problem {
    Code::PromoCodeUsedUp.because(
        "The promo code no longer covers these tickets. Remove it from the cart, or enter it \
         again to use what is left.",
    )
}
