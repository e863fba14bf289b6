//! Orders that a release stored get their lines.

use super::upgraded::Upgraded;
use crate::support::*;

/// More cancelled orders than one write takes.
const COPIES: &str = "
    WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 2500)
    INSERT INTO orders (id, reference, cart_id, show_id, status, currency, tax_basis_points,
      search_text, promo_uses, created_at, expires_at)
    SELECT 'copy_' || n, 'copy_' || n, 'copy_' || n, (SELECT min(show_id) FROM orders), 'cancelled',
      'EUR', 0, '', 0, 0, 0 FROM copies;
    INSERT INTO tickets SELECT id, 1, id, 'pending', id, show_id, 1, NULL, '', '', '', 700, 0
      FROM orders WHERE id LIKE 'copy%';";

#[tokio::test]
async fn every_stored_order_has_lines_that_add_up_to_its_money() {
    let shop = Upgraded::from_format(5).await;
    for name in shop.released.orders.as_object().unwrap().keys() {
        let order = shop.order(name).read().await;
        let [paid, refunded, owed] =
            ["amount_paid", "amount_refunded", "amount_owed"].map(|it| order[it].as_i64().unwrap());
        let net: i64 = numbers(&order["lines"], "amount").iter().sum();
        match order["paid_at"].is_null() {
            true => assert_eq!(net, order["total"], "{name}"),
            false => assert_eq!(
                (net, &order["balance_due"]),
                (paid - refunded - owed, &json!(0)),
                "{name}"
            ),
        }
        assert_eq!(owed > 0, name == "refund_failed", "{name}");
    }
    let moved = shop.order("moved").read().await;
    assert_ne!(moved["lines"][0]["show_id"], moved["show_id"]);
    assert_eq!(moved["lines"][0]["show_id"], moved["tickets"][0]["show_id"]);
}

#[tokio::test]
async fn replicas_that_take_up_an_interrupted_upgrade_give_each_order_its_lines_once() {
    let shop = Upgraded::after(5, COPIES).await;
    for interruption in [
        "DELETE FROM lines WHERE order_id > 'copy_2' AND order_id LIKE 'copy%'",
        "INSERT INTO orders_without_lines SELECT id FROM orders WHERE id NOT IN (SELECT order_id FROM lines)",
    ] {
        shop.ctx.db.write("test", async move |tx| tx.sql(interruption).run().await).await.unwrap();
    }
    let refusal = boxoffice::audit::run(&shop.ctx.db).await.unwrap_err();
    assert!(refusal.to_string().contains("upgrade is unfinished"), "{refusal}");

    let start = async || {
        let mut conn = shop.replica().await.ctx.db.read().await.unwrap();
        let lines = conn.sql("SELECT count(*) FROM lines WHERE order_id LIKE 'copy%'");
        lines.value::<i64>().await.unwrap()
    };
    let race = async { tokio::join!(start(), start()) };
    assert_eq!(
        shop.database.collide("orders_without_lines", 2, race).await,
        (Some(2500), Some(2500))
    );
    shop.audit().await;
}
