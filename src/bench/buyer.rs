//! What a simulated buyer does.

use reqwest::{Method, RequestBuilder};
use serde::Deserialize;
use serde_json::{Value, json};

use super::api::Api;
use crate::problem::Result;

#[derive(Deserialize)]
pub struct Cart {
    id: String,
    token: String,
}

#[derive(Deserialize)]
pub struct Held {
    pub held: Vec<i64>,
    pub quantity: i64,
    cart: Tagged,
}

#[derive(Deserialize)]
struct Tagged {
    id: String,
    etag: String,
}

#[derive(Deserialize)]
struct Payment {
    amount: i64,
}

impl Cart {
    pub async fn open(api: &Api, show_id: &str) -> Result<Cart> {
        api.send(|| Cart::request(api, show_id)).await?.json()
    }

    pub async fn open_unless_busy(api: &Api, show_id: &str) -> Result<Option<Cart>> {
        api.send_once(Cart::request(api, show_id)).await?.map(|answer| answer.json()).transpose()
    }

    /// `None` if it is not this pass's turn.
    pub async fn open_with(api: &Api, show_id: &str, pass: &str) -> Result<Option<Cart>> {
        let body = json!({ "show_id": show_id, "queue_pass": pass });
        api.send(|| api.request(Method::POST, "carts").json(&body)).await?.unless_conflict()
    }

    fn request(api: &Api, show_id: &str) -> RequestBuilder {
        api.request(Method::POST, "carts").json(&json!({ "show_id": show_id }))
    }

    pub async fn hold(
        &self,
        api: &Api,
        seat_ids: impl Iterator<Item = i64>,
    ) -> Result<Option<Held>> {
        self.ask(api, "holds", json!({ "seat_ids": seat_ids.collect::<Vec<_>>() })).await
    }

    pub async fn hold_best(&self, api: &Api, quantity: i64) -> Result<Option<Held>> {
        self.ask(api, "holds/best-available", json!({ "quantity": quantity })).await
    }

    pub async fn hold_standing(&self, api: &Api, quantity: i64) -> Result<Option<Held>> {
        self.ask(api, "holds/area", json!({ "area_id": 1, "quantity": quantity })).await
    }

    /// With a key, for when an answer may be lost.
    pub async fn hold_best_once(&self, api: &Api, quantity: i64) -> Result<Option<Held>> {
        let (path, body) =
            (format!("carts/{}/holds/best-available", self.id), json!({ "quantity": quantity }));
        let hold = || api.request(Method::POST, &path).bearer_auth(&self.token).json(&body);
        api.send(|| hold().header("Idempotency-Key", quantity)).await?.unless_conflict()
    }

    async fn ask(&self, api: &Api, action: &str, body: Value) -> Result<Option<Held>> {
        let path = format!("carts/{}/{action}", self.id);
        let hold = || api.request(Method::POST, &path).bearer_auth(&self.token).json(&body);
        api.send(hold).await?.unless_conflict()
    }

    /// Checks out and pays, and returns what was charged.
    pub async fn buy(&self, api: &Api, held: &Held) -> Result<i64> {
        let post = |path: &str, key: &str, body: Value| {
            api.request(Method::POST, path)
                .bearer_auth(&self.token)
                .header("Idempotency-Key", key)
                .json(&body)
        };
        // A domain that can receive no mail, should the server be set up to send it.
        let buyer =
            || json!({ "buyer": { "name": "Rehearsal", "email": "buyer@rehearsal.invalid" } });
        let checkout = format!("carts/{}/checkout", held.cart.id);
        let order =
            api.send(|| post(&checkout, "checkout", buyer()).header("If-Match", &held.cart.etag));
        let payments = format!("orders/{}/payments", order.await?.json::<Tagged>()?.id);
        let payment = api.send(|| post(&payments, "pay", json!({ "method": "test" })));
        Ok(payment.await?.json::<Payment>()?.amount)
    }
}
