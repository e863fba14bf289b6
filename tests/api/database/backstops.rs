//! Behind the locks stand unique indexes, which no request reaches while the locks work. So these
//! tests write what a faulty release might.

use boxoffice::db::Tx;

use crate::money::shop::*;

#[tokio::test]
async fn the_database_itself_refuses_to_sell_or_charge_twice() {
    let shop = Shop::open().await;
    shop.paid_order(&shop.show, &[1]).await;
    shop.at_stripe(&[2]).await;
    shop.at_stripe(&[3]).await;
    for sql in [
        "UPDATE tickets SET status = 'valid', seat_id = 1",
        "UPDATE payments SET order_id = (SELECT min(id) FROM orders)",
        "UPDATE orders SET cart_id = 'the same'",
    ] {
        let write = shop.ctx.db.write("tamper", async move |tx: &mut Tx| tx.sql(sql).run().await);
        let refusal = format!("{:?}", write.await.expect_err(sql));
        assert!(refusal.to_lowercase().contains("unique"), "{refusal}");
    }
}
