//! Deciding what a payment buys.

use super::line::{Cause, LineKind};
use super::order::{Order, OrderStatus};
use super::payment::{Method, Payment};
use super::ticket::TicketStatus;
use crate::clock::Time;
use crate::money;
use crate::problem::{Code, Problem, Result};
use crate::shows::Terms;

/// What money that arrives does for an unpaid order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sale {
    /// It is all paid for, provided that the places can be had. Only their rows can say.
    Completes,
    /// Its status stays: this is a deposit, a later balance, or money that has to go back.
    Stays,
    PlacesLost,
    ShowCancelled,
}

impl Order {
    /// How much to take by `method`, if anything may be taken. By default it is all that is due.
    pub fn amount_to_take(&self, method: Method, amount: Option<i64>) -> Result<i64> {
        let due = self.balance_due();
        if due == 0 {
            self.ensure_pending()?;
        }
        if method == Method::Comp {
            if self.donation() > 0 || self.money_held() > 0 || self.has_been_paid() {
                let why = "An order with a donation or a part payment cannot be a comp.";
                return Err(Code::WrongState.because(why));
            }
            return Ok(0);
        }
        match amount {
            Some(amount) if amount > due => {
                let due = money::with_currency(due, &self.currency);
                Err(Problem::invalid("/amount", format!("is more than the {due} that is due")))
            }
            amount => Ok(amount.unwrap_or(due)),
        }
    }

    /// The provider's money comes when it comes, so this refuses nothing. Without a `payment`, it
    /// asks about the money that the order has.
    pub fn sale_by(&self, payment: Option<&Payment>, shows: &[Terms], now: Time) -> Sale {
        let deposits = self.refunds.iter().filter(|refund| refund.is_to_hand_back());
        let money = self.money_held() + payment.map_or(0, |payment| payment.amount);
        let is_comp = payment.is_some_and(|payment| payment.method == Method::Comp);
        let is_enough = |money| is_comp || money >= self.net();
        let completes = match self.status {
            OrderStatus::Paid | OrderStatus::Refunded | OrderStatus::Cancelled => {
                return Sale::Stays;
            }
            _ if shows.iter().any(|show| show.ensure_goes_ahead().is_err()) => {
                return Sale::ShowCancelled;
            }
            OrderStatus::Pending => is_enough(money),
            OrderStatus::Expired => {
                is_enough(money + deposits.map(|refund| refund.amount).sum::<i64>())
                    && shows.iter().all(|show| now < show.starts_at)
            }
        };
        if completes { Sale::Completes } else { Sale::Stays }
    }

    /// Records money that has been taken. What the order has no use for is then `amount_owed`.
    pub fn receive(&mut self, mut payment: Payment, sale: Sale, now: Time) {
        match sale {
            Sale::Completes if self.status == OrderStatus::Expired => {
                self.revive(self.expires_at);
                self.issue_tickets(now);
            }
            Sale::Completes => self.issue_tickets(now),
            Sale::Stays => {}
            Sale::PlacesLost => self.status = OrderStatus::Expired,
            Sale::ShowCancelled => self.status = OrderStatus::Cancelled,
        }
        payment.honoured = sale == Sale::Completes || self.balance_due() > 0;
        if payment.method == Method::Comp {
            self.make_free(now);
        }
        payment.succeed(now);
        self.put_payment(payment);
    }

    /// Makes an expired order pending. A deposit that is still here counts again.
    pub fn revive(&mut self, deadline: Time) {
        (self.status, self.expires_at) = (OrderStatus::Pending, deadline);
        for refund in self.refunds.iter_mut().filter(|refund| refund.is_to_hand_back()) {
            refund.fail("The order was revived, so its deposit counts again.");
        }
    }

    pub fn issue_tickets(&mut self, now: Time) {
        for ticket in self.tickets.iter_mut().filter(|it| it.status == TicketStatus::Pending) {
            ticket.status = TicketStatus::Valid;
        }
        (self.status, self.paid_at) = (OrderStatus::Paid, Some(now));
    }

    fn make_free(&mut self, now: Time) {
        let prices = self.standing_charges().filter(|line| line.kind == LineKind::Ticket);
        let rates: Vec<_> = prices.map(|line| line.tax_basis_points).collect();
        self.reverse(|_| true, Cause::Comp, now);
        for (ticket, rate) in
            self.tickets.iter_mut().filter(|it| it.status != TicketStatus::Void).zip(rates)
        {
            ticket.cost = ticket.cost.with_discount(ticket.cost.full_price());
            self.lines.push(ticket.price_line(rate, Cause::Comp, now));
        }
    }
}
