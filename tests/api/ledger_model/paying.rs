//! Steps that bring money in.

use super::order::OrderCopy;
use super::steps::Outcome;
use super::theatre::{Session, Theatre};
use crate::support::stripe::session_of;
use crate::support::*;

/// The least that Stripe charges in euros.
const STRIPE_MINIMUM: i64 = 50;

impl Theatre {
    /// Paying closes an open payment, which must not turn out to have been paid meanwhile.
    fn any_to_pay(&self, which: impl Fn(&OrderCopy) -> bool) -> Option<OrderCopy> {
        self.any_order(|order| {
            let is_known = self.has_heard_everything || !order.has_open_payment();
            order.balance_due > 0 && is_known && which(order)
        })
    }

    pub async fn pay(&mut self) -> Option<Outcome> {
        let old = self.any_to_pay(|_| true)?;
        let method = self.one_of(&["test", "cash", "terminal", "transfer"]);
        let payment = self.post(&old, "payments", json!({ "method": method })).await.is(201);
        let new = self.read(&old.id).await;
        assert_eq!(payment["amount"], old.balance_due);
        assert_eq!((&*new.status, new.balance_due, new.amount_owed), ("paid", 0, 0));
        Some(if old.status == "paid" { "a balance is paid" } else { "an order is paid" })
    }

    pub async fn pay_part(&mut self) -> Option<Outcome> {
        let old = self.any_to_pay(|order| order.balance_due > 1)?;
        let (method, outcome) = self.one_of(&[
            ("cash", "a part is paid in cash"),
            ("terminal", "a part is paid at the terminal"),
            ("transfer", "a part is paid by transfer"),
        ]);
        let amount = self.up_to(old.balance_due - 1);
        self.post(&old, "payments", json!({ "method": method, "amount": amount })).await.is(201);
        let new = self.read(&old.id).await;
        assert_eq!((new.status, new.balance_due), (old.status, old.balance_due - amount));
        Some(outcome)
    }

    pub async fn comp(&mut self) -> Option<Outcome> {
        let old = self.any_to_pay(|_| true)?;
        let answer = self.post(&old, "payments", json!({ "method": "comp" })).await;
        if old.status == "paid" || old.donation > 0 || old.held() > 0 {
            answer.refused_with(409, "wrong_state");
            return None;
        }
        answer.is(201);
        let new = self.read(&old.id).await;
        assert_eq!((&*new.status, new.total, new.tax, new.net()), ("paid", 0, 0, 0));
        Some("an order is a comp")
    }

    /// By one cent, in each direction.
    pub async fn overreach(&mut self) -> Option<Outcome> {
        let old = self.any_to_pay(|order| order.amount_paid > 0)?;
        let payment = json!({ "method": "cash", "amount": old.balance_due + 1 });
        self.post(&old, "payments", payment).await.refused_with(422, "validation_failed");
        let refund = json!({ "amount": old.most_to_refund() + 1 });
        self.post(&old, "refunds", refund).await.refused_with(409, "refund_exceeds_payment");
        assert_eq!(self.read(&old.id).await, old);
        Some("too much is refused")
    }

    pub async fn open_at_stripe(&mut self) -> Option<Outcome> {
        let order =
            self.any_to_pay(|it| it.balance_due >= STRIPE_MINIMUM && !it.has_open_payment())?;
        let payment = self.post(&order, "payments", json!({ "method": "stripe" })).await.is(201);
        assert_eq!(payment["amount"], order.balance_due);
        let (id, payment_id) = (session_of(&payment), payment.str("id").to_owned());
        self.sessions.push(Session { id, order_id: order.id, payment_id, is_disputed: false });
        Some("a payment is opened at Stripe")
    }

    /// Whatever has become of its order, and also if the payment has been closed.
    pub async fn pay_at_stripe(&mut self) -> Option<Outcome> {
        let is_unpaid = |it: &&Session| self.stripe.session(&it.id)["payment_status"] == "unpaid";
        let session = self.any(self.sessions.iter().filter(is_unpaid))?;
        let amount = self.stripe.session(&session.id)["amount_total"].as_i64().unwrap();
        self.note(format!("{} is paid at Stripe: {amount}", session.payment_id));
        self.stripe.pay_although_closed(&session.id);
        if !self.has_heard_everything {
            return Some("Stripe's money is on its way");
        }
        let old = self.read(&session.order_id).await;
        self.deliver().await;
        let new = self.read(&old.id).await;
        assert_eq!(new.amount_paid, old.amount_paid + amount);
        if old.has_lapsed() && !new.has_lapsed() {
            assert_eq!((&*new.status, new.balance_due), ("paid", 0));
            return Some("Stripe's money comes late, and revives an order");
        }
        assert_eq!(new.held(), old.held() + amount.min(old.balance_due), "{new:#?}");
        Some(match amount > old.balance_due {
            true => "Stripe's money comes late or twice, and goes back",
            false => "Stripe's money pays what is due",
        })
    }
}
