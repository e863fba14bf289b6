//! Giving money back. Everything here runs under the order's row lock.

use super::order::Order;
use super::payment::{Method, Payment, Progress, Refund};
use super::tasks::SendRefund;
use crate::db::Tx;
use crate::jobs::outbox;
use crate::problem::{Problem, Result};
use crate::providers::stripe::amounts;

#[derive(Default)]
pub struct Payout {
    /// At most what is left.
    pub amount: i64,
    /// Valid tickets to void.
    pub ticket_ids: Vec<String>,
    pub reason: Option<String>,
    /// Staff who are with the buyer hand cash over at once. Without them it is owed.
    pub taken_by: Option<String>,
}

impl Order {
    pub fn left_to_refund(&self) -> i64 {
        self.amount_paid - self.amount_refunded
    }

    pub(super) fn left_of(&self, payment: &Payment) -> i64 {
        let refunds = self.refunds.iter().filter(|refund| refund.is_of(payment) && refund.counts());
        let taken = if payment.status == Progress::Succeeded { payment.amount } else { 0 };
        taken - refunds.map(|refund| refund.amount).sum::<i64>()
    }

    /// What voiding `ticket_ids` returns: the prices paid, capped at what is left.
    pub fn worth(&self, ticket_ids: &[String]) -> i64 {
        let tickets = self.valid_tickets().filter(|ticket| ticket_ids.contains(&ticket.id));
        let left = self.payments.iter().filter(|payment| payment.honoured).map(|p| self.left_of(p));
        tickets.map(|ticket| ticket.amount).sum::<i64>().min(left.sum())
    }

    /// Makes a refund of each payment that it needs, and returns the first.
    pub async fn pay_out(&mut self, tx: &mut Tx, payout: Payout) -> Result<Refund> {
        let Payout { mut amount, mut ticket_ids, reason, taken_by } = payout;
        self.void(tx, &ticket_ids).await?;
        let mut sources: Vec<_> =
            self.payments.iter().filter(|payment| payment.status == Progress::Succeeded).collect();
        // Tickets come off the payment that bought them; a plain amount off any other first.
        sources.sort_by_key(|payment| payment.honoured == ticket_ids.is_empty());
        let mut refunds = Vec::new();
        for payment in &sources {
            let share = amount.min(self.left_of(payment));
            if share > 0 {
                amount -= share;
                refunds.push(Refund::new(&self.id, Some(payment), share, tx.now));
            }
        }
        if refunds.is_empty() {
            refunds.push(Refund::new(&self.id, sources.first().copied(), 0, tx.now));
        }
        let first = self.refunds.len();
        for refund in refunds {
            let (ticket_ids, reason, taken_by) =
                (std::mem::take(&mut ticket_ids), reason.clone(), taken_by.clone());
            self.start_refund(tx, Refund { ticket_ids, reason, taken_by, ..refund }).await?;
        }
        Ok(self.refunds[first].clone())
    }

    pub(super) async fn start_refund(&mut self, tx: &mut Tx, mut refund: Refund) -> Result<()> {
        match refund.method {
            Method::Stripe if refund.amount > 0 => {
                if refund.taken_by.is_some()
                    && amounts::to_stripe(refund.amount, &self.currency).is_none()
                {
                    return Err(Problem::invalid(
                        "/amount",
                        "is finer than Stripe can refund in this currency",
                    ));
                }
                let task = SendRefund { order_id: self.id.clone(), refund_id: refund.id.clone() };
                outbox::enqueue(tx, task).await?;
            }
            Method::Cash | Method::Terminal if refund.amount > 0 && refund.taken_by.is_none() => {}
            _ => refund.set_status(Progress::Succeeded, tx.now),
        }
        self.record_refund(tx, refund).await
    }
}
