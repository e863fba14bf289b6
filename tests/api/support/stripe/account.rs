//! The stand-in's ledger, and the rules of the calls that change it.

use std::collections::BTreeMap;

use boxoffice::clock::Clock;
use serde_json::{Value, json};

pub type Params = BTreeMap<String, String>;
/// An error is the message of a 400.
type Outcome = Result<Value, &'static str>;

/// Far below what is asked for, so that short lists need paging too.
const PAGE: usize = 3;

#[derive(Clone, Default)]
pub struct Account {
    pub clock: Clock,
    pub sessions: Vec<Value>,
    pub refunds: Vec<Value>,
    /// Not yet delivered.
    pub events: Vec<Value>,
    pub slow_refunds: bool,
    pub managed_payments: bool,
    /// Payment intents.
    pub disputed: Vec<Value>,
    ids_made: u64,
}

fn number(params: &Params, name: &str) -> Result<i64, &'static str> {
    params.get(name).and_then(|text| text.parse().ok()).ok_or("Missing or invalid integer")
}

fn metadata(params: &Params) -> Value {
    let name = |key: &str| Some(key.strip_prefix("metadata[")?.strip_suffix(']')?.to_owned());
    params.iter().filter_map(|(key, value)| Some((name(key)?, value.clone()))).collect()
}

pub fn stands(refund: &Value) -> bool {
    refund["status"] != "failed" && refund["status"] != "canceled"
}

/// Merges `changes` into the object with that id, and returns it.
fn change(objects: &mut [Value], id: &str, changes: Value) -> Value {
    let object = objects.iter_mut().find(|object| object["id"] == id).unwrap();
    object.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    object.clone()
}

pub fn list(objects: &[Value], url: &str, params: &Params) -> Value {
    let since = number(params, "created[gte]").unwrap_or(0);
    let until = number(params, "created[lte]").unwrap_or(i64::MAX);
    let mut newest_first = objects.iter().rev().filter(|object| {
        (since..=until).contains(&object["created"].as_i64().unwrap())
            && params.get("payment_intent").is_none_or(|id| object["payment_intent"] == *id)
    });
    if let Some(last) = params.get("starting_after") {
        newest_first.find(|object| object["id"] == *last).unwrap();
    }
    let data: Vec<_> = newest_first.by_ref().take(PAGE).collect();
    json!({ "object": "list", "url": url, "data": data, "has_more": newest_first.next().is_some() })
}

impl Account {
    pub fn now(&self) -> i64 {
        self.clock.now().unix_seconds()
    }

    fn new_id(&mut self, kind: &str) -> String {
        self.ids_made += 1;
        format!("{kind}_{:016x}", self.ids_made)
    }

    fn announce(&mut self, kind: &str, object: &Value) {
        let id = self.new_id("evt");
        self.events.push(json!({
            "id": id, "object": "event", "type": kind, "created": self.now(),
            "livemode": false, "pending_webhooks": 1, "data": { "object": object },
        }));
    }

