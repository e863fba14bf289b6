//! What was under way when the release stopped is finished after an upgrade.

use super::upgraded::{Upgraded, text};
use crate::support::*;

#[tokio::test]
async fn queued_jobs_of_every_kind_run_to_completion() {
    let shop = Upgraded::from_format(5).await;
    let (charges, mut refunds) = shop.stripe.ledger();
    // Those that failed once are due again by then.
    shop.advance_seconds(1);
    shop.run_jobs().await;
    assert_eq!(shop.get("/v1/jobs").admin().await.is(200)["items"], json!([]));

    let mails = shop.inbox.take();
    let expected = [
        ("mail_queued", "Your tickets", "seat 12"),
        ("refund_queued", "Your refund", "7.00 EUR"),
        ("refund_mail_failed", "Your refund", "4.00 EUR"),
        ("paid_late", "We are refunding your payment", "40.00 EUR"),
        ("cash_owed", "has been cancelled", "25.00 EUR at the box office"),
        ("wind_up_queued", "has been cancelled", "refunding 25.00 EUR"),
    ];
    for (order, subject, words) in expected {
        let to = [text(&shop.order(order).read().await["buyer"]["email"])];
        let mail = mails.iter().find(|mail| mail.to == to).expect(order);
        assert!(mail.subject.contains(subject) && mail.text.contains(words), "{}", mail.text);
    }
    assert_eq!(mails.len(), expected.len());

    for (order, amount) in [("refund_queued", 700), ("wind_up_queued", 2500)] {
        let refund = &shop.order(order).read().await["refunds"][0];
        assert_eq!([&refund["status"], &refund["amount"]], [&json!("succeeded"), &json!(amount)]);
        refunds.push(amount);
    }
    // Jobs run side by side.
    let mut ledger = shop.stripe.ledger();
    [&mut ledger.1, &mut refunds].into_iter().for_each(|amounts| amounts.sort());
    assert_eq!(ledger, (charges, refunds));
    assert_eq!(shop.stripe.session(&session(&shop, "closing_queued"))["status"], "expired");
    shop.audit().await;
}

#[tokio::test]
async fn an_open_cart_checks_out_under_its_old_etag_and_is_paid() {
    let shop = Upgraded::from_format(5).await;
    let (cart, was) = (shop.open_cart(), &shop.released.open_cart);
    let order = cart.check_out().if_match(&text(&was["etag"])).await.is(201);
    assert_eq!([&order["total"], &order["promo_code"]], [&was["total"], &was["promo_code"]]);
    let path = format!("/v1/orders/{}/payments", order.str("id"));
    let pay = shop.post(path, json!({ "method": "test" })).by(&cart.token).new_key();
    assert_eq!(pay.await.is(201)["status"], "succeeded");
    shop.audit().await;
}

#[tokio::test]
async fn a_buyer_who_was_at_stripe_pays_and_comes_back_to_tickets() {
    let shop = Upgraded::from_format(5).await;
    let session = session(&shop, "at_stripe");
    shop.stripe.pay(&session);
    let way_back = text(&shop.stripe.session(&session)["success_url"]);
    let redirect = shop.get(way_back.strip_prefix(PUBLIC_URL).unwrap()).await.is(303);
    let order_page = format!("{PUBLIC_URL}/order?id={}", shop.order("at_stripe").id);
    assert_eq!(redirect.header("location"), Some(&*order_page));
    assert_eq!(shop.order("at_stripe").read().await["status"], "paid");
    shop.audit().await;
}

#[tokio::test]
async fn a_payment_that_stripe_never_answered_carries_on_under_its_key() {
    let shop = Upgraded::from_format(5).await;
    let begun = shop.order("unanswered").read().await["payments"][0].clone();
    let payment = shop.released.unanswered.to(&shop).await.is(201);
    assert_eq!(payment["id"], begun["id"]);
    assert_eq!(payment["redirect_url"], shop.stripe.sessions().last().unwrap()["url"]);
    shop.audit().await;
}

#[tokio::test]
async fn a_pending_order_is_paid_and_owed_cash_is_handed_over() {
    let shop = Upgraded::from_format(5).await;
    let (pending, owed) = (shop.order("pending"), shop.order("cash_owed"));
    pending.pay("test").await.is(201);
    assert_eq!(pending.read().await["status"], "paid");
    let confirm = format!("refunds/{}/confirm", text(&owed.read().await["refunds"][0]["id"]));
    owed.post(&confirm, json!({})).admin().await.is(200);
    assert_eq!(owed.read().await["refunds"][0]["status"], "succeeded");
    shop.audit().await;
}

#[tokio::test]
async fn only_an_order_whose_deadline_was_moved_counts_as_on_collection() {
    let moved = "UPDATE orders SET version = 2, expires_at = expires_at + 86400000
                 WHERE status = 'pending' AND version = 1";
    let shop = Upgraded::after(5, moved).await;
    for (order, on_collection) in [("pending", true), ("at_stripe", false)] {
        assert_eq!(shop.order(order).read().await["on_collection"], on_collection, "{order}");
    }
}

#[tokio::test]
async fn old_deadlines_still_free_seats_and_close_payments() {
    let shop = Upgraded::from_format(5).await;
    let show = text(&shop.released.open_cart["show_id"]);
    let before = shop.states(&show).await;
    assert!(before.contains('h'));
    shop.advance_seconds(3600);
    shop.run_background_work().await;
    assert_eq!(shop.states(&show).await, before.replace('h', "a"));
    let order = shop.order("at_stripe").read().await;
    assert_eq!([&order["status"], &order["payments"][0]["status"]], ["expired", "failed"]);
    shop.audit().await;
}

fn session(shop: &Upgraded, order: &str) -> String {
    let (id, sessions) = (shop.order(order).id, shop.stripe.sessions());
    text(&sessions.iter().find(|session| session["client_reference_id"] == id).unwrap()["id"])
}
