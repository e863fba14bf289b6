//! Refunds as staff give them.

use super::shop::*;

#[tokio::test]
async fn refunds_go_by_ticket_by_amount_and_in_full() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1, 2, 3]).await;
    assert_eq!(refund_ticket(&order, 1).await.await.is(201)["status"], "pending");
    shop.deliver().await;
    refund(&order, json!({ "amount": 300 })).await.is(201);
    shop.deliver().await;
    assert_eq!((&*shop.seats().await, &*status(&order).await), ("sasaaa", "paid"));
    assert_eq!(refund(&order, json!({ "all": true })).await.is(201)["amount"], 4700);
    shop.deliver().await;
    assert_eq!((&*shop.seats().await, &*status(&order).await), ("aaaaaa", "refunded"));
    assert_eq!(statuses(&order, "refunds").await, ["succeeded"; 3]);
    assert_eq!(shop.inbox.take().len(), 3);
    shop.ledger_is(&[7500], &[2500, 300, 4700]).await;
}

#[tokio::test]
async fn a_refund_must_be_clear_and_within_what_is_left() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1, 2]).await;
    for unclear in [
        json!({}),
        json!({ "all": false }),
        json!({ "all": true, "amount": 1 }),
        json!({ "ticket_ids": [] }),
        json!({ "ticket_ids": ["another"] }),
        json!({ "amount": -1 }),
    ] {
        refund(&order, unclear).await.is(422);
    }
    refund(&order, json!({ "all": true })).by(&order.token).await.is(403);
    refund(&shop.unpaid(&[3]).await, json!({ "all": true }))
        .await
        .refused_with(409, "order_not_paid");
    refund(&order, json!({ "amount": 4000 })).await.is(201);
    refund(&order, json!({ "amount": 1001 })).await.refused_with(409, "refund_exceeds_payment");
    shop.deliver().await;
    assert_eq!(refund_ticket(&order, 0).await.await.is(201)["amount"], 1000);
    refund_ticket(&order, 0).await.await.refused_with(409, "ticket_void");
    assert_eq!(refund_ticket(&order, 1).await.await.is(201)["amount"], 0);
    shop.deliver().await;
    shop.ledger_is(&[5000], &[4000, 1000]).await;
}

#[tokio::test]
async fn two_clicks_on_refund_and_its_events_refund_once() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1, 2]).await;
    let one_key = at_once([0, 1].map(|_| refund(&order, json!({ "amount": 700 })).key("k")));
    assert_eq!(sorted_statuses(&shop.database.collide("orders", 2, one_key).await), [201, 201]);
    shop.deliver().await;
    shop.inbox.only("Your refund");

    let two_keys = at_once([refund_ticket(&order, 0).await, refund_ticket(&order, 0).await]);
    assert_eq!(sorted_statuses(&shop.database.collide("orders", 2, two_keys).await), [201, 409]);
    shop.deliver().await;
    shop.inbox.only("Your refund");
    assert_eq!(order.read().await["amount_refunded"], 3200);
    shop.ledger_is(&[5000], &[700, 2500]).await;
}

#[tokio::test]
async fn racing_refunds_of_every_form_return_the_payment_and_no_more() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1, 2]).await;
    let race = at_once([
        refund(&order, json!({ "amount": 3000 })),
        refund(&order, json!({ "amount": 3000 })),
        refund_ticket(&order, 0).await,
        refund_ticket(&order, 1).await,
        refund(&order, json!({ "all": true })),
    ]);
    let answers = shop.database.collide("orders", 5, race).await;
    assert!(answers.iter().all(|answer| [201, 409].contains(&answer.status)));
    let granted: i64 = answers.iter().filter_map(|answer| answer["amount"].as_i64()).sum();
    shop.deliver().await;
    assert_eq!((granted, shop.stripe.ledger().1.iter().sum()), (5000, 5000_i64));
    assert_eq!(status(&order).await, "refunded");
    shop.audit().await;
}
