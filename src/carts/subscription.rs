//! A subscription is one seat of a package: an item for each date, which come and go together.

use super::cart::Cart;
use super::hold::nothing_held;
use super::item::Item;
use crate::auth::Caller;
use crate::db::{Conn, Tx};
use crate::packages::Package;
use crate::pricing::Cost;
use crate::problem::{Code, Problem, Result, Unavailable};
use crate::seats::Twins;
use crate::shows::{Price, Terms};

pub struct Season<'s> {
    pub package: &'s Package,
    /// In the package's order.
    pub dates: &'s [Terms],
    pub twins: &'s Twins,
}

impl Season<'_> {
    /// Shows come before seats in the lock order, and by id.
    pub async fn fix_currencies(&self, tx: &mut Tx) -> Result<()> {
        let mut dates = Vec::from_iter(self.dates);
        dates.sort_by_key(|terms| &terms.show_id);
        for terms in dates {
            terms.fix_currency(tx).await?;
        }
        Ok(())
    }

    /// Holds each seat on every date, at its price. After a refusal some may be held that the cart
    /// does not list, so the caller must roll back or release them.
    pub async fn hold(
        &self,
        tx: &mut Tx,
        cart: &mut Cart,
        seats: &[(i64, &Price)],
        caller: &Caller,
    ) -> Result<Result<(), Unavailable>> {
        let ids = Vec::from_iter(seats.iter().map(|(id, _)| *id));
        let taken = self.twins.take(tx, &ids, &cart.id, cart.expires_at, caller.is_seller());
        let taken = match taken.await? {
            Ok(taken) => taken,
            Err(obstacle) => return Ok(Err(obstacle)),
        };
        for (won, (_, price)) in taken.iter().zip(seats) {
            let dates = || self.dates.iter().zip(won);
            let shares = Package::shares(price, dates().map(|(terms, it)| (terms, &*it.category)));
            for ((terms, seat), amount) in dates().zip(shares) {
                cart.items.push(Item {
                    id: tx.random.id("item"),
                    show_id: terms.show_id.clone(),
                    ticket_type: price.ticket_type.clone(),
                    cost: Cost { amount, discount: 0, booking_fee: 0 },
                    package_id: Some(self.package.id.clone()),
                    package_seat: Some(won[0].label()),
                    access_code_id: cart.access_to(terms, Some(&self.package.id), caller, tx.now),
                    ..Item::seat(seat)
                });
            }
        }
        Ok(Ok(()))
    }

    pub fn refusal(&self, obstacle: Unavailable) -> Problem {
        let label = self.twins.get(obstacle.seat_id).map_or("The seat", |seat| &seat.label);
        let refusal = nothing_held(&format!("{label} is {}. Nothing was held.", obstacle.reason));
        let show_id = obstacle.show_id.clone().unwrap_or_default();
        refusal.about_show(&show_id).with_seats(vec![obstacle], Vec::new())
    }
}

impl Item {
    /// Whether it is `other`, or another date of the same subscription.
    pub(super) fn goes_with(&self, other: &Item) -> bool {
        let subscription = |it: &Item| it.package_id.clone().zip(it.package_seat.clone());
        self.id == other.id || subscription(self).is_some_and(|it| Some(it) == subscription(other))
    }
}

/// Gives the dates of one subscription their shares of another of its package's prices.
pub(super) async fn retype(
    conn: &mut Conn,
    package_id: &str,
    items: Vec<&mut Item>,
    ticket_type: &str,
    caller: &Caller,
) -> Result<()> {
    let package = Package::load(conn, package_id).await?;
    if !items.iter().map(|item| &item.show_id).eq(&package.show_ids) {
        let advice = "The package's dates have changed. Release this seat, and hold it again.";
        return Err(Code::WrongState.because(advice));
    }
    let price =
        package.price_list(caller.is_seller()).find(&items[0].category, Some(ticket_type))?;
    let dates = Terms::load_each(conn, &package.show_ids).await?;
    let shares = Package::shares(price, dates.iter().zip(items.iter().map(|it| &*it.category)));
    for (item, amount) in items.into_iter().zip(shares) {
        (item.ticket_type, item.cost) = (price.ticket_type.clone(), item.cost.at_price(amount));
    }
    Ok(())
}
