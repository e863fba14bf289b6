//! One show of a basket is cancelled, at each stage of its sale.

use std::future::IntoFuture;

use super::*;
use crate::support::stall::Stall;

/// A basket of 10.00 for Ajax, which is about to be cancelled, and 25.00 for the shop's show.
async fn scene() -> (Shop, String, Cart) {
    let shop = Shop::open().await;
    let doomed = shop.date(1, 1000, json!({ "title": "Ajax" })).await;
    let cart = shop.basket(&[&doomed, &shop.show], 1).await;
    (shop, doomed, cart)
}

#[tokio::test]
async fn a_cart_is_told_which_show_and_goes_on_without_it() {
    let (shop, doomed, cart) = scene().await;
    shop.cancel(&doomed).await.is(200);
    let refusal = cart.check_out().await.refused_with(409, "not_on_sale");
    assert_eq!(refusal["detail"], "Ajax on 2099-04-01 at 19:30: This show has been cancelled.");
    assert_eq!(refusal["show_id"], doomed);
    cart.release(&cart.read().await["items"][0]).await.is(200);
    assert_eq!(cart.order().await.pay("test").await.is(201)["amount"], 2500);
    shop.audit().await;
}

#[tokio::test]
async fn a_cancellation_waits_for_a_checkout_of_another_shows_cart_and_so_finds_its_order() {
    let (shop, _, cart) = scene().await;
    let mut stall = Stall::at(&shop.database, "orders").await;
    let checkout = tokio::spawn(cart.check_out().into_future());
    stall.has_stopped(1).await;
    let cancellation = tokio::spawn(shop.cancel_show().into_future());
    stall.has_stopped(2).await;
    drop(stall);
    let placed = checkout.await.unwrap().status == 201;
    cancellation.await.unwrap().is(200);
    shop.run_jobs().await;
    assert!(placed || !shop.database.is_postgres());
    assert!(shop.list("/v1/orders").await.iter().all(|order| order["total"] == 1000));
    shop.audit().await;
}

#[tokio::test]
async fn an_unpaid_order_loses_that_share_whether_the_job_or_the_buyer_comes_first() {
    for job_first in [true, false] {
        let (shop, doomed, cart) = scene().await;
        let order = cart.order().await;
        shop.cancel(&doomed).await.is(200);
        if job_first {
            let mail = shop.mail().await.remove(0);
            assert!(mail.text.contains("25.00 EUR is still to pay"), "{}", mail.text);
            assert_eq!(figures(&order, ["total", "balance_due"]).await, [2500, 2500]);
            assert_eq!(statuses(&order, "tickets").await, ["void", "pending"]);
            shop.audit().await;
        }
        assert_eq!(order.pay("test").await.is(201)["amount"], 2500);
        assert_eq!(shop.mail().await.len(), if job_first { 1 } else { 2 });
        assert_eq!(statuses(&order, "tickets").await, ["void", "valid"]);
        assert_eq!([shop.states(&doomed).await, shop.seats().await], ["aaaaaa", "saaaaa"]);
        let events = shop.events(&format!("order_id={}", order.id)).await;
        assert_eq!(events[1]["details"]["changes"], json!(["show_cancelled"]));
        shop.audit().await;
    }
}

#[tokio::test]
async fn a_deposit_that_covers_the_rest_buys_it_and_the_surplus_goes_back() {
    for has_expired in [false, true] {
        let (shop, doomed, cart) = scene().await;
        let order = cart.order().await;
        order.transfer(3000).await.is(201);
        shop.after(if has_expired { 900 } else { 0 }).await;
        shop.cancel(&doomed).await.is(200);
        shop.run_jobs().await;
        if has_expired {
            order.post("revive", json!({})).admin().await.is(200);
        }
        assert_eq!(status(&order).await, "paid");
        assert_eq!(
            figures(&order, ["total", "amount_refunded", "amount_owed"]).await,
            [2500, 500, 0]
        );
        shop.audit().await;
    }
}

#[tokio::test]
async fn money_that_was_on_its_way_buys_the_rest_and_that_share_goes_back() {
    let (shop, doomed, cart) = scene().await;
    let order = cart.order().await;
    let session = session_of(&order.pay("stripe").await.is(201));
    shop.stripe.pay(&session);
    shop.cancel(&doomed).await.is(200);
    shop.come_back(&session).await;
    shop.run_jobs().await;
    assert_eq!(statuses(&order, "tickets").await, ["void", "valid"]);
    shop.ledger_is(&[3500], &[1000]).await;
}

#[tokio::test]
async fn what_is_left_can_be_reopened_or_made_a_comp_and_ends_with_the_last_show() {
    for ending in ["reopen", "comp", "cancel"] {
        let (shop, doomed, cart) = scene().await;
        let order = cart.order().await;
        shop.cancel(&doomed).await.is(200);
        shop.run_jobs().await;
        match ending {
            "reopen" => assert_eq!(order.post("reopen", json!({})).await.is(200)["total"], 2500),
            "comp" => _ = order.pay("comp").admin().await.is(201),
            _ => _ = shop.cancel_show().await.is(200),
        }
        shop.run_jobs().await;
        let expected = if ending == "comp" { ["void", "valid"] } else { ["void", "void"] };
        assert_eq!(statuses(&order, "tickets").await, expected);
        shop.audit().await;
    }
}

#[tokio::test]
async fn a_subscriber_gets_that_dates_share_back_and_keeps_the_rest() {
    let (shop, doomed, _) = scene().await;
    let package = shop.package(&[&doomed, &shop.show], 2800).await;
    let cart = shop.cart(&doomed).await;
    cart.subscribe(&package, &[3]).await.is(200);
    let order = cart.order().await;
    order.pay("test").await.is(201);
    shop.cancel(&doomed).await.is(200);
    shop.run_jobs().await;
    assert_eq!(figures(&order, ["amount_refunded"]).await, [800]);
    assert_eq!(statuses(&order, "tickets").await, ["void", "valid"]);

    let next = shop.cart(&shop.show).await;
    assert_eq!(
        next.subscribe(&package, &[4]).await.refused_with(409, "not_on_sale")["show_id"],
        doomed
    );
    assert!(shop.list("/v1/packages?on_sale=true").await.is_empty());
    let without = json!({ "show_ids": [shop.show] });
    shop.patch(format!("/v1/packages/{package}"), without).admin().if_match("*").await.is(200);
    next.subscribe(&package, &[4]).await.is(200);
    shop.audit().await;
}
