//! The steps that many tests take on the way to what they test.

use serde_json::{Value, json};

use super::{ADMIN_KEY, Answer, Api, Call};

/// A show whose `Standard` seats cost 25.00 EUR, with `changes` merged in.
pub fn show_fields(changes: Value) -> Value {
    let mut show = json!({
        "title": "The Tempest", "venue": "Old Mill", "starts_at": "2099-03-27T19:30:00",
        "time_zone": "Europe/Berlin", "currency": "EUR",
        "prices": [{ "category": "Standard", "amount": 2500 }],
    });
    json_patch::merge(&mut show, &changes);
    show
}

/// A plan whose seat ids run along each row, from the front.
pub fn grid(rows: i64, seats_per_row: i64) -> Value {
    let seat = |index: i64| {
        let (row, number) = (index / seats_per_row + 1, index % seats_per_row + 1);
        json!({ "row": row.to_string(), "number": number.to_string(), "x": number * 30, "y": row * 40 })
    };
    json!({ "seats": (0..rows * seats_per_row).map(seat).collect::<Vec<_>>() })
}

pub fn row_and_pit(seats: i64, capacity: i64) -> Value {
    let mut plan = grid(1, seats);
    plan["areas"] = json!([{ "name": "Pit", "capacity": capacity }]);
    plan
}

impl Api {
    /// The id of a show on sale with 5 rows of 10.
    pub async fn show(&self) -> String {
        self.show_with(json!({}), grid(5, 10)).await
    }

    pub async fn show_with(&self, changes: Value, plan: Value) -> String {
        let id = self.draft(changes).await;
        self.put(format!("/v1/shows/{id}/plan")).json(plan).admin().await.is(201);
        self.edit_show(&id, json!({ "status": "on_sale" })).await.is(200);
        id
    }

    pub async fn draft(&self, changes: Value) -> String {
        self.post("/v1/shows", show_fields(changes)).admin().await.is(201).str("id").to_owned()
    }

    pub fn edit_show(&self, id: &str, patch: Value) -> Call {
        self.patch(format!("/v1/shows/{id}"), patch).admin().if_match("*")
    }

    pub fn edit_profile(&self, patch: Value) -> Call {
        self.patch("/v1/shop/profile", patch).admin().if_match("*")
    }

    pub async fn production(&self, fields: Value) -> String {
        self.post("/v1/productions", fields).admin().await.is(201).str("id").to_owned()
    }

    pub async fn staff_key(&self, role: &str) -> String {
        let key = self.post("/v1/keys", json!({ "name": format!("a {role}"), "role": role }));
        key.admin().await.is(201).str("key").to_owned()
    }

    /// Each seat's exact status by id, as its first letter.
    pub async fn states(&self, show: &str) -> String {
        let seats = self.get(format!("/v1/shows/{show}/seats?limit=1000")).admin().await.is(200);
        let seats = seats["items"].as_array().unwrap();
        seats.iter().map(|seat| &seat["status"].as_str().unwrap()[..1]).collect()
    }

    pub async fn cart(&self, show: &str) -> Cart {
        self.cart_of(&self.post("/v1/carts", json!({ "show_id": show })).await.is(201).json)
    }

    pub fn cart_of(&self, cart: &Value) -> Cart {
        let [id, token] = ["id", "token"].map(|member| cart[member].as_str().unwrap());
        Cart { api: self.clone(), path: format!("/v1/carts/{id}"), token: token.to_owned() }
    }

    /// Its calls carry the admin key.
    pub fn order_of(&self, order: &Value) -> Order {
        let id = order["id"].as_str().unwrap().to_owned();
        Order { api: self.clone(), path: format!("/v1/orders/{id}"), id, token: ADMIN_KEY.into() }
    }

    /// An unpaid order.
    pub async fn order(&self, show: &str, seat_ids: &[i64]) -> Order {
        let cart = self.cart(show).await;
        cart.hold(seat_ids).await.is(200);
        cart.order().await
    }

    pub async fn paid_order(&self, show: &str, seat_ids: &[i64]) -> Order {
        let order = self.order(show, seat_ids).await;
        order.pay("test").await.is(201);
        order
    }
}

/// Its calls carry its token.
#[derive(Clone)]
pub struct Cart {
    pub api: Api,
    pub path: String,
    pub token: String,
}

impl Cart {
    pub async fn read(&self) -> Answer {
        self.api.get(&self.path).by(&self.token).await.is(200)
    }

    pub fn post(&self, action: &str, body: Value) -> Call {
        self.api.post(format!("{}/{action}", self.path), body).by(&self.token)
    }

    pub fn hold(&self, seat_ids: &[i64]) -> Call {
        self.post("holds", json!({ "seat_ids": seat_ids }))
    }

    pub fn check_out(&self) -> Call {
        let buyer = json!({ "name": "Ada Buyer", "email": "ada@example.org" });
        self.post("checkout", json!({ "buyer": buyer })).if_match("*").new_key()
    }

    pub async fn order(&self) -> Order {
        self.order_by(self.check_out()).await
    }

    pub async fn order_by(&self, checkout: Call) -> Order {
        Order { token: self.token.clone(), ..self.api.order_of(&checkout.await.is(201).json) }
    }
}

/// Its calls carry its cart's token, and a new idempotency key.
#[derive(Clone)]
pub struct Order {
    pub api: Api,
    pub id: String,
    pub path: String,
    pub token: String,
}

impl Order {
    pub async fn read(&self) -> Answer {
        self.api.get(&self.path).admin().await.is(200)
    }

    pub fn post(&self, action: &str, body: Value) -> Call {
        self.api.post(format!("{}/{action}", self.path), body).by(&self.token).new_key()
    }

    pub fn edit(&self, patch: Value) -> Call {
        self.api.patch(&self.path, patch).by(&self.token).if_match("*")
    }

    pub fn pay(&self, method: &str) -> Call {
        self.post("payments", json!({ "method": method }))
    }
}
