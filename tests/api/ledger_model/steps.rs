//! What can happen, and how often. A step also checks the rule of what it did, and returns `None` if
//! it found nothing to do.

use super::theatre::Theatre;

#[derive(Clone, Copy)]
pub enum Step {
    Sell,
    Pay,
    PayPart,
    Comp,
    Overreach,
    OpenAtStripe,
    PayAtStripe,
    Wait,
    Revive,
    Cancel,
    Move,
    Reprice,
    RefundTickets,
    RefundAmount,
    RefundAll,
    HandBack,
    RefundInDashboard,
    FailRefund,
    Dispute,
    CancelShow,
    Invoice,
}

#[rustfmt::skip]
pub const STEPS: [Step; 42] = {
    use Step::*;
    [
        Sell, Sell, Sell, Sell, Pay, Pay, PayPart, PayPart, PayPart, Comp, Overreach,
        OpenAtStripe, OpenAtStripe, OpenAtStripe, OpenAtStripe, PayAtStripe, PayAtStripe, PayAtStripe,
        Wait, Revive, Revive, Cancel, Move, Move, Reprice, Reprice, Reprice,
        RefundTickets, RefundTickets, RefundAmount, RefundAmount, RefundAll, HandBack,
        RefundInDashboard, RefundInDashboard, FailRefund, Dispute, CancelShow, Invoice, Invoice, Invoice, Invoice,
    ]
};

pub type Outcome = &'static str;

/// The test must reach every one.
pub const OUTCOMES: &[Outcome] = &[
    "a buyer orders",
    "a buyer orders with a donation",
    "an order has a promo code",
    "an order is free",
    "staff order",
    "an order is paid",
    "a balance is paid",
    "a part is paid in cash",
    "a part is paid at the terminal",
    "a part is paid by transfer",
    "an order is a comp",
    "too much is refused",
    "a payment is opened at Stripe",
    "Stripe's money pays what is due",
    "Stripe's money is on its way",
    "Stripe's money comes late, and revives an order",
    "Stripe's money comes late or twice, and goes back",
    "orders expire",
    "a deposit lapses",
    "an order is revived",
    "an order is revived before its deposit is handed back",
    "an order is cancelled",
    "an order is cancelled with a deposit",
    "a ticket changes seats",
    "a ticket moves to another show",
    "a ticket becomes dearer",
    "a ticket becomes no dearer",
    "tickets are refunded",
    "tickets are refunded without their fees",
    "an amount is refunded",
    "an amount returns what was owed",
    "an amount waives a balance",
    "everything is refunded",
    "a refund is handed back",
    "some is refunded in the dashboard",
    "a dashboard refund voids tickets",
    "a refund fails after it had succeeded",
    "a payment is disputed",
    "a show is cancelled",
    "a show is cancelled, and an unpaid order goes on",
    "a basket has several shows",
    "an order has a package",
    "an order is invoiced",
    "an order is invoiced again",
    "an order with a credit note has nothing to invoice",
];

impl Theatre {
    /// Shows are cancelled only `late` in the run, once they have something to lose.
    pub async fn take(&mut self, step: Step, late: bool) -> Option<Outcome> {
        let outcome = match step {
            Step::Sell => self.sell().await,
            Step::Pay => self.pay().await,
            Step::PayPart => self.pay_part().await,
            Step::Comp => self.comp().await,
            Step::Overreach => self.overreach().await,
            Step::OpenAtStripe => self.open_at_stripe().await,
            Step::PayAtStripe => self.pay_at_stripe().await,
            Step::Wait => self.wait(),
            Step::Revive => self.revive().await,
            Step::Cancel => self.cancel().await,
            Step::Move => self.move_ticket().await,
            Step::Reprice => self.reprice().await,
            Step::RefundTickets => self.refund_tickets().await,
            Step::RefundAmount => self.refund_amount().await,
            Step::RefundAll => self.refund_all().await,
            Step::HandBack => self.hand_back().await,
            Step::RefundInDashboard => self.refund_in_dashboard().await,
            Step::FailRefund => self.fail_refund().await,
            Step::Dispute => self.dispute(),
            Step::Invoice => self.invoice().await,
            Step::CancelShow if late => self.cancel_show().await,
            Step::CancelShow => None,
        }?;
        self.has_heard_everything = false;
        Some(outcome)
    }
}
