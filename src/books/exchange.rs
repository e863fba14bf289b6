//! Deciding what moving a ticket, or changing its price, does to the money.

use super::line::{Cause, Line, LineKind};
use super::order::Order;
use super::refunding::Payout;
use super::ticket::Ticket;
use crate::clock::{Moment, Time};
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
            self.recharge(&old, &ticket, price.map(|price| price.tax_basis_points), at.now)?;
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

    /// Reverses what `old` was charged, and charges for `new`. Only a new price has a new rate of tax.
    fn recharge(
        &mut self,
        old: &Ticket,
        new: &Ticket,
        new_rate: Option<i64>,
        now: Time,
    ) -> Result<()> {
        let is_its = |line: &Line| line.ticket_id.as_ref() == Some(&old.id);
        let old_rate = |kind| {
            let charge = self.standing_charges().find(|line| line.kind == kind && is_its(line));
            charge.map(|line| line.tax_basis_points)
        };
        let cause = if new_rate.is_some() { Cause::Reprice } else { Cause::Move };
        let rate = new_rate.or(old_rate(LineKind::Ticket));
        let rate = rate.ok_or_else(|| Problem::internal("a valid ticket has no line"))?;
        let fee_rate = old_rate(LineKind::Fee).unwrap_or(rate);
        // A fee needs new lines only if it moves, starts or ends.
        let fee_changes = (&new.show_id, new.cost.fee()) != (&old.show_id, old.cost.fee());

        self.reverse(
            |line| is_its(line) && (line.kind == LineKind::Ticket || fee_changes),
            cause,
            now,
        );
        self.lines.push(new.price_line(rate, cause, now));
        self.lines.extend(new.fee_line(fee_rate, cause, now).filter(|_| fee_changes));
        self.even_out(cause, now);
        Ok(())
    }
}
