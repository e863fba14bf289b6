//! Deciding a refund: first the lines change, and then what the order no longer needs goes back.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::line::{Cause, Line, LineKind};
use super::order::{Order, OrderStatus};
use super::payment::{Method, Payment, PaymentStatus};
use super::refund::Refund;
use super::ticket::TicketStatus;
use crate::clock::{Moment, Time};
use crate::money;
use crate::problem::{Code, Result};

const SHOW_CANCELLED: &str = "The show was cancelled";

pub enum Refundable {
    Tickets { ids: Vec<String>, keep_fees: bool },
    Amount(i64),
    All { keep_fees: bool },
}

/// How money goes back.
#[derive(Clone, Default)]
pub struct Payout {
    pub reason: Option<String>,
    /// Staff who are with the buyer hand cash over at once. Without them it waits.
    pub taken_by: Option<String>,
    /// In place of the way that it was paid.
    pub method: Option<Method>,
}

impl Payout {
    pub fn because(reason: &str) -> Payout {
        Payout { reason: Some(reason.to_owned()), ..Payout::default() }
    }
}

impl Order {
    /// Returns the refunds that it made: one at least, even if that is of nothing.
    pub fn refund(&mut self, what: Refundable, payout: Payout, at: &Moment) -> Result<&[Refund]> {
        if let Refundable::Tickets { ids, .. } = &what {
            ids.iter().try_for_each(|id| self.valid_ticket(id, "/ticket_ids").map(drop))?;
        }
        if !self.has_been_paid() && self.amount_paid() == 0 {
            return Err(Order::not_paid());
        }
        // A balance that is still to pay can be waived, though none of it goes back.
        let waivable = if self.has_been_paid() { self.balance_due() } else { 0 };
        let (most, owed) = (self.money_held() + waivable, self.amount_owed());
        let exceeds = Code::RefundExceedsPayment.because(format!(
            "This order has {} left to refund.",
            money::with_currency(most.max(0), &self.currency)
        ));
        let (amount, voided) = match what {
            Refundable::Amount(amount) if amount > most => return Err(exceeds),
            Refundable::All { .. } if !self.has_been_paid() && most == 0 => return Err(exceeds),
            // A deposit goes back with no line, and is due again.
            Refundable::Amount(amount) if !self.has_been_paid() => (amount, Vec::new()),
            Refundable::All { .. } if !self.has_been_paid() => (most, Vec::new()),
            Refundable::Amount(amount) => {
                self.credit((amount - owed).max(0), at.now);
                ((amount - waivable).max(0), Vec::new())
            }
            Refundable::Tickets { ids, keep_fees } => {
                let voided = self.void(Some(&ids), keep_fees, at.now);
                (self.amount_owed() - owed, voided)
            }
            Refundable::All { keep_fees } => {
                let voided = self.void(None, keep_fees, at.now);
                if self.amount_owed() == 0 && voided.is_empty() {
                    return Err(exceeds);
                }
                (self.amount_owed(), voided)
            }
        };
        Ok(self.pay_out(amount, voided, payout, at))
    }

    /// Drops an unpaid order. Returns how much had been paid towards it, which now goes back.
    pub fn cancel(&mut self, at: &Moment) -> i64 {
        self.status = OrderStatus::Cancelled;
        self.return_deposits(at)
    }

    pub fn return_deposits(&mut self, at: &Moment) -> i64 {
        let deposits = self.money_taken().filter(|payment| payment.honoured && self.has_lapsed());
        let deposits: Vec<_> = deposits.map(|it| (it.clone(), self.left_of(it))).collect();
        for (payment, left) in deposits.iter().filter(|(_, left)| *left > 0) {
            let payout = Payout::because("The order ended before it was paid in full");
            self.start_refund(Some(payment), *left, &payout, at);
        }
        deposits.iter().map(|(_, left)| left).sum()
    }

    /// Ends what the order has of a cancelled show. Returns how much goes back, or `None` if it had
    /// nothing. With the last show go any donation and the fees that were kept. An unpaid order that can
    /// go on without it has `drop_unpaid` instead.
    pub fn drop_show(&mut self, show_id: &str, at: &Moment) -> Result<Option<i64>> {
        if self.status == OrderStatus::Pending && self.awaited_show_ids().contains(show_id) {
            return Ok(Some(self.cancel(at)));
        }
        let here = self.valid_tickets().filter(|ticket| ticket.show_id == show_id);
        let ids: Vec<_> = here.map(|ticket| ticket.id.clone()).collect();
        let what = match ids.len() {
            0 => return Ok(None),
            all if all == self.valid_tickets().count() => Refundable::All { keep_fees: false },
            _ => Refundable::Tickets { ids, keep_fees: false },
        };
        let refunds = self.refund(what, Payout::because(SHOW_CANCELLED), at)?;
        Ok(Some(refunds.iter().map(|refund| refund.amount).sum()))
    }

