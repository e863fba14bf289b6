//! Fills a house with free tickets, so that the programme has a date that is full.

use crate::auth::{Actor, Caller};
use crate::books::Order;
use crate::carts::{Buyer, Cart, Holding, places_of};
use crate::db::Tx;
use crate::problem::Result;
use crate::seats::plan;
use crate::shows::Terms;

pub async fn invite(tx: &mut Tx, show_id: &str, name: &str, seats_left: i64) -> Result<()> {
    let terms = Terms::load(tx, show_id).await?;
    terms.fix_currency(tx).await?;
    let cart = Cart::new(tx.random.id("cart"), &terms, tx.now);
    let mut holding = Holding::new((cart, terms), &Caller::Anyone, None);
    let seats = Vec::from_iter(1..=plan::seat_count(tx, show_id).await? - seats_left);
    let won = holding.claim(false).take(tx, &seats).await?;
    holding.add_seats(&won, &tx.moment())?;
    let Holding { mut cart, terms, .. } = holding;
    cart.items.iter_mut().for_each(|it| it.cost = it.cost.at_price(0));
    let buyer = Buyer { name: Some(name.to_owned()), ..Buyer::default() };
    let order = Order::place(&cart, &[terms], buyer, true, &tx.moment())?;
    places_of(&cart.items).hand_over(tx, &cart.id, &order.id, order.deadline()).await?;
    order.insert(tx, &Actor::SYSTEM).await
}
