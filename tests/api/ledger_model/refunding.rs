//! Steps that give money back.

use super::order::{Money, OrderCopy, sum_of};
use super::steps::Outcome;
use super::theatre::{Session, Theatre};
use crate::support::*;

impl Theatre {
    /// Sometimes by another way than it was paid. Returns the order, and how much went back.
    async fn refund(&mut self, old: &OrderCopy, mut body: Value) -> (OrderCopy, i64) {
        body["method"] = json!(self.chance(15).then(|| self.one_of(&["cash", "transfer"])));
        self.post(old, "refunds", body).await.is(201);
        let new = self.read(&old.id).await;
        let amount = old.held() - new.held();
        (new, amount)
    }

    pub async fn refund_tickets(&mut self) -> Option<Outcome> {
        let has_fees = |order: &OrderCopy| order.valid_tickets().iter().any(|it| it.fee > 0);
        let old = self.any_order_but_rather(|order| order.status == "paid", has_fees)?;
        let (first, mut tickets) = (self.one_of(&old.valid_tickets()), old.valid_tickets());
        tickets.retain(|ticket| *ticket == first || self.chance(20));
        let keep_fees = self.chance(50);
        let ids: Vec<_> = tickets.iter().map(|ticket| &ticket.id).collect();
        let (new, back) =
            self.refund(&old, json!({ "ticket_ids": ids, "keep_fees": keep_fees })).await;

        let fees: i64 = tickets.iter().map(|ticket| ticket.fee).sum();
        let prices: i64 = tickets.iter().map(|ticket| ticket.amount).sum();
        let left = old.sum(|line| line.show_id.is_some());
        let credit = (prices + if keep_fees { 0 } else { fees }).min(left);
        assert_eq!(
            (back, new.amount_owed),
            ((credit - old.balance_due).max(0), old.amount_owed),
            "{new:#?}"
        );
        Some(match keep_fees && fees > 0 {
            true => "tickets are refunded without their fees",
            false => "tickets are refunded",
        })
    }

    pub async fn refund_amount(&mut self) -> Option<Outcome> {
        let is_out_of_balance = |order: &OrderCopy| order.balance_due + order.amount_owed > 0;
        let old = self.any_order_but_rather(|it| it.most_to_refund() > 0, is_out_of_balance)?;
        let most = old.most_to_refund();
        let amount =
            self.one_of(&[most, self.up_to(most), self.up_to(most), self.up_to(most.min(9))]);
        let (new, back) = self.refund(&old, json!({ "amount": amount })).await;

        let waived = (most - old.held()).min(amount);
        let credit = if old.paid_at.is_some() { (amount - old.amount_owed).max(0) } else { 0 };
        assert_eq!((back, old.net() - new.net()), (amount - waived, credit), "{new:#?}");
        assert_eq!(new.tickets, old.tickets);
        Some(match (waived, old.amount_owed) {
            (0, 0) => "an amount is refunded",
            (0, _) => "an amount returns what was owed",
            _ => "an amount waives a balance",
        })
    }

    pub async fn refund_all(&mut self) -> Option<Outcome> {
        let old = self.any_order(|order| order.status == "paid" || order.held() > 0)?;
        let keep_fees = old.status == "paid" && self.chance(30);
        let (new, _) = self.refund(&old, json!({ "all": true, "keep_fees": keep_fees })).await;
        let fees = if keep_fees { old.sum(|line| line.kind == "fee") } else { 0 };
        match old.is_adjusted() {
            true => assert!(new.held() <= fees, "{new:#?}"),
            false => assert_eq!(new.held(), fees.min(old.held()), "{new:#?}"),
        }
        assert_eq!((new.valid_tickets().len(), new.amount_owed), (0, 0));
        Some("everything is refunded")
    }

    pub async fn hand_back(&mut self) -> Option<Outcome> {
        let order = self.any_order(|order| order.refunds.iter().any(Money::is_to_hand_back))?;
        let refund = self.any(order.refunds.iter().filter(|refund| refund.is_to_hand_back()))?;
        self.post(&order, &format!("refunds/{}/confirm", refund.id), json!({})).await.is(200);
        Some("a refund is handed back")
    }

    /// With its order, and what has not gone back of it. Unsent refunds are still there to be beaten.
    fn any_charge(&self) -> Option<(Session, OrderCopy, i64)> {
        let charge = |session: &Session| {
            let order = self.orders.iter().find(|order| order.id == session.order_id)?;
            let paid =
                sum_of(&order.payments, |it| it.id == session.payment_id && it.has_succeeded());
            let is_back = |refund: &Money| {
                refund.payment_id.as_ref() == Some(&session.payment_id) && refund.has_succeeded()
            };
            let left = paid - sum_of(&order.refunds, is_back);
            (left > 0 && !session.is_disputed).then(|| (session.clone(), order.clone(), left))
        };
        self.any(Vec::from_iter(self.sessions.iter().filter_map(charge)).iter())
    }

    pub async fn refund_in_dashboard(&mut self) -> Option<Outcome> {
        let (session, old, left) = self.any_charge()?;
        let amount = self.one_of(&[left, left, self.up_to(left)]);
        self.note(format!("{amount} of {} is refunded in the dashboard", session.payment_id));
        self.stripe.refund_in_dashboard(&session.id, amount);
        let is_the_only_news = self.has_heard_everything;
        self.deliver().await;
        let new = self.read(&old.id).await;
        let voids = old.status == "paid" && new.status == "refunded";
        if is_the_only_news && old.paid_at.is_some() {
            assert_eq!(new.held(), old.held() - amount);
            assert!(new.balance_due <= old.balance_due, "the buyer is in debt: {new:#?}");
            assert!(!voids || new.held() == 0, "{new:#?}");
        }
        Some(if voids {
            "a dashboard refund voids tickets"
        } else {
            "some is refunded in the dashboard"
        })
    }

    pub async fn fail_refund(&mut self) -> Option<Outcome> {
        let (_, standing) = self.stripe.ledger();
        standing.first()?;
        self.stripe.end_last_refund("failed");
        (self.stripe.ledger().1 != standing).then_some(())?;
        self.deliver().await;
        Some("a refund fails after it had succeeded")
    }

    /// From then on, Stripe refuses its refunds.
    pub fn dispute(&mut self) -> Option<Outcome> {
        let (session, ..) = self.any_charge()?;
        self.note(format!("{} is disputed", session.payment_id));
        self.stripe.dispute(&session.id);
        self.sessions.iter_mut().for_each(|it| it.is_disputed |= it.id == session.id);
        Some("a payment is disputed")
    }
}
