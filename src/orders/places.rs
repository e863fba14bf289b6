//! What an order's changes of state do to its seats, standing places and promo uses.

use super::order::{Order, OrderStatus};
use super::ticket::{Ticket, TicketStatus};
use crate::clock::Time;
use crate::db::Tx;
use crate::problem::Result;
use crate::seats::holds::Places;

/// A buyer who is still at the provider when the deadline comes has this long to be heard from.
const GRACE_SECONDS: i64 = 300;

pub(super) fn places_of<'t>(tickets: impl IntoIterator<Item = &'t Ticket>) -> Places {
    let mut places = Places::default();
    for ticket in tickets {
        places.add(&ticket.show_id, ticket.seat_id, ticket.area_id);
    }
    places
}

/// What unpaid orders hold: their tickets' places and their promo uses.
pub(super) fn held_by(orders: &[Order]) -> Places {
    let mut places = places_of(orders.iter().flat_map(|order| &order.tickets));
    for order in orders {
        if let Some(promo_id) = &order.promo_id {
            places.add_quota(promo_id.clone(), order.promo_uses);
        }
    }
    places
}

impl Order {
    fn places(&self) -> Places {
        held_by(std::slice::from_ref(self))
    }

    fn holds_end(&self) -> Time {
        self.expires_at.plus_seconds(self.open_payment().map_or(0, |_| GRACE_SECONDS))
    }

    /// Makes an unpaid order's holds end when they should, after its deadline, its open payment or
    /// its status has changed. False if a rival has some of them.
    pub(super) async fn renew_holds(&self, tx: &mut Tx) -> Result<bool> {
        match (self.status, self.open_payment()) {
            (OrderStatus::Paid | OrderStatus::Refunded, _) => Ok(true),
            (OrderStatus::Cancelled, _) | (OrderStatus::Expired, None) => {
                self.places().release(tx, &self.id).await.map(|()| false)
            }
            _ => self.places().hand_over(tx, &self.id, &self.id, self.holds_end()).await,
        }
    }

    /// Turns the holds into sales and the tickets valid. Holds that have lapsed are taken again if
    /// they are all still free. If not, it frees the rest and returns false.
    pub(super) async fn fulfil(&mut self, tx: &mut Tx) -> Result<bool> {
        let places = self.places();
        // A lapsed hold still names us on a seat that has been blocked since.
        let kept = tx.now < self.holds_end()
            && places.hand_over(tx, &self.id, &self.id, Time::FOREVER).await?;
        if !kept && !places.retake(tx, &self.id, Time::FOREVER).await? {
            return Ok(false);
        }
        tx.sql("UPDATE tickets SET status = 'valid' WHERE order_id = $1")
            .bind(&self.id)
            .run()
            .await?;
        self.tickets.iter_mut().for_each(|ticket| ticket.status = TicketStatus::Valid);
        (self.status, self.paid_at) = (OrderStatus::Paid, Some(tx.now));
        Ok(true)
    }

    /// Drops an unpaid order. Money that still arrives for it is refunded.
    pub async fn cancel(&mut self, tx: &mut Tx) -> Result<()> {
        self.status = OrderStatus::Cancelled;
        self.renew_holds(tx).await?;
        self.close_open_payment(tx).await
    }

    /// Frees the tickets' places. Promo uses stay used.
    pub(super) async fn void(&mut self, tx: &mut Tx, ticket_ids: &[String]) -> Result<()> {
        let voided = |ticket: &Ticket| ticket_ids.contains(&ticket.id);
        places_of(self.valid_tickets().filter(|ticket| voided(ticket)))
            .release(tx, &self.id)
            .await?;
        tx.sql("UPDATE tickets SET status = 'void' WHERE order_id = $1 AND id = ANY($2)")
            .bind(&self.id)
            .bind_list(ticket_ids)
            .run()
            .await?;
        for ticket in self.tickets.iter_mut().filter(|ticket| voided(ticket)) {
            ticket.status = TicketStatus::Void;
        }
        if self.status == OrderStatus::Paid && self.valid_tickets().next().is_none() {
            self.status = OrderStatus::Refunded;
        }
        Ok(())
    }
}
