//! The sentences about money.

use super::story::Story;
use crate::books::{Line, LineKind, Method, OrderStatus, PaymentStatus, Refund};
use crate::language::{Voice, say};
use crate::pricing::Cost;

impl Story {
    pub fn price(&self, amount: i64) -> String {
        self.voice().money(amount, &self.order.currency)
    }

    /// "26.50 EUR (25.00 + 1.50 booking fee)"
    pub fn ticket_price(&self, cost: Cost) -> String {
        let (voice, total) = (self.voice(), self.price(cost.total()));
        let [amount, fee] =
            [cost.amount, cost.fee()].map(|it| voice.decimal(it, &self.order.currency));
        match cost.fee() {
            0 => total,
            _ => say!(voice, "mail-price", total = total, amount = amount, fee = fee),
        }
    }

    pub fn total(&self) -> String {
        let (voice, order) = (self.voice(), &self.order);
        let fees =
            order.lines.iter().filter(|line| line.kind == LineKind::Fee && line.is_in_total());
        let fees = fees.map(|line| line.amount).sum();
        let [fees, donation, tax] =
            [fees, order.donation(), order.tax()].map(|it| (it > 0).then(|| self.price(it)));
        let parts = [
            fees.map(|amount| say!(voice, "mail-total.fees", amount = amount)),
            donation.map(|amount| say!(voice, "mail-total.donation", amount = amount)),
            tax.map(|amount| say!(voice, "mail-total.tax", amount = amount)),
        ];
        let total = self.price(order.total());
        match voice.list(&Vec::from_iter(parts.into_iter().flatten())).as_str() {
            "" => say!(voice, "mail-total", total = total),
            parts => say!(voice, "mail-total.including", total = total, parts = parts),
        }
    }

    /// What is left to pay, by when and how.
    pub fn due(&self) -> Option<String> {
        let (voice, order) = (self.voice(), &self.order);
        let amount = self.price(order.balance_due());
        let what = match order.status {
            _ if order.balance_due() == 0 => return None,
            OrderStatus::Pending => {
                let deadline = self.day_and_time(self.shows_concerned()[0], order.expires_at);
                say!(voice, "mail-due.by", amount = amount, deadline = deadline)
            }
            _ => say!(voice, "mail-due", amount = amount),
        };
        let how = match self.can_pay_online {
            true => say!(voice, "mail-due.online", reference = &order.reference),
            false => say!(voice, "mail-due.in-person", reference = &order.reference),
        };
        Some(format!("{what} {how}"))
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
        ways.into_iter().map(|(way, amount)| way.told(self.voice(), &self.price(amount))).collect()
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
            sentences.push(say!(self.voice(), "mail-kept.fees", amount = self.price(fees)));
        }
        if donation > 0 && self.order.status == OrderStatus::Refunded {
            sentences.push(say!(self.voice(), "mail-kept.donation", amount = self.price(donation)));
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

    fn told(self, voice: &Voice, amount: &str) -> String {
        match self {
            Way::AsPaid => say!(voice, "mail-way.as-paid", amount = amount),
            Way::ToCollect => say!(voice, "mail-way.to-collect", amount = amount),
            Way::HandedOver => say!(voice, "mail-way.handed-over", amount = amount),
            Way::ToTransfer => say!(voice, "mail-way.to-transfer", amount = amount),
            Way::Transferred => say!(voice, "mail-way.transferred", amount = amount),
            Way::Failed => say!(voice, "mail-way.failed", amount = amount),
        }
    }
}
