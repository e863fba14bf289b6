//! Working out the lines of an order that storage version 5 kept without them.

use std::mem::take;

use super::order::Order;
use super::payment::{Payment, PaymentStatus};
use super::refund::Refund;
use super::ticket::TicketStatus;

impl Order {
    /// Goes through its payments and refunds again, in their order. That version kept no record of
    /// moves or comps, so each ticket counts from the start for its present show and price.
    pub fn replay(&mut self) {
        let (status, tickets) = (self.status, self.tickets.clone());
        let (payments, refunds) = (take(&mut self.payments), take(&mut self.refunds));
        let mut last = self.created_at;
        let rate = self.tax_basis_points;
        self.charge_for_sale(0, |_| rate);
        self.tickets.iter_mut().for_each(|ticket| ticket.status = TicketStatus::Pending);
        if let Some(paid_at) = self.paid_at {
            self.issue_tickets(paid_at);
        }
        for refund in refunds {
            last = refund.created_at;
            // The clocks of two replicas may differ.
            let came_before =
                |it: &&Payment| it.succeeded_at <= Some(last) || it.honoured || refund.is_of(it);
            payments.iter().filter(came_before).for_each(|it| self.put_payment(it.clone()));
            self.allocate(last);
            if !refund.ticket_ids.is_empty() {
                self.void(Some(&refund.ticket_ids), false, last);
            }
            // The lines follow what was meant, also if it then failed.
            self.refunds.push(Refund { status: PaymentStatus::Pending, ..refund.clone() });
            if self.has_been_paid() {
                self.credit(self.balance_due(), last);
            }
            self.allocate(last);
            self.refunds.pop();
            self.refunds.push(refund);
        }
        self.payments = payments;
        // A refund in the provider's dashboard voided tickets without naming them.
        let void = tickets.iter().filter(|ticket| ticket.status == TicketStatus::Void);
        let ids: Vec<_> = void.map(|ticket| ticket.id.clone()).collect();
        if !ids.is_empty() {
            self.void(Some(&ids), false, last);
        }
        self.allocate(last);
        (self.status, self.tickets) = (status, tickets);
    }
}
