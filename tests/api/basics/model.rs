//! Random operations and clock jumps, each checked against a model that knows only who has what.

use std::collections::BTreeSet;

use rand::prelude::*;

use super::ids;
use crate::support::*;

const SEATS: i64 = 12;
const LIMIT: usize = 4;
const PRICE: usize = 2500;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Cart,
    Deleted,
    Pending,
    Cancelled,
    Paid,
}

struct Buyer {
    cart: Cart,
    order_path: String,
    stage: Stage,
    seats: BTreeSet<i64>,
    /// Seats that it may have been given a substitute for.
    replaced: BTreeSet<i64>,
    deadline: u64,
    refunded: usize,
}

struct Model {
    app: TestApp,
    show: String,
    rng: StdRng,
    now: u64,
    buyers: Vec<Buyer>,
}

/// True if the model expects no refusal, and the server gave none.
#[track_caller]
fn goes_through(answer: &Answer, refusal: Option<&str>) -> bool {
    assert_eq!(answer["code"].as_str(), refusal, "{}", answer.text());
    assert_eq!(answer.status < 300, refusal.is_none(), "{}", answer.text());
    refusal.is_none()
}

impl Buyer {
    fn cart_refusal(&self, now: u64) -> Option<&'static str> {
        match self.stage {
            Stage::Cart => (now >= self.deadline).then_some("cart_expired"),
            Stage::Deleted => Some("not_found"),
            _ => Some("cart_checked_out"),
        }
    }

    fn order_refusal(&self, now: u64) -> Option<&'static str> {
        match self.stage {
            Stage::Paid => Some("order_already_paid"),
            Stage::Cancelled => Some("order_cancelled"),
            _ => (now >= self.deadline).then_some("order_expired"),
        }
    }

    fn order_post(&self, action: &str, body: Value) -> Call {
        self.cart.api.post(format!("{}/{action}", self.order_path), body).admin().new_key()
    }
}

impl Model {
    fn state(&self, seat: i64) -> char {
        let mut claims = self.buyers.iter().filter(|buyer| buyer.seats.contains(&seat));
        let state = claims.find_map(|buyer| match buyer.stage {
            Stage::Paid => Some('s'),
            Stage::Cart | Stage::Pending if self.now < buyer.deadline => Some('h'),
            _ => None,
        });
        state.unwrap_or('a')
    }

    async fn step(&mut self) {
        let who = self.buyers.len().saturating_sub(self.rng.random_range(1..=4));
        let has_order = self.buyers.get(who).map(|buyer| !buyer.order_path.is_empty());
        match (has_order, self.rng.random_range(0..20)) {
            (None, _) | (_, 0..=2) => self.open().await,
            (_, 3) => self.jump(who),
            (_, 4) => self.app.run_background_work().await,
            (_, 5) | (Some(false), 6..=12) => self.hold(who).await,
            (Some(false), 13 | 14) => self.release(who).await,
            (Some(false), 15) => self.delete(who).await,
            (Some(false), _) | (_, 6) => self.check_out(who).await,
            (_, 7..=12) => self.pay(who).await,
            (_, 13 | 14) => self.cancel(who).await,
            _ => self.refund(who).await,
        }
    }

    async fn open(&mut self) {
        let (cart, deadline) = (self.app.cart(&self.show).await, self.now + 600);
        let (order_path, seats, replaced) = Default::default();
        self.buyers.push(Buyer {
            cart,
            order_path,
            stage: Stage::Cart,
            seats,
            replaced,
            deadline,
            refunded: 0,
        });
    }

    /// To a deadline, to just before it, or anywhere.
    fn jump(&mut self, who: usize) {
        let left = self.buyers[who].deadline.saturating_sub(self.now);
        let choices = [left, left.saturating_sub(1), self.rng.random_range(1..400)];
        let seconds = *choices.choose(&mut self.rng).unwrap();
        self.app.advance_seconds(seconds);
        self.now += seconds;
    }

    async fn hold(&mut self, who: usize) {
        let asked: Vec<_> =
            (0..self.rng.random_range(1..=3)).map(|_| self.rng.random_range(1..=SEATS)).collect();
        let buyer = &self.buyers[who];
        // Asking again gets the earlier substitute, which this model does not remember.
        let again = asked.iter().any(|seat| buyer.replaced.contains(seat));
        let modes = &["substitute", "partial", "all_or_nothing"][usize::from(again)..];
        let mode = *modes.choose(&mut self.rng).unwrap();
        let answer = buyer.cart.post("holds", json!({ "seat_ids": asked, "mode": mode })).await;
        let named = BTreeSet::from_iter(asked);
        let (got, lost): (BTreeSet<i64>, BTreeSet<i64>) =
            named.iter().partition(|&&seat| buyer.seats.contains(&seat) || self.state(seat) == 'a');
        let held = BTreeSet::from_iter(answer.json.get("held").map(ids).unwrap_or_default());
        // Which seats stand in is the server's choice; they must have been free.
        let substitutes = &held - &named;
        assert!(substitutes.len() <= if mode == "substitute" { lost.len() } else { 0 });
        assert!(substitutes.iter().all(|&seat| self.state(seat) == 'a'));

        let nothing = (got.is_empty() && substitutes.is_empty())
            || (mode == "all_or_nothing" && !lost.is_empty());
        let refusal = (buyer.cart_refusal(self.now))
            .or(((&buyer.seats | &named).len() > LIMIT).then_some("cart_limit"))
            .or(nothing.then_some("seats_unavailable"));
        if goes_through(&answer, refusal) {
            assert_eq!(answer.status, if lost.is_empty() { 200 } else { 207 });
            assert_eq!(held, &got | &substitutes);
            let reason = |seat| if self.state(seat) == 's' { "sold" } else { "held" };
            let reasons =
                lost.iter().map(|&seat| json!({ "seat_id": seat, "reason": reason(seat) }));
            assert_eq!(answer["unavailable"], Value::from_iter(reasons));
            self.buyers[who].seats.extend(held);
            self.buyers[who].replaced.extend(lost.iter().filter(|_| !substitutes.is_empty()));
            assert_eq!(answer["cart"]["total"], self.buyers[who].seats.len() * PRICE);
        }
    }

