//! A ticket is moved to another show, which is then cancelled and deleted.

use boxoffice::db::Tx;

use super::shop::*;

/// An order whose only ticket has moved to a second show, and that show's path.
async fn moved_order(shop: &Shop) -> (Order, String) {
    let (order, other) = (shop.paid_order(&shop.show, &[1]).await, shop.show().await);
    let ticket = order.read().await["tickets"][0]["id"].clone();
    let exchange = json!({ "ticket_id": ticket, "seat_id": 1, "show_id": other });
    order.post("exchanges", exchange).admin().await.is(200);
    shop.run_jobs().await;
    shop.inbox.take();
    (order, format!("/v1/shows/{other}"))
}

#[tokio::test]
async fn a_show_that_a_refunded_ticket_names_cannot_be_deleted() {
    let shop = Shop::open().await;
    let (order, other) = moved_order(&shop).await;
    refund(&order, json!({ "all": true })).await.is(201);
    shop.delete(&other).admin().if_match("*").await.refused_with(409, "show_has_orders");
}

#[tokio::test]
async fn an_order_whose_show_the_release_deleted_is_still_read_mailed_and_audited() {
    let shop = Shop::open().await;
    let (order, other) = moved_order(&shop).await;
    shop.inbox.refuse_with(Some(451));
    shop.post(format!("{other}/cancel"), json!({})).admin().new_key().await.is(200);
    shop.run_jobs().await;
    assert_eq!(shop.list(&format!("/v1/jobs?subject={}", order.id)).await.len(), 1);
    assert_eq!(shop.list("/v1/jobs?subject=ord_other").await.len(), 0);

    // The release overlooked void tickets, so they are hidden while the show is deleted.
    let name_show = async |id: String| {
        let update =
            async move |tx: &mut Tx| tx.sql("UPDATE tickets SET show_id = $1").bind(id).run().await;
        shop.ctx.db.write("test", update).await.unwrap();
    };
    name_show(shop.show.clone()).await;
    shop.delete(&other).admin().if_match("*").await.is(204);
    name_show(other.replace("/v1/shows/", "")).await;

    shop.inbox.refuse_with(None);
    shop.after(60).await;
    assert!(shop.inbox.only("Your refund").text.contains("25.00 EUR"));
    for path in [&order.path, &format!("{}/link", order.path)] {
        shop.get(path).by(&order.token).await.is(200);
    }
    for report in ["sales", "orders.csv", "cancellation"] {
        shop.get(format!("/v1/shows/{}/{report}", shop.show)).admin().await.is(200);
    }
    order.post("erase", json!({})).admin().await.is(200);
    shop.audit().await;
}
