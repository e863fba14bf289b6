//! Steps that move a ticket or change its price.

use super::order::{OrderCopy, Ticket};
use super::steps::Outcome;
use super::theatre::{SEATS, TICKET_TYPES, Theatre};
use crate::support::*;

impl Theatre {
    fn any_ticket(&self) -> Option<(OrderCopy, Ticket)> {
        let order = self.any_order(|order| order.status == "paid")?;
        let ticket = self.one_of(&order.valid_tickets());
        Some((order, ticket))
    }

    /// `None` if the seat is taken.
    async fn exchange(&mut self, old: &OrderCopy, body: Value) -> Option<(OrderCopy, Ticket)> {
        let ticket_id = body["ticket_id"].clone();
        let answer = self.post(old, "exchanges", body).await;
        (answer["code"] != "seats_unavailable").then_some(())?;
        let new: OrderCopy = serde_json::from_value(answer.is(200).json).unwrap();
        let ticket = new.tickets.iter().find(|ticket| ticket_id == ticket.id).unwrap().clone();
        Some((new, ticket))
    }

    pub async fn move_ticket(&mut self) -> Option<Outcome> {
        let ((old, was), show) = (self.any_ticket()?, self.any_live_show());
        let body = json!({ "ticket_id": was.id, "show_id": show.id, "seat_id": self.up_to(SEATS) });
        let (new, ticket) = self.exchange(&old, body).await?;
        assert_eq!((&ticket.show_id, ticket.amount, ticket.fee), (&show.id, was.amount, was.fee));
        assert_eq!((new.net(), new.held()), (old.net(), old.held()), "{new:#?}");
        Some(match show.id == was.show_id {
            true => "a ticket changes seats",
            false => "a ticket moves to another show",
        })
    }

    pub async fn reprice(&mut self) -> Option<Outcome> {
        let ((old, was), show) = (self.any_ticket()?, self.any_live_show());
        let kind = self.one_of(&[0, 0, 0, 1, 1, 2]);
        let seat_id = (show.id != was.show_id).then(|| self.up_to(SEATS));
        let body = json!({
            "ticket_id": was.id, "show_id": show.id, "seat_id": seat_id,
            "reprice": true, "ticket_type": TICKET_TYPES[kind],
        });
        let (new, ticket) = self.exchange(&old, body).await?;

        assert_eq!(ticket.amount, show.prices[kind]);
        if was.amount > 0 {
            assert_eq!(ticket.fee, if ticket.amount > 0 { was.fee } else { 0 });
        }
        let rise = ticket.amount + ticket.fee - was.amount - was.fee;
        let change = rise.max(-old.sum(|line| line.show_id.is_some()));
        assert_eq!((new.total - old.total, new.net() - old.net()), (rise, change), "{new:#?}");
        assert_eq!(old.held() - new.held(), (-change - old.balance_due).max(0), "{new:#?}");
        Some(if rise > 0 { "a ticket becomes dearer" } else { "a ticket becomes no dearer" })
    }
}
