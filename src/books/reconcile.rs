//! Bringing our refunds into line with the provider's. Its report may be stale or a repeat, so every
//! step only moves forward.

use super::order::Order;
use super::payment::{Payment, PaymentStatus};
use super::refund::Refund;
use super::refunding::Payout;
use crate::clock::Moment;
use crate::provider::{RefundOutcome, RefundReport};

impl Order {
    /// Returns how much was newly found to have been refunded in the provider's dashboard.
    pub fn reconcile(
        &mut self,
        payment: &Payment,
        provider: &str,
        theirs: &[RefundReport],
        at: &Moment,
    ) -> i64 {
        let (known, due) = (self.refunds.len(), self.balance_due());
        for their in theirs {
            let is_ours = |refund: &Refund| match &refund.provider_refund_id {
                Some(id) => *id == their.id,
                None => their.our_id.as_ref() == Some(&refund.id),
            };
            let index = self.refunds.iter().position(is_ours).unwrap_or_else(|| {
                let reason = Some(format!("Refunded in {provider}'s dashboard"));
                let refund = Refund::new(&self.id, Some(payment), their.amount, at);
                self.refunds.push(Refund { reason, ..refund });
                self.refunds.len() - 1
            });
            self.refunds[index].follow(their, at);
        }
        let found = self.refunds[known..].iter().filter(|refund| refund.counts());
        let from_dashboard = found.map(|refund| refund.amount).sum();
        self.give_way(payment, provider, at);

        // Returning money that bought nothing must not cost a comp its tickets.
        let was_needed = payment.honoured || self.balance_due() > due;
        if self.has_been_paid() && from_dashboard > 0 && was_needed && self.money_held() <= 0 {
            self.void(None, false, at.now);
        } else if self.has_been_paid() {
            // Money that has gone without our asking must not become the buyer's debt.
            self.credit((self.balance_due() - due).max(0), at.now);
        }
        from_dashboard
    }

    /// Fails the refunds that the dashboard has left too little for. The provider would refuse them.
    fn give_way(&mut self, payment: &Payment, provider: &str, at: &Moment) {
        while self.left_of(payment) < 0
            && let Some(unsent) =
                self.refunds.iter_mut().rfind(|refund| refund.is_of(payment) && refund.is_unsent())
        {
            unsent.fail(&format!(
                "A refund made in {provider}'s dashboard left less than this to refund."
            ));
            let Refund { reason, taken_by, .. } = unsent.clone();
            // Staff decide anew about their own. What we owe regardless is still owed.
            let rest = self.left_of(payment);
            if taken_by.is_none() && rest > 0 {
                self.start_refund(Some(payment), rest, &Payout { reason, ..Payout::default() }, at);
            }
        }
    }
}

impl Refund {
    fn follow(&mut self, their: &RefundReport, at: &Moment) {
        let (status, failure_reason, pending_reason) = match their.outcome.clone() {
            RefundOutcome::Pending(reason) => (PaymentStatus::Pending, None, reason),
            RefundOutcome::Succeeded => (PaymentStatus::Succeeded, None, None),
            RefundOutcome::Failed(reason) => (PaymentStatus::Failed, reason, None),
        };
        if self.provider_refund_id.is_none() || status >= self.status {
            self.provider_refund_id = Some(their.id.clone());
            (self.failure_reason, self.pending_reason) = (failure_reason, pending_reason);
            self.set_status(status, at.now);
        }
    }
}