    /// Takes a cancelled show out of an unpaid order, whose `total` falls by its share.
    pub fn drop_unpaid(&mut self, show_id: &str, now: Time) {
        self.reverse(|line| line.show_id.as_deref() == Some(show_id), Cause::Cancellation, now);
        for ticket in self.tickets.iter_mut().filter(|ticket| ticket.show_id == show_id) {
            ticket.status = TicketStatus::Void;
        }
        self.promo_uses = self.awaited_tickets().filter(|it| it.cost.discount > 0).count() as i64;
        self.promo_id.take_if(|_| self.promo_uses == 0);
    }

    /// Returns how much of its deposits an order no longer needs after `drop_unpaid`, which goes back.
    pub fn return_surplus(&mut self, at: &Moment) -> i64 {
        let has_shrunk = self.lines.iter().any(|line| line.cause == Cause::Cancellation);
        let surplus = if has_shrunk { self.amount_owed() } else { 0 };
        if surplus > 0 {
            self.pay_out(surplus, Vec::new(), Payout::because(SHOW_CANCELLED), at);
        }
        surplus
    }

    /// Reverses the charges for those tickets, or with `None` every charge. Returns the ids of the
    /// tickets that were valid until now.
    pub(super) fn void(
        &mut self,
        ids: Option<&[String]>,
        keep_fees: bool,
        now: Time,
    ) -> Vec<String> {
        let ids: Option<HashSet<&String>> = ids.map(HashSet::from_iter);
        let is_named = |id: Option<&String>| {
            ids.as_ref().is_none_or(|ids| id.is_some_and(|id| ids.contains(id)))
        };
        let is_kept = |line: &Line| keep_fees && line.kind == LineKind::Fee;
        self.reverse(
            |line| is_named(line.ticket_id.as_ref()) && !is_kept(line),
            Cause::Refund,
            now,
        );
        self.even_out(Cause::Refund, now);

        let mut voided = Vec::new();
        for ticket in &mut self.tickets {
            if ticket.status == TicketStatus::Valid && is_named(Some(&ticket.id)) {
                ticket.status = TicketStatus::Void;
                voided.push(ticket.id.clone());
            }
        }
        if self.valid_tickets().next().is_none() {
            self.status = OrderStatus::Refunded;
            // A fee that was never paid cannot be kept.
            self.credit(self.balance_due(), now);
        }
        voided
    }

    /// Makes a refund of each payment that it needs, the newest first.
    pub(super) fn pay_out(
        &mut self,
        mut amount: i64,
        ticket_ids: Vec<String>,
        payout: Payout,
        at: &Moment,
    ) -> &[Refund] {
        // Tickets come off the money that bought them. A plain amount first returns any that did not.
        let comes_later = |payment: &Payment| match ticket_ids.is_empty() {
            true => payment.honoured,
            false => !payment.honoured,
        };
        let mut sources: Vec<_> = self.money_taken().cloned().collect();
        sources.sort_by_key(|it| (comes_later(it), Reverse((it.succeeded_at, it.id.clone()))));

        let first = self.refunds.len();
        for payment in &sources {
            let share = amount.min(self.left_of(payment));
            if share > 0 {
                amount -= share;
                self.start_refund(Some(payment), share, &payout, at);
            }
        }
        if self.refunds.len() == first {
            self.start_refund(sources.first(), 0, &payout, at);
        }
        self.refunds[first].ticket_ids = ticket_ids;
        &self.refunds[first..]
    }

    pub fn start_refund(
        &mut self,
        of: Option<&Payment>,
        amount: i64,
        payout: &Payout,
        at: &Moment,
    ) {
        let Payout { reason, taken_by, method } = payout.clone();
        let mut refund = Refund { reason, taken_by, ..Refund::new(&self.id, of, amount, at) };
        refund.method = method.unwrap_or(refund.method);
        let awaits_staff = refund.method.is_by_hand() && refund.taken_by.is_none();
        if amount == 0 || !(awaits_staff || refund.method == Method::Online) {
            refund.set_status(PaymentStatus::Succeeded, at.now);
        }
        self.refunds.push(refund);
    }
}
