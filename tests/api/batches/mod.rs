//! Requests that share a transaction.

mod faults;
mod holds;
mod locks;
mod sales;
mod trips;

use futures_util::future::join_all;

use crate::support::*;

async fn on_postgres() -> Option<TestApp> {
    Database::postgres().await?;
    Some(TestApp::start().await)
}

impl TestApp {
    async fn carts<const N: usize>(&self, show: &str) -> [Cart; N] {
        join_all((0..N).map(|_| self.cart(show))).await.try_into().ok().unwrap()
    }

    /// The first holds seat 1, and so on.
    async fn holding_carts<const N: usize>(&self, show: &str) -> [Cart; N] {
        let carts = self.carts(show).await;
        for (cart, seat) in carts.iter().zip(1..) {
            cart.hold(&[seat]).await.is(200);
        }
        carts
    }

    async fn orders<const N: usize>(&self, show: &str) -> [Order; N] {
        let carts: [Cart; N] = self.holding_carts(show).await;
        join_all(carts.iter().map(Cart::order)).await.try_into().ok().unwrap()
    }

    /// How many transactions this kind of write has had, and how many of them were undone.
    fn batches_of(&self, write: &str) -> [u32; 2] {
        let metrics = self.ctx.db.render_metrics();
        ["batch_size_count", "batches_undone_total"].map(|name| {
            let start = format!("boxoffice_{name}{{write=\"{write}\"}} ");
            let count = metrics.lines().find_map(|line| line.strip_prefix(&start));
            count.map_or(0, |count| count.parse().unwrap())
        })
    }

    async fn show_with_floor(&self, capacity: i64) -> String {
        let mut plan = grid(5, 10);
        plan["areas"] = json!([{ "name": "Floor", "capacity": capacity }]);
        self.show_with(json!({}), plan).await
    }
}

impl Cart {
    pub fn stand(&self, quantity: i64, mode: &str) -> Call {
        self.post("holds/area", json!({ "area_id": 1, "quantity": quantity, "mode": mode }))
    }
}
