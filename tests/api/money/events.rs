//! Hearing that a buyer has paid: by event, by their return, or at the deadline.

use super::shop::*;
use crate::support::stripe::signature;

#[tokio::test]
async fn the_return_racing_the_event_pays_once_and_mails_once() {
    let shop = Shop::open().await;
    let (order, session) = shop.at_stripe(&[1, 2]).await;
    shop.stripe.pay(&session);
    let event = shop.stripe.take_events().remove(0);
    let send = || shop.stripe.send(&shop, &event);
    let race = at_once([send(), shop.come_back(&session), send()]);
    assert_eq!(sorted_statuses(&shop.database.collide("orders", 3, race).await), [200, 200, 303]);
    shop.run_jobs().await;
    shop.inbox.only("Your tickets");

    let paid = order.read().await;
    send().await.is(200);
    assert_eq!(order.read().await.json, paid.json);
    assert_eq!(statuses(&order, "tickets").await, ["valid", "valid"]);
    shop.ledger_is(&[5000], &[]).await;
}

#[tokio::test]
async fn events_that_arrive_as_refunded_paid_paid_end_refunded() {
    let shop = Shop::open().await;
    let (order, session) = shop.at_stripe(&[1]).await;
    shop.stripe.pay(&session);
    shop.stripe.refund_in_dashboard(&session, 2500);
    let events = shop.stripe.take_events();
    for index in [2, 0, 0, 1] {
        shop.stripe.send(&shop, &events[index]).await.is(200);
        assert_eq!(status(&order).await, "refunded");
    }
    shop.run_jobs().await;
    shop.inbox.only("Your refund");
    assert_eq!(shop.seats().await, "aaaaaa");
    shop.ledger_is(&[2500], &[2500]).await;
}

#[tokio::test]
async fn a_stale_answer_undoes_nothing() {
    let shop = Shop::open().await;
    let (order, session) = shop.at_stripe(&[1]).await;
    let mut gate = shop.stripe.hold(Op::Read, After);
    let early_return = tokio::spawn(shop.come_back(&session).into_future());
    gate.reached().await;
    shop.stripe.pay(&session);
    shop.deliver().await;
    let paid = order.read().await;
    gate.open();
    early_return.await.unwrap().is(303);
    assert_eq!((paid.str("status"), &order.read().await.json), ("paid", &paid.json));
    shop.ledger_is(&[2500], &[]).await;
}

#[tokio::test]
async fn without_events_the_buyers_return_settles_the_payment() {
    let shop = Shop::open().await;
    let (order, session) = shop.at_stripe(&[1]).await;
    shop.stripe.pay(&session);
    let back = shop.come_back(&session).await.is(303);
    assert!(back.header("location").unwrap().starts_with("https://tickets.example.org/order"));
    assert_eq!(status(&order).await, "paid");

    let (order, session) = shop.at_stripe(&[2]).await;
    shop.stripe.pay(&session);
    shop.stripe.fail(Op::Read, Before, Fault::Cut);
    shop.come_back(&session).await.is(303);
    assert_eq!(status(&order).await, "pending");
    shop.run_jobs().await;
    assert_eq!(status(&order).await, "paid");
    shop.ledger_is(&[2500, 2500], &[]).await;
}

#[tokio::test]
async fn without_events_or_a_return_the_deadline_settles_the_payment() {
    let shop = Shop::open().await;
    let (order, session) = shop.at_stripe(&[1]).await;
    shop.stripe.pay(&session);
    shop.after(899).await;
    assert_eq!(status(&order).await, "pending");
    shop.after(1).await;
    assert_eq!(status(&order).await, "paid");
    shop.inbox.only("Your tickets");
    shop.ledger_is(&[2500], &[]).await;
}

