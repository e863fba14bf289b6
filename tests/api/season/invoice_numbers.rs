//! The numbers have no gap and no repeat, whatever becomes of the requests.

use super::*;
use crate::support::stall::Stall;

async fn orders(shop: &Shop, count: i64) -> Vec<Order> {
    let (show, mut orders) = (shop.show().await, Vec::new());
    for seat in 1..=count {
        orders.push(shop.paid_order(&show, &[seat]).await);
    }
    orders
}

fn via(api: &Api, order: &Order) -> Order {
    Order { api: api.clone(), ..order.clone() }
}

async fn are_whole(shop: &Shop, invoices: i64, credit_notes: i64) {
    for (kind, last) in [("invoice", invoices), ("credit_note", credit_notes)] {
        let series = shop.list(&format!("/v1/invoices?kind={kind}")).await;
        assert_eq!(numbers(&json!(series), "number"), Vec::from_iter((1..=last).rev()), "{kind}");
    }
    shop.audit().await;
}

#[tokio::test]
async fn when_two_replicas_race_for_the_same_orders() {
    let shop = Shop::open().await;
    let (replica, orders) = (shop.replica().await, orders(&shop, 12).await);
    let twice = orders.iter().flat_map(|order| [order.invoice(), via(&replica, order).invoice()]);
    let answers = shop.database.collide("invoice_counters", 8, at_once(twice)).await;
    assert_eq!(sorted_statuses(&answers), [[201; 12], [409; 12]].concat());
    let all = || json!({ "all": true });
    let twice = orders
        .iter()
        .flat_map(|order| [refund(order, all()), refund(&via(&replica, order), all())]);
    shop.database.collide("invoice_counters", 8, at_once(twice)).await;
    are_whole(&shop, 12, 12).await;
    assert!(!shop.get("/metrics").admin().await.text().contains("retries_total{"));
}

#[tokio::test]
async fn when_a_write_rolls_back_after_it_has_its_number() {
    let shop = Shop::open().await;
    let orders = orders(&shop, 2).await;
    let run = async |sql: &'static str| {
        shop.ctx.db.write("tamper", async move |tx| tx.sql(sql).run().await).await
    };
    // It fails the insert that follows the numbering.
    run("CREATE UNIQUE INDEX one_of_each_total ON invoices (total)").await.unwrap();
    orders[0].invoice().await.is(201);
    orders[1].invoice().key("k").await.is(500);
    run("DROP INDEX one_of_each_total").await.unwrap();
    assert_eq!(orders[1].invoice().key("k").await.is(201)["number"], 2);
    are_whole(&shop, 2, 0).await;
}

#[tokio::test]
async fn when_a_server_is_killed_while_it_has_a_number() {
    let shop = Shop::open().await;
    let orders = orders(&shop, 30).await;
    for (round, batch) in orders.chunks(10).enumerate() {
        let mut process = shop.as_process(&[]).await;
        via(&process, &batch[0]).invoice().key(&batch[0].id).await.is(201);
        // The first round is killed at the insert, with its counter raised. The others, wherever they are.
        let mut stall = None;
        if round == 0 {
            stall = Some(Stall::at(&shop.database, "invoices").await);
        }
        let requests = batch[1..]
            .iter()
            .map(|it| tokio::spawn(via(&process, it).invoice().key(&it.id).attempt()));
        let requests = Vec::from_iter(requests);
        match &mut stall {
            Some(stall) => stall.has_stopped(3).await,
            None => _ = futures_util::future::select_all(requests).await,
        }
        process.child.kill().await.unwrap();
    }
    for order in &orders {
        order.invoice().key(&order.id).await.is(201);
    }
    are_whole(&shop, 30, 0).await;
}
