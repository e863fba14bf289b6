//! Orders that a release stored are found as new ones are.

use super::upgraded::Upgraded;
use crate::names::found;
use crate::support::stall::Stall;
use crate::support::*;

async fn run(app: &TestApp, sql: &'static str) {
    app.ctx.db.write("test", async move |tx| tx.sql(sql).run().await).await.unwrap();
}

async fn keys(app: &TestApp) -> Vec<Option<String>> {
    let mut conn = app.ctx.db.read().await.unwrap();
    conn.sql("SELECT DISTINCT name_key FROM orders").column().await.unwrap()
}

#[tokio::test]
async fn a_stored_name_is_found_in_any_order_and_without_its_accents() {
    let shop = Upgraded::from_format(5).await;
    let order = shop.order("paid").read().await;
    for names in found(&shop, order.str("show_id"), "o’buyer zoe").await {
        assert!(!names.is_empty() && names.iter().all(|name| *name == order["buyer"]["name"]));
    }
}

#[tokio::test]
async fn a_stored_orders_link_is_recovered_by_its_address() {
    let shop = Upgraded::from_format(5).await;
    let order = shop.order("paid").read().await;
    shop.run_jobs().await;
    shop.inbox.take();
    let email = order["buyer"]["email"].as_str().unwrap().to_uppercase();
    shop.post("/v1/orders/recover", json!({ "email": email })).await.is(202);
    shop.run_jobs().await;
    assert!(shop.inbox.only("Your tickets").text.contains(order.str("reference")));
}

#[tokio::test]
async fn replicas_that_start_together_fill_in_more_keys_than_one_write_takes() {
    let app = TestApp::start().await;
    app.order(&app.show().await, &[1]).await;
    run(
        &app,
        "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 2500)
         INSERT INTO orders (id, reference, cart_id, show_id, status, currency, tax_basis_points,
           buyer_name, search_text, promo_uses, created_at, expires_at)
         SELECT id || n, reference || n, cart_id || n, show_id, 'cancelled', currency, 0,
           buyer_name, search_text, 0, created_at, expires_at FROM orders, copies",
    )
    .await;
    let start = async || keys(&app.replica().await).await;
    let race = async { tokio::join!(start(), start()) };
    let (first, second) = app.database.collide("orders", 2, race).await;
    assert_eq!(first, [Some("ADA BUYER ADABUYER".to_owned())]);
    assert_eq!(second, first);
}

#[tokio::test]
async fn a_buyer_who_is_erased_as_a_replica_starts_gets_no_key() {
    let app = TestApp::start().await;
    let order = app.paid_order(&app.show().await, &[1]).await;
    order.post("refunds", json!({ "amount": 1, "reason": "Ill" })).admin().await.is(201);
    run(&app, "UPDATE orders SET name_key = NULL").await;

    // The erasure has changed the order by the time it reaches the refunds.
    let mut stall = Stall::at(&app.database, "refunds").await;
    let erasure = tokio::spawn(order.post("erase", json!({})).admin().into_future());
    stall.has_stopped(1).await;
    tokio::join!(app.replica(), async move { stall.has_stopped(2).await });
    erasure.await.unwrap().is(200);
    assert_eq!(keys(&app).await, [Some(String::new())]);
}
