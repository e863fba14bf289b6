//! Steps that make orders, end them and bring them back.

use super::order::{Money, OrderCopy, sum_of};
use super::steps::Outcome;
use super::theatre::{PACKAGE_PRICES, SEATS, TICKET_TYPES, Theatre};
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
            let show_id = if self.chance(25) { self.any_live_show().id } else { show.id.clone() };
            let seat = json!({ "show_id": show_id, "seat_ids": [self.up_to(SEATS)], "ticket_type": ticket_type });
            if self.chance(20) || cart.post("holds", seat).await.status != 200 {
                let place = json!({ "show_id": show_id, "area_id": 1, "quantity": 1, "ticket_type": ticket_type });
                cart.post("holds/area", place).await.is(200);
            }
        }
        let kind = self.up_to(3) as usize - 1;
        let package = json!({ "package_id": self.package_id, "quantity": 1, "ticket_type": TICKET_TYPES[kind] });
        let subscribes = self.chance(25) && cart.post("holds/package", package).await.status == 200;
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
        let show_of = |id: &String| self.shows.iter().find(|show| show.id == *id).unwrap();
        for ticket in &order.tickets {
            let has_none = by_staff || ticket.amount == 0 || ticket.package_id.is_some();
            assert_eq!(ticket.fee, if has_none { 0 } else { show_of(&ticket.show_id).fee });
        }
        let shares = order.tickets.iter().filter(|it| it.package_id.is_some()).map(|it| it.amount);
        assert_eq!(shares.sum::<i64>(), if subscribes { PACKAGE_PRICES[kind] } else { 0 });
        for line in order.lines.iter().filter(|line| line.kind != "donation") {
            let rate = show_of(line.show_id.as_ref().unwrap()).tax_basis_points as f64;
            assert_eq!(line.tax, (line.amount as f64 * rate / (10_000.0 + rate)).round() as i64);
        }
        Some(match &order {
            _ if order.status == "paid" => "an order is free",
            _ if subscribes => "an order has a package",
            _ if order.tickets.iter().any(|it| it.show_id != show.id) => {
                "a basket has several shows"
            }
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
        let mut deposit = old.held() + to_hand_back(&old);
        if new.tickets.iter().any(|ticket| new.has_dropped(ticket)) {
            deposit = deposit.min(new.total);
        }
        assert_eq!((new.held(), new.balance_due), (deposit, (new.total - deposit).max(0)));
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
        let mut outcome = "a show is cancelled";
        for old in self.orders.iter().filter(|order| order.status == "pending") {
            let (new, share) =
                (self.read(&old.id).await, old.sum(|it| it.show_id.as_ref() == Some(&id)));
            if old.kept_tickets().all(|ticket| ticket.show_id == id) {
                assert_eq!(new.status, "cancelled");
            } else if share > 0 {
                let rest = old.total - share;
                assert_eq!((new.total, new.held()), (rest, old.held().min(rest)), "{new:#?}");
                assert_eq!(new.status, if old.held() < rest { "pending" } else { "paid" });
                outcome = "a show is cancelled, and an unpaid order goes on";
            }
        }
        Some(outcome)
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
