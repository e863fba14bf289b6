//! The sentences about money.

use super::occasions::{day_and_time, listed};
use super::story::Story;
use crate::books::{Line, LineKind, Method, OrderStatus, PaymentStatus, Refund};
use crate::money;
use crate::pricing::Cost;

impl Story {
    pub fn price(&self, amount: i64) -> String {
        money::with_currency(amount, &self.order.currency)
    }

    /// "26.50 EUR (25.00 + 1.50 booking fee)"
    pub fn ticket_price(&self, cost: Cost) -> String {
        let parts = [cost.amount, cost.fee()];
        let [amount, fee] = parts.map(|part| money::decimal(part, &self.order.currency));
        match cost.fee() {
            0 => self.price(cost.total()),
            _ => format!("{} ({amount} + {fee} booking fee)", self.price(cost.total())),
        }
    }

    pub fn total(&self) -> String {
        let order = &self.order;
        let fees = order.tickets.iter().map(|ticket| ticket.cost.fee()).sum();
        let parts =
            [(fees, "in booking fees"), (order.donation(), "as a donation"), (order.tax(), "tax")];
        let parts = parts.into_iter().filter(|(amount, _)| *amount > 0);
        let parts = parts.map(|(amount, what)| format!("{} {what}", self.price(amount)));
        match listed(parts.collect()).as_str() {
            "" => format!("Total: {}.", self.price(order.total())),
            parts => format!("Total: {}, including {parts}.", self.price(order.total())),
        }
    }

    /// What is left to pay, by when and how.
    pub fn due(&self) -> Option<String> {
        let (order, due) = (&self.order, self.price(self.order.balance_due()));
        let what = match order.status {
            _ if order.balance_due() == 0 => return None,
            OrderStatus::Pending => format!(
                "{due} is still to pay by {}. We keep your places until then.",
                day_and_time(self.shows_concerned()[0], order.expires_at)
            ),
            _ => format!("{due} is still to pay. Your tickets are valid meanwhile."),
        };
        let online = if self.can_pay_online { "by the link below, or " } else { "" };
        Some(format!("{what} Pay {online}at the box office, quoting {}.", order.reference))
    }

    /// How `amount` gets back to the buyer: a sentence for each way.
    pub fn ways_back(&self, amount: i64) -> Vec<String> {
        let mut ways = Vec::<(Way, i64)>::new();
        for refund in &self.refunds {
            match ways.iter_mut().find(|(way, _)| *way == Way::of(refund)) {
                Some((_, sum)) => *sum += refund.amount,
                None => ways.push((Way::of(refund), refund.amount)),
            }
        }
        if ways.is_empty() {
            ways.push((Way::AsPaid, amount));
        }
        ways.retain(|(_, amount)| *amount > 0);
        ways.into_iter().map(|(way, amount)| way.told(&self.price(amount))).collect()
    }

    /// What a refund of tickets has not returned.
    pub fn kept(&self) -> Vec<String> {
        let net = |which: &dyn Fn(&Line) -> bool| -> i64 {
            self.order.lines.iter().filter(|line| which(line)).map(|line| line.amount).sum()
        };
        let is_voided = |line: &Line| line.ticket_id.as_ref().is_some_and(|id| self.has_voided(id));
        let fees = net(&|line| line.kind == LineKind::Fee && is_voided(line));
        // A refund of an amount may have returned them since.
        let fees = fees.min(net(&|line| line.show_id.is_some()));
        let donation = net(&|line| line.show_id.is_none());
        let mut sentences = Vec::new();
        if fees > 0 {
            sentences.push(format!("Booking fees of {} are not refunded.", self.price(fees)));
        }
        if donation > 0 && self.order.status == OrderStatus::Refunded {
            let donation = self.price(donation);
            sentences.push(format!("Your donation of {donation} stays with us. Thank you."));
        }
        sentences
    }
}

#[derive(PartialEq)]
enum Way {
    AsPaid,
    ToCollect,
    HandedOver,
    ToTransfer,
    Transferred,
    Failed,
}

impl Way {
    fn of(refund: &Refund) -> Way {
        match (refund.method, refund.status) {
            (_, PaymentStatus::Failed) => Way::Failed,
            (Method::Transfer, PaymentStatus::Pending) => Way::ToTransfer,
            (Method::Transfer, _) => Way::Transferred,
            _ if refund.is_to_hand_back() => Way::ToCollect,
            (method, _) if method.is_by_hand() => Way::HandedOver,
            _ => Way::AsPaid,
        }
    }

    fn told(self, amount: &str) -> String {
        match self {
            Way::AsPaid => format!("We are refunding {amount} the way that you paid."),
            Way::ToCollect => format!("Please collect your refund of {amount} at the box office."),
            Way::HandedOver => format!("We have refunded {amount} at the box office."),
            Way::ToTransfer => format!(
                "We will refund {amount} by bank transfer. Please make sure that the box office \
                 has your bank details."
            ),
            Way::Transferred => format!("We have refunded {amount} by bank transfer."),
            Way::Failed => {
                format!("A refund of {amount} did not go through. Please contact the box office.")
            }
        }
    }
}
