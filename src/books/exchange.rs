//! Deciding what moving a ticket, or changing its price, does to the money.

use super::line::{Cause, Line, LineKind};
use super::order::Order;
use super::refunding::Payout;
use crate::clock::Moment;
use crate::problem::{Problem, Result};

pub struct NewPlace {
    pub show_id: String,
    pub seat_id: i64,
    pub label: String,
    pub category: String,
    pub accessible: bool,
}

pub struct NewPrice {
    pub ticket_type: String,
    pub amount: i64,
    pub tax_basis_points: i64,
}

impl Order {
    /// Returns how much is refunded. A dearer ticket leaves a `balance_due` instead.
    pub fn exchange(
        &mut self,
        ticket_id: &str,
        place: Option<NewPlace>,
        price: Option<NewPrice>,
        taken_by: &str,
        at: &Moment,
    ) -> Result<i64> {
        let (old, owed) = (self.valid_ticket(ticket_id, "/ticket_id")?.clone(), self.amount_owed());
        let mut ticket = old.clone();
        if let Some(NewPlace { show_id, seat_id, label, category, accessible }) = place {
            (ticket.show_id, ticket.seat_id, ticket.area_id) = (show_id, Some(seat_id), None);
            (ticket.label, ticket.category, ticket.accessible) = (label, category, accessible);
        }
        if let Some(price) = &price {
            ticket.ticket_type.clone_from(&price.ticket_type);
            ticket.cost = ticket.cost.at_price(price.amount);
        }

        if (&ticket.show_id, ticket.cost.amount) != (&old.show_id, old.cost.amount) {
            let rate_of = |kind| {
                let is_it =
                    |line: &&Line| line.kind == kind && line.ticket_id.as_ref() == Some(&old.id);
                self.standing_charges().find(is_it).map(|line| line.tax_basis_points)
            };
            let (cause, rate) = match price {
                Some(price) => (Cause::Reprice, Some(price.tax_basis_points)),
                None => (Cause::Move, rate_of(LineKind::Ticket)),
            };
            let rate = rate.ok_or_else(|| Problem::internal("a valid ticket has no line"))?;
            // The fee keeps its tax, and needs no new lines unless it moves, starts or ends.
            let fee_rate = rate_of(LineKind::Fee).unwrap_or(rate);
            let fee_stays = (&ticket.show_id, ticket.cost.fee()) == (&old.show_id, old.cost.fee());
            let changes = |line: &Line| line.kind == LineKind::Ticket || !fee_stays;
            self.reverse(
                |line| line.ticket_id.as_ref() == Some(&old.id) && changes(line),
                cause,
                at.now,
            );
            let fee = ticket.charges(fee_rate, cause, at.now).skip(1).filter(changes);
            self.lines.extend(ticket.charges(rate, cause, at.now).take(1).chain(fee));
            self.even_out(cause, at.now);
        }
        if let Some(stored) = self.tickets.iter_mut().find(|stored| stored.id == old.id) {
            *stored = ticket;
        }

        let difference = (self.amount_owed() - owed).max(0);
        if difference > 0 {
            let taken_by = Some(taken_by.to_owned());
            let payout = Payout { taken_by, ..Payout::because("The difference in price") };
            self.pay_out(difference, Vec::new(), payout, at);
        }
        Ok(difference)
    }
}
