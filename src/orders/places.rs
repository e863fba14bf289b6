//! What an order's changes of state do to its seats, standing places and uses of codes.

use crate::books::{Order, OrderStatus, Payment, Sale, Ticket};
use crate::clock::Time;
use crate::db::Tx;
use crate::problem::Result;
use crate::seats::places::{Handover, Places};
use crate::shows::Terms;

/// A buyer who is still at the provider when the deadline comes has this long to be heard from.
const GRACE_SECONDS: i64 = 300;

pub fn places_of<'t>(tickets: impl IntoIterator<Item = &'t Ticket>) -> Places {
    let mut places = Places::default();
    for ticket in tickets {
        places.add(&ticket.show_id, ticket.seat_id, ticket.area_id);
    }
    places
}

/// What unpaid orders hold: their tickets' places and their uses of codes.
pub(super) fn held_by(orders: &[&Order]) -> Places {
    let mut places = places_of(orders.iter().flat_map(|order| order.awaited_tickets()));
    for order in orders {
        order.access_code_ids.iter().for_each(|id| places.add_quota(id.clone(), 1));
        order.promo_id.iter().for_each(|id| places.add_quota(id.clone(), order.promo_uses));
    }
    places
}

impl Order {
    pub fn holds_end(&self) -> Time {
        match self.open_payment() {
            Some(_) if !self.has_been_paid() => self.expires_at.plus_seconds(GRACE_SECONDS),
            _ => self.deadline(),
        }
    }

    /// Makes an unpaid order's holds end when they should, after its deadline, its open payment or
    /// its status has changed. False if a rival has some of them.
    pub async fn renew_holds(&self, tx: &mut Tx) -> Result<bool> {
        match (self.status, self.open_payment()) {
            (OrderStatus::Paid | OrderStatus::Refunded, _) => Ok(true),
            (OrderStatus::Cancelled, _) | (OrderStatus::Expired, None) => {
                held_by(&[self]).release(tx, &self.id).await.map(|()| false)
            }
            _ => held_by(&[self]).hand_over(tx, &self.id, &self.id, self.holds_end()).await,
        }
    }

    /// What makes an unpaid order's holds last `until`.
    pub fn keeping_holds(&self, until: Time) -> Handover<'_> {
        Handover { places: held_by(&[self]), from: &self.id, to: &self.id, until }
    }

    /// If `payment` completes the sale, turns the holds into sales. Holds that have lapsed are taken
    /// again if they are all still free; if not, the rest are freed.
    pub async fn sell_for(
        &self,
        tx: &mut Tx,
        payment: Option<&Payment>,
        shows: &[Terms],
    ) -> Result<Sale> {
        let sale = self.sale_by(payment, shows, tx.now);
        if sale != Sale::Completes {
            return Ok(sale);
        }
        let places = held_by(&[self]);
        // A lapsed hold still names us on a seat that has been blocked since.
        let kept = tx.now < self.holds_end()
            && places.hand_over(tx, &self.id, &self.id, Time::FOREVER).await?;
        let sold = kept || places.retake(tx, &self.id, Time::FOREVER).await?;
        Ok(if sold { Sale::Completes } else { Sale::PlacesLost })
    }
}
