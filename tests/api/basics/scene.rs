//! The operations of the served API description, and real resources to aim them at.

use reqwest::Method;

use crate::support::*;

pub struct Operation {
    pub method: Method,
    pub path: String,
    pub described: Value,
}

impl Operation {
    pub async fn all(api: &Api) -> Vec<Operation> {
        let description = api.get("/openapi.json").await.is(200);
        let mut operations = Vec::new();
        for (path, methods) in description["paths"].as_object().unwrap() {
            for (method, described) in methods.as_object().unwrap() {
                let method = method.to_uppercase().parse().unwrap();
                operations.push(Operation {
                    method,
                    path: path.clone(),
                    described: described.clone(),
                });
            }
        }
        operations
    }

    pub fn takes_json(&self) -> bool {
        self.described["requestBody"]["content"].get("application/json").is_some()
    }
}

/// A show with an open cart and a paid order.
pub struct Scene {
    pub show: String,
    pub cart: Cart,
    pub order: Order,
    pub order_token: String,
    /// By the path segment that comes before each in a route.
    ids: Value,
}

impl Scene {
    pub async fn new(api: &Api) -> Scene {
        let show = api.show_with(json!({}), grid(1, 3)).await;
        let wish = json!({ "email": "kim@example.org", "quantity": 4 });
        let entry = api.post(format!("/v1/shows/{show}/waiting-list"), wish).admin().await.is(201);
        let (cart, order) = (api.cart(&show).await, api.paid_order(&show, &[2]).await);
        let held = cart.hold(&[1]).await.is(200);
        let link = api.get(format!("{}/link", order.path)).admin().await.is(200);
        let key = api.post("/v1/keys", json!({ "name": "spare", "role": "door" })).admin().await;
        let promo = json!({ "code": "TEN", "show_id": show, "percent": 10, "uses": 1 });
        let refund = order.post("refunds", json!({ "amount": 1 })).admin().await.is(201);
        let package = api.package(&[&show], 100).await;
        let code = json!({ "code": "EARLY", "show_id": show, "uses": 1 });
        let ids = json!({
            "shows": show, "seats": "3", "keys": key["id"], "waiting-list": entry["id"],
            "carts": held["cart"]["id"], "items": held["cart"]["items"][0]["id"],
            "orders": order.id, "tickets": order.read().await["tickets"][0]["id"],
            "refunds": refund["id"], "invoices": order.invoice().await.is(201)["id"], "packages": package,
            "access-codes": api.post("/v1/access-codes", code).admin().await.is(201)["id"],
            "promo-codes": api.post("/v1/promo-codes", promo).admin().await.is(201)["id"],
        });
        Scene { show, cart, order, order_token: link.str("token").to_owned(), ids }
    }

    /// The route's path. A kind of resource that the scene lacks gets an id that names nothing.
    pub fn path(&self, route: &str) -> String {
        let segments: Vec<_> = route.split('/').collect();
        let fill = |pair: &[&str]| match pair[1].starts_with('{') {
            true => format!("/{}", self.ids[pair[0]].as_str().unwrap_or("nothing")),
            false => format!("/{}", pair[1]),
        };
        segments.windows(2).map(fill).collect()
    }
}
