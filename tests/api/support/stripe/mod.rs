//! A stand-in for Stripe on loopback. Its ledger is the truth about who paid what.
//!
//! Events wait until a test takes them, so the test decides which arrive, when and how often.

mod account;
mod wire;

use std::sync::MutexGuard;

use boxoffice::clock::Clock;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};

use super::gate::Gate;
use super::{Answer, Api, Call, TestApp};
use account::{Params, stands};
pub use wire::{Fault, Memory, Op, When};

pub const SECRET_KEY: &str = "sk_test_stand_in";
pub const WEBHOOK_SECRET: &str = "whsec_stand_in";

#[derive(Clone)]
pub struct Stripe {
    pub url: String,
    shared: wire::Shared,
}

pub fn session_of(payment: &Answer) -> String {
    payment.str("redirect_url").rsplit('/').next().unwrap().to_owned()
}

pub fn signature(secret: &str, timestamp: i64, body: &str) -> String {
    let mac = Hmac::<sha2::Sha256>::new_from_slice(secret.as_bytes()).unwrap();
    hex::encode(mac.chain_update(format!("{timestamp}.{body}")).finalize().into_bytes())
}

impl Stripe {
    pub async fn start(clock: Clock) -> Stripe {
        let shared = wire::Shared::default();
        shared.lock().unwrap().account.clock = clock;
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let router = axum::Router::new().fallback(wire::handle).with_state(shared.clone());
        tokio::spawn(async { axum::serve(listener, router).await });
        Stripe { url, shared }
    }

    fn inner(&self) -> MutexGuard<'_, wire::Inner> {
        self.shared.lock().unwrap()
    }

    /// Every charge, and every refund that has not failed, in Stripe's units.
    pub fn ledger(&self) -> (Vec<i64>, Vec<i64>) {
        let account = &self.inner().account;
        let paid = account.sessions.iter().filter(|it| it["payment_status"] == "paid");
        let refunds = account.refunds.iter().filter(|it| stands(it));
        (
            paid.map(|it| it["amount_total"].as_i64().unwrap()).collect(),
            refunds.map(|it| it["amount"].as_i64().unwrap()).collect(),
        )
    }

    /// Takes over the ledger of the stand-in that a stored database knew.
    pub fn restore(&self, ledger: &Value) {
        let account = &mut self.inner().account;
        account.sessions = ledger["sessions"].as_array().unwrap().clone();
        account.refunds = ledger["refunds"].as_array().unwrap().clone();
    }

    pub fn memory(&self) -> Memory {
        self.inner().memory()
    }

    pub fn go_back_to(&self, memory: &Memory) {
        self.inner().go_back_to(memory);
    }

    pub fn sessions(&self) -> Vec<Value> {
        self.inner().account.sessions.clone()
    }

    pub fn session(&self, id: &str) -> Value {
        self.inner().account.session(id).unwrap()
    }

    pub fn calls(&self, op: Op) -> usize {
        self.inner().calls.iter().filter(|&&call| call == op).count()
    }

    /// Spoils the next call of that kind.
    pub fn fail(&self, op: Op, when: When, fault: Fault) {
        self.inner().faults.push((op, when, fault));
    }

    pub fn hold(&self, op: Op, when: When) -> Gate {
        let (gate, stop) = Gate::new();
        self.fail(op, when, Fault::Hold(stop));
        gate
    }

    pub fn set_down(&self, down: bool) {
        self.inner().down = down;
    }

    pub fn turn_on_managed_payments(&self) {
        self.inner().account.managed_payments = true;
    }

    /// Makes the key a restricted one, which may not make these calls.
    pub fn forbid(&self, ops: &[Op]) {
        self.inner().forbidden = ops.to_vec();
    }

    /// From now on each endpoint takes that many calls in a second.
    pub fn limit_rate(&self, calls: usize) {
        self.inner().rate.limit = Some(calls);
    }

    pub fn calls_over_the_rate(&self) -> usize {
        self.inner().rate.refused
    }

    /// The buyer's bank takes the money back.
    pub fn dispute(&self, session: &str) {
        let charge = self.session(session)["payment_intent"].clone();
        self.inner().account.disputed.push(charge);
    }

    /// The buyer pays by card.
    #[track_caller]
    pub fn pay(&self, session: &str) {
        assert_eq!(self.session(session)["status"], "open");
        self.pay_although_closed(session);
    }

    /// False if its page no longer takes a card.
    pub fn try_to_pay(&self, session: &str) -> bool {
        self.inner().account.expire_overdue();
        let is_open = self.session(session)["status"] == "open";
        is_open.then(|| self.pay(session)).is_some()
    }

    /// What Stripe promises not to do, for the defences that do not rely on the promise.
    pub fn pay_although_closed(&self, session: &str) {
        self.inner().account.complete(session, "paid");
    }

    pub fn start_bank_debit(&self, session: &str) {
        self.inner().account.complete(session, "unpaid");
    }

    pub fn end_bank_debit(&self, session: &str, paid: bool) {
        let (event, status) = if paid {
            ("async_payment_succeeded", "paid")
        } else {
            ("async_payment_failed", "unpaid")
        };
        self.inner().account.change_session(session, event, json!({ "payment_status": status }));
    }

    pub fn refund_in_dashboard(&self, session: &str, amount: i64) {
        let charge = self.session(session)["payment_intent"].as_str().unwrap().to_owned();
        let params = [("payment_intent".into(), charge), ("amount".into(), amount.to_string())];
        self.inner().account.refund(&Params::from(params)).unwrap();
    }

    /// From now on refunds start as `pending`.
    pub fn slow_refunds(&self) {
        self.inner().account.slow_refunds = true;
    }

    pub fn end_last_refund(&self, status: &str) {
        let reason = (status == "failed").then_some("expired_or_canceled_card");
        let changes = json!({ "status": status, "failure_reason": reason, "pending_reason": null });
        self.inner().account.change_last_refund(changes);
    }

    pub fn delay_last_refund(&self, reason: &str) {
        self.inner().account.change_last_refund(json!({ "pending_reason": reason }));
    }

    /// The events since the last call, oldest first.
    pub fn take_events(&self) -> Vec<Value> {
        std::mem::take(&mut self.inner().account.events)
    }

    pub fn put_events_back(&self, events: Vec<Value>) {
        self.inner().account.events.splice(..0, events);
    }

    /// Delivers events and runs jobs until there is neither.
    pub async fn deliver(&self, app: &TestApp) {
        loop {
            let events = self.take_events();
            for event in &events {
                self.send(app, event).await.is(200);
            }
            app.run_jobs().await;
            if events.is_empty() {
                return;
            }
        }
    }

    pub fn send(&self, to: &Api, event: &Value) -> Call {
        let (now, body) = (self.inner().account.now(), format!("{event:#}"));
        let header = format!("t={now},v1={}", signature(WEBHOOK_SECRET, now, &body));
        let call = to.call(reqwest::Method::POST, "/v1/providers/stripe/events");
        call.header("stripe-signature", &header).bytes("application/json; charset=utf-8", body)
    }
}