#[tokio::test]
async fn a_buyer_who_walks_away_frees_the_seats_at_the_deadline() {
    let shop = Shop::open().await;
    let (order, session) = shop.at_stripe(&[1, 2]).await;
    shop.advance_seconds(900);
    assert_eq!(shop.seats().await, "hhaaaa");
    shop.run_background_work().await;
    assert_eq!(shop.seats().await, "aaaaaa");
    assert_eq!(shop.stripe.session(&session)["status"], "expired");
    order.pay("stripe").await.refused_with(409, "order_expired");
    shop.deliver().await;
    assert!(shop.inbox.take().is_empty());
    shop.ledger_is(&[], &[]).await;
}

#[tokio::test]
async fn while_stripe_is_down_the_seats_wait_five_minutes_more() {
    let shop = Shop::open().await;
    shop.at_stripe(&[1]).await;
    shop.stripe.set_down(true);
    shop.after(900 + 299).await;
    assert_eq!(shop.seats().await, "haaaaa");
    shop.advance_seconds(1);
    assert_eq!(shop.seats().await, "aaaaaa");
}

#[tokio::test]
async fn an_event_that_cannot_be_followed_is_refused_so_that_it_comes_again() {
    let shop = Shop::open().await;
    let (order, session) = shop.at_stripe(&[1]).await;
    shop.stripe.pay(&session);
    let event = shop.stripe.take_events().remove(0);
    shop.stripe.fail(Op::ListRefunds, Before, Fault::Error);
    shop.stripe.send(&shop, &event).await.is(503);
    shop.stripe.send(&shop, &event).await.is(200);
    assert_eq!(status(&order).await, "paid");
}

#[tokio::test]
async fn only_a_fresh_signature_of_these_bytes_is_accepted() {
    let shop = Shop::open().await;
    let (order, session) = shop.at_stripe(&[1]).await;
    shop.stripe.pay(&session);
    let event = shop.stripe.take_events().remove(0);
    let (now, body) = (shop.ctx.db.clock.now().unix_seconds(), format!("{event:#}"));
    let signed = |secret, time, body| format!("t={time},v1={}", signature(secret, time, body));
    let send = |header: &str| shop.stripe.send(&shop, &event).header("stripe-signature", header);
    for header in [
        String::new(),
        format!("t={now},v1="),
        signed("whsec_other", now, &body),
        signed(WEBHOOK_SECRET, now - 301, &body),
        signed(WEBHOOK_SECRET, now + 301, &body),
        signed(WEBHOOK_SECRET, now, "{}"),
        signed(WEBHOOK_SECRET, now, &body).replace("v1", "v0"),
    ] {
        send(&header).await.refused_with(400, "invalid_signature");
    }
    shop.post("/v1/providers/stripe/events", event.clone()).await.is(400);
    assert_eq!(status(&order).await, "pending");

    let current = signature(WEBHOOK_SECRET, now - 300, &body);
    send(&format!("{},v1={current}", signed("whsec_old", now - 300, &body))).await.is(200);
    assert_eq!(status(&order).await, "paid");
}

#[tokio::test]
async fn another_shops_events_and_unfounded_ones_change_nothing() {
    let shop = Shop::open().await;
    let (order, session) = shop.at_stripe(&[1]).await;
    let before = order.read().await;
    let clock = shop.ctx.db.clock.clone();
    let other = TestApp::on(Database::new().await.into(), shop.flags.clone(), clock).await;
    let theirs = other.order(&other.show().await, &[1]).await.pay("stripe").await.is(201);
    shop.stripe.pay(&session_of(&theirs));
    shop.stripe.refund_in_dashboard(&session_of(&theirs), 100);
    shop.deliver().await;

    let unfounded =
        json!({ "id": session, "client_reference_id": order.id, "payment_status": "paid" });
    for event in [
        json!({ "type": "checkout.session.completed", "data": { "object": unfounded } }),
        json!({ "type": "customer.created", "data": { "object": { "id": "cus_1" } } }),
        json!([]),
    ] {
        shop.stripe.send(&shop, &event).await.is(200);
    }
    assert_eq!(order.read().await.json, before.json);
    shop.ledger_is(&[2500], &[100]).await;
}