    pub fn open(&mut self, params: &Params) -> Outcome {
        let currency = params.get("line_items[0][price_data][currency]").ok_or("No currency")?;
        let amount = number(params, "line_items[0][price_data][unit_amount]")?
            * number(params, "line_items[0][quantity]")?;
        let expires_at = number(params, "expires_at")?;
        let (minimum, step) = match currency.as_str() {
            "usd" | "eur" | "jpy" => (50, 1),
            "gbp" => (30, 1),
            "chf" => (50, 1),
            "isk" | "ugx" => (1, 100),
            "kwd" => (1, 10),
            _ => return Err("Invalid currency"),
        };
        if amount < minimum || amount % step != 0 {
            return Err("Invalid amount");
        } else if !(1800..=86_400).contains(&(expires_at - self.now())) {
            return Err("expires_at must be 30 minutes to 24 hours ahead");
        } else if params.keys().any(|name| name.starts_with("payment_method_types")) {
            return Err("Unknown parameter: payment_method_types");
        }
        let opts_out = params.get("managed_payments[enabled]").is_some_and(|it| it == "false");
        if self.managed_payments && !opts_out {
            return Err("With Managed Payments, a product needs a tax code");
        }
        let id = self.new_id("cs_test");
        let session = json!({
            "id": id, "object": "checkout.session", "mode": params["mode"], "livemode": false,
            "status": "open", "payment_status": "unpaid", "payment_intent": null,
            "url": format!("https://checkout.invalid/{id}"), "success_url": params["success_url"],
            "amount_total": amount, "currency": currency, "metadata": metadata(params),
            "client_reference_id": params.get("client_reference_id"),
            "customer_email": params.get("customer_email"),
            "created": self.now(), "expires_at": expires_at,
            "automatic_tax": {}, "custom_fields": [], "custom_text": {},
            "payment_method_types": ["card"], "shipping_options": [],
        });
        self.sessions.push(session.clone());
        Ok(session)
    }

    pub fn session(&self, id: &str) -> Outcome {
        self.sessions.iter().find(|session| session["id"] == id).cloned().ok_or("No such session")
    }

    pub fn change_session(&mut self, id: &str, event: &str, changes: Value) -> Value {
        let session = change(&mut self.sessions, id, changes);
        self.announce(&format!("checkout.session.{event}"), &session);
        session
    }

    pub fn complete(&mut self, id: &str, payment_status: &str) {
        let changes = json!({
            "status": "complete", "payment_status": payment_status, "url": null,
            "payment_intent": self.new_id("pi"),
        });
        self.change_session(id, "completed", changes);
    }

    pub fn expire(&mut self, id: &str) -> Outcome {
        if self.session(id)?["status"] != "open" {
            return Err("Only an open session can be expired");
        }
        Ok(self.change_session(id, "expired", json!({ "status": "expired", "url": null })))
    }

    pub fn expire_overdue(&mut self) {
        for session in self.sessions.clone() {
            if session["expires_at"].as_i64() <= Some(self.now()) {
                let _ = self.expire(session["id"].as_str().unwrap());
            }
        }
    }

    pub fn refund(&mut self, params: &Params) -> Outcome {
        let (charge, amount) = (&params["payment_intent"], number(params, "amount")?);
        let paid = (self.sessions.iter())
            .find(|it| it["payment_intent"] == *charge && it["payment_status"] == "paid")
            .ok_or("No such charge")?;
        if self.disputed.contains(&paid["payment_intent"]) {
            return Err("The charge is disputed, and cannot be refunded");
        }
        let earlier =
            self.refunds.iter().filter(|it| it["payment_intent"] == *charge && stands(it));
        let refunded: i64 = earlier.map(|it| it["amount"].as_i64().unwrap()).sum();
        if !(1..=paid["amount_total"].as_i64().unwrap() - refunded).contains(&amount) {
            return Err("The amount is more than is left of the charge");
        }
        let currency = paid["currency"].clone();
        let refund = json!({
            "id": self.new_id("re"), "object": "refund", "amount": amount, "currency": currency,
            "payment_intent": charge, "metadata": metadata(params), "created": self.now(),
            "status": if self.slow_refunds { "pending" } else { "succeeded" },
            "pending_reason": self.slow_refunds.then_some("processing"),
        });
        self.refunds.push(refund.clone());
        self.announce("refund.created", &refund);
        let charge =
            json!({ "id": self.new_id("ch"), "object": "charge", "payment_intent": charge });
        self.announce("charge.refunded", &charge);
        Ok(refund)
    }

    pub fn change_last_refund(&mut self, changes: Value) {
        let id = self.refunds.last().unwrap()["id"].as_str().unwrap().to_owned();
        let refund = change(&mut self.refunds, &id, changes);
        let event = if refund["status"] == "failed" { "refund.failed" } else { "refund.updated" };
        self.announce(event, &refund);
    }
}