    async fn release(&mut self, who: usize) {
        let buyer = &mut self.buyers[who];
        let cart = self.app.get(&buyer.cart.path).admin().await;
        let Some(item) = cart["items"].as_array().and_then(|all| all.choose(&mut self.rng)) else {
            return;
        };
        let path = format!("{}/items/{}", buyer.cart.path, item["id"].as_str().unwrap());
        let answer = self.app.delete(path).by(&buyer.cart.token).await;
        if goes_through(&answer, buyer.cart_refusal(self.now)) {
            assert!(buyer.seats.remove(&item["seat_id"].as_i64().unwrap()));
        }
    }

    async fn delete(&mut self, who: usize) {
        let buyer = &mut self.buyers[who];
        let answer = self.app.delete(&buyer.cart.path).by(&buyer.cart.token).if_match("*").await;
        if goes_through(&answer, buyer.cart_refusal(self.now)) {
            buyer.stage = Stage::Deleted;
        }
    }

    async fn check_out(&mut self, who: usize) {
        let buyer = &mut self.buyers[who];
        let answer = buyer.cart.check_out().await;
        let empty = buyer.seats.is_empty().then_some("validation_failed");
        if goes_through(&answer, buyer.cart_refusal(self.now).or(empty)) {
            buyer.order_path = format!("/v1/orders/{}", answer.str("id"));
            (buyer.stage, buyer.deadline) = (Stage::Pending, self.now + 900);
        }
    }

    async fn pay(&mut self, who: usize) {
        let (buyer, declines) = (&mut self.buyers[who], self.rng.random_bool(0.3));
        let outcome = if declines { "decline" } else { "approve" };
        let answer = buyer
            .order_post("payments", json!({ "method": "test", "test_outcome": outcome }))
            .await;
        if goes_through(
            &answer,
            buyer.order_refusal(self.now).or(declines.then_some("payment_declined")),
        ) {
            assert_eq!(answer["amount"], buyer.seats.len() * PRICE);
            buyer.stage = Stage::Paid;
        }
    }

    async fn cancel(&mut self, who: usize) {
        let buyer = &mut self.buyers[who];
        let refusal = buyer.order_refusal(self.now).filter(|_| buyer.stage != Stage::Cancelled);
        if goes_through(&buyer.order_post("cancel", json!({})).await, refusal) {
            buyer.stage = Stage::Cancelled;
        }
    }

    async fn refund(&mut self, who: usize) {
        let buyer = &mut self.buyers[who];
        let order = self.app.get(&buyer.order_path).admin().await;
        let ticket = order["tickets"].as_array().unwrap().choose(&mut self.rng).unwrap();
        let seat = ticket["seat_id"].as_i64().unwrap();
        let refusal = match buyer.stage {
            Stage::Paid => (!buyer.seats.contains(&seat)).then_some("ticket_void"),
            _ => Some("order_not_paid"),
        };
        let answer = buyer.order_post("refunds", json!({ "ticket_ids": [ticket["id"]] })).await;
        if goes_through(&answer, refusal) {
            buyer.seats.remove(&seat);
            buyer.refunded += 1;
        }
    }

    async fn check_orders(&self) {
        for buyer in self.buyers.iter().filter(|buyer| !buyer.order_path.is_empty()) {
            let status = match buyer.stage {
                Stage::Paid if buyer.seats.is_empty() => "refunded",
                Stage::Paid => "paid",
                Stage::Cancelled => "cancelled",
                _ if self.now >= buyer.deadline => "expired",
                _ => "pending",
            };
            let paid =
                if buyer.stage == Stage::Paid { buyer.seats.len() + buyer.refunded } else { 0 };
            let order = self.app.get(&buyer.order_path).admin().await;
            assert_eq!(order["status"], status);
            assert_eq!(order["amount_paid"], paid * PRICE);
            assert_eq!(order["amount_refunded"], buyer.refunded * PRICE);
        }
    }
}

async fn follows_the_model(seed: u64) {
    let app = TestApp::start().await;
    let show = app.show_with(json!({ "max_seats_per_cart": LIMIT }), grid(2, SEATS / 2)).await;
    let mut model =
        Model { app, show, rng: StdRng::seed_from_u64(seed), now: 0, buyers: Vec::new() };
    for step in 0..200 {
        model.step().await;
        let expected: String = (1..=SEATS).map(|seat| model.state(seat)).collect();
        assert_eq!(model.app.states(&model.show).await, expected, "seed {seed}, step {step}");
    }
    model.check_orders().await;
    model.app.audit().await;
}

#[tokio::test]
async fn seed_1() {
    follows_the_model(1).await;
}

#[tokio::test]
async fn seed_2() {
    follows_the_model(2).await;
}

#[tokio::test]
async fn seed_3() {
    follows_the_model(3).await;
}
