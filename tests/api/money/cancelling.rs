//! Cancelling a show.

use super::shop::*;

async fn progress(shop: &Shop) -> [i64; 3] {
    let counts = shop.get(format!("/v1/shows/{}/cancellation", shop.show)).admin().await.is(200);
    ["orders_left", "refunds_pending", "refunds_succeeded"].map(|it| counts[it].as_i64().unwrap())
}

#[tokio::test]
async fn cancelling_stops_sales_then_refunds_and_tells_every_buyer() {
    let shop = Shop::open().await;
    let (card, _) = shop.bought(&[1, 2]).await;
    refund(&card, json!({ "amount": 500 })).await.is(201);
    let cash = shop.unpaid(&[3]).await;
    cash.pay("cash").admin().await.is(201);
    let (paying, session) = shop.at_stripe(&[4]).await;
    let cart = shop.cart(&shop.show).await;
    cart.hold(&[5]).await.is(200);
    shop.deliver().await;
    shop.inbox.take();

    assert_eq!(shop.cancel_show().await.is(200)["status"], "cancelled");
    shop.cancel_show().await.is(200);
    cart.check_out().await.refused_with(409, "not_on_sale");
    paying.pay("test").await.refused_with(409, "not_on_sale");
    assert_eq!(progress(&shop).await, [3, 0, 1]);
    shop.deliver().await;
    assert_eq!(progress(&shop).await, [0, 1, 2]);
    assert_eq!(shop.stripe.session(&session)["status"], "expired");
    assert_eq!(status(&paying).await, "cancelled");
    let mails = shop.inbox.take();
    assert_eq!(mails.len(), 3);
    for words in ["refunding 45.00 EUR", "25.00 EUR at the box office", "nothing to refund"] {
        assert!(mails.iter().any(|mail| mail.text.contains(words)), "{words}");
    }
    shop.ledger_is(&[5000], &[500, 4500]).await;
}

#[tokio::test]
async fn cash_is_owed_until_one_desk_hands_it_over() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1]).await;
    order.pay("cash").admin().await.is(201);
    shop.cancel_show().await.is(200);
    shop.run_jobs().await;
    let owed = shop.list("/v1/refunds?status=pending").await.remove(0);
    assert_eq!(shop.list("/v1/takings").await[0]["refunded"], 0);
    let confirm = format!("refunds/{}/confirm", owed["id"].as_str().unwrap());
    let desks = at_once([0, 1].map(|_| order.post(&confirm, json!({})).admin()));
    assert_eq!(sorted_statuses(&shop.database.collide("orders", 2, desks).await), [200, 409]);
    assert_eq!(shop.list("/v1/takings").await[0]["refunded"], 2500);
    shop.audit().await;
}

#[tokio::test]
async fn a_cancellations_refunds_resume_after_an_outage() {
    let shop = Shop::open().await;
    for seat in 1..=3 {
        shop.bought(&[seat]).await;
    }
    shop.stripe.set_down(true);
    shop.cancel_show().await.is(200);
    shop.run_jobs().await;
    assert_eq!(progress(&shop).await, [0, 3, 0]);
    shop.stripe.set_down(false);
    shop.stripe.fail(Op::Refund, After, Fault::Error);
    shop.after(1).await;
    assert_eq!(progress(&shop).await, [0, 1, 2]);
    shop.after(2).await;
    assert_eq!(progress(&shop).await, [0, 0, 3]);
    assert_eq!(shop.inbox.take().len(), 3);
    shop.ledger_is(&[2500; 3], &[2500; 3]).await;
}
