//! Steps that make orders, end them and bring them back.

use super::order::{Money, OrderCopy, sum_of};
use super::steps::Outcome;
use super::theatre::{SEATS, TICKET_TYPES, Theatre};
use crate::support::*;

impl Theatre {
    pub async fn sell(&mut self) -> Option<Outcome> {
        let (show, by_staff) = (self.any_live_show(), self.chance(25));
        let mut cart = self.app.cart(&show.id).await;
        if by_staff {
            cart.token = self.one_of(&self.desks).1;
        }
        for _ in 0..self.up_to(3) {
            let ticket_type = TICKET_TYPES[self.one_of(&[0, 0, 0, 1, 1, 2])];
            let seat = json!({ "seat_ids": [self.up_to(SEATS)], "ticket_type": ticket_type });
            if self.chance(20) || cart.post("holds", seat).await.status != 200 {
                let place = json!({ "area_id": 1, "quantity": 1, "ticket_type": ticket_type });
                cart.post("holds/area", place).await.is(200);
            }
        }
        let code = self.chance(30).then(|| self.one_of(&["THIRD", "THIRD", "GUEST"]));
        let donation = if self.chance(30) { self.up_to(999) } else { 0 };
        let extras = json!({ "promo_code": code, "donation": donation });
        let cart_total =
            self.app.patch(&cart.path, extras).by(&cart.token).if_match("*").await.is(200)["total"]
                .clone();
        let placed = cart.check_out().await.is(201);
        self.note(format!("{} is placed: {}", placed["id"], placed["lines"]));
        let order: OrderCopy = serde_json::from_value(placed.json).unwrap();

        assert_eq!((json!(order.total), order.donation), (cart_total, donation));
        for ticket in &order.tickets {
            assert_eq!(ticket.fee, if by_staff || ticket.amount == 0 { 0 } else { show.fee });
        }
        for line in order.lines.iter().filter(|line| line.kind != "donation") {
            let rate = show.tax_basis_points as f64;
            assert_eq!(line.tax, (line.amount as f64 * rate / (10_000.0 + rate)).round() as i64);
        }
        Some(match &order {
            _ if order.status == "paid" => "an order is free",
            OrderCopy { promo_code: Some(_), .. } => "an order has a promo code",
            _ if by_staff => "staff order",
            OrderCopy { donation: 0, .. } => "a buyer orders",
            _ => "a buyer orders with a donation",
        })
    }

    /// Past every deadline, and sometimes into another day.
    pub fn wait(&mut self) -> Option<Outcome> {
        self.any_order(|order| order.status == "pending")?;
        self.app.advance_seconds(self.one_of(&[3600, 4000, 86_400]));
        let part_paid = self.any_order(|order| order.status == "pending" && order.held() > 0);
        Some(if part_paid.is_some() { "a deposit lapses" } else { "orders expire" })
    }

    pub async fn revive(&mut self) -> Option<Outcome> {
        let to_hand_back = |order: &OrderCopy| sum_of(&order.refunds, Money::is_to_hand_back);
        let old =
            self.any_order_but_rather(|it| it.status == "expired", |it| to_hand_back(it) > 0)?;
        let answer = self.post(&old, "revive", json!({})).await;
        if matches!(answer["code"].as_str(), Some("seats_unavailable" | "not_on_sale")) {
            return None;
        }
        let new: OrderCopy = serde_json::from_value(answer.is(200).json).unwrap();
        let deposit = old.held() + to_hand_back(&old);
        assert_eq!((new.held(), new.balance_due), (deposit, (old.total - deposit).max(0)));
        Some(if to_hand_back(&old) > 0 {
            "an order is revived before its deposit is handed back"
        } else {
            "an order is revived"
        })
    }

    pub async fn cancel(&mut self) -> Option<Outcome> {
        let old = self.any_order_but_rather(|it| it.status == "pending", |it| it.held() > 0)?;
        self.post(&old, "cancel", json!({})).await.is(200);
        Some(match old.held() {
            0 => "an order is cancelled",
            _ => "an order is cancelled with a deposit",
        })
    }

    pub async fn cancel_show(&mut self) -> Option<Outcome> {
        let id = self.any_live_show().id;
        let is_here = |order: &OrderCopy| order.valid_tickets().iter().any(|it| it.show_id == id);
        self.any_order(is_here)?;
        self.any(self.shows.iter().filter(|show| !show.is_cancelled && show.id != id))?;
        // Or Stripe's news could change the orders in the same step.
        self.has_heard_everything.then_some(())?;

        self.note(format!("{id} is cancelled"));
        self.app.post(format!("/v1/shows/{id}/cancel"), json!({})).admin().new_key().await.is(200);
        self.shows.iter_mut().for_each(|show| show.is_cancelled |= show.id == id);
        self.deliver().await;
        for old in self.orders.iter().filter(|order| is_here(order)) {
            let new = self.read(&old.id).await;
            let mut others = old.valid_tickets();
            others.retain(|ticket| ticket.show_id != id);
            assert_eq!(new.valid_tickets(), others);
            match others.is_empty() {
                true => assert_eq!(new.net(), 0, "{new:#?}"),
                false => assert_eq!(new.sum(|it| it.kind == "donation"), old.donation, "{new:#?}"),
            }
        }
        Some("a show is cancelled")
    }

    /// What staff would do before they close the books.
    pub async fn settle_every_order(&mut self) {
        self.app.advance_seconds(86_400);
        self.deliver().await;
        self.read_orders().await;
        for order in self.orders.clone() {
            for refund in order.refunds.iter().filter(|refund| refund.is_to_hand_back()) {
                self.post(&order, &format!("refunds/{}/confirm", refund.id), json!({}))
                    .await
                    .is(200);
            }
            if order.balance_due > 0 {
                self.post(&order, "payments", json!({ "method": "cash" })).await.is(201);
            }
            if order.amount_owed > 0 {
                let refund = json!({ "amount": order.amount_owed, "method": "transfer" });
                self.post(&order, "refunds", refund).await.is(201);
            }
        }
    }
}
