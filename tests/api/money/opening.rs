//! Opening a payment: repeats, failures on the way, and changes of mind.

use super::shop::*;

#[tokio::test]
async fn four_clicks_on_pay_charge_once() {
    let shop = Shop::open().await;
    let (one_key, four_keys) = (shop.unpaid(&[1]).await, shop.unpaid(&[2]).await);
    let clicks = at_once((0..4).map(|_| one_key.pay("test").key("k")));
    let answers = shop.database.collide("orders", 4, clicks).await;
    assert_eq!(sorted_statuses(&answers), [201; 4]);
    assert!(answers.iter().all(|answer| answer.json == answers[0].json));

    let clicks = at_once((0..4).map(|_| four_keys.pay("test")));
    let answers = shop.database.collide("orders", 4, clicks).await;
    assert_eq!(sorted_statuses(&answers), [201, 409, 409, 409]);
    for order in [one_key, four_keys] {
        assert_eq!(statuses(&order, "payments").await, ["succeeded"]);
    }
    shop.audit().await;
}

#[tokio::test]
async fn four_clicks_on_pay_open_one_session() {
    for keys in [["a"; 4], ["a", "b", "c", "d"]] {
        let shop = Shop::open().await;
        let order = shop.unpaid(&[1]).await;
        let clicks = at_once(keys.map(|key| order.pay("stripe").key(key)));
        let answers = shop.database.collide("orders", 4, clicks).await;
        assert!(answers.iter().all(|answer| [200, 201, 409].contains(&answer.status)));
        assert_eq!(shop.stripe.sessions().len(), 1);
        shop.stripe.pay(&session_of(&order.pay("stripe").await.is(200)));
        shop.deliver().await;
        assert_eq!(statuses(&order, "payments").await, ["succeeded"]);
        shop.ledger_is(&[2500], &[]).await;
    }
}

#[tokio::test]
async fn while_a_payment_is_being_opened_other_clicks_are_told_to_wait() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1]).await;
    let mut gate = shop.stripe.hold(Op::Open, Before);
    let first = tokio::spawn(order.pay("stripe").key("k").into_future());
    gate.reached().await;
    let twin = order.pay("stripe").key("k").await.refused_with(409, "idempotency_key_in_use");
    assert!(twin.header("retry-after").is_some());
    order.pay("stripe").await.refused_with(409, "payment_in_progress");
    order.pay("cash").admin().await.refused_with(409, "payment_in_progress");
    gate.open();
    let first = first.await.unwrap().is(201);
    assert_eq!(order.pay("stripe").key("k").await.is(201).json, first.json);
    assert_eq!(shop.stripe.sessions().len(), 1);
    shop.audit().await;
}

#[tokio::test]
async fn a_decline_is_replayed_after_another_card_has_paid() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1]).await;
    let bad_card =
        || order.post("payments", json!({ "method": "test", "test_outcome": "decline" })).key("k");
    bad_card().await.refused_with(402, "payment_declined");
    order.pay("test").await.is(201);
    let again = bad_card().await.refused_with(402, "payment_declined");
    assert_eq!(again.header("idempotent-replayed"), Some("true"));
    order.pay("stripe").await.refused_with(409, "order_already_paid");
    assert_eq!(statuses(&order, "payments").await, ["failed", "succeeded"]);
    shop.ledger_is(&[], &[]).await;
}

#[tokio::test]
async fn the_same_key_resumes_an_opening_that_failed() {
    let shop = Shop::open().await;
    let faults =
        [(Before, Fault::Cut), (After, Fault::Cut), (Before, Fault::Error), (After, Fault::Error)];
    for (seat, (when, fault)) in (1..).zip(faults) {
        let order = shop.unpaid(&[seat]).await;
        shop.stripe.fail(Op::Open, when, fault);
        order.pay("stripe").key("k").await.refused_with(503, "provider_unavailable");
        shop.advance_seconds(400);
        shop.stripe.pay(&session_of(&order.pay("stripe").key("k").await.is(201)));
        assert_eq!(shop.stripe.sessions().len() as i64, seat);
        shop.deliver().await;
        assert_eq!(status(&order).await, "paid");
    }
    shop.ledger_is(&[2500; 4], &[]).await;
}

#[tokio::test]
async fn an_unheard_session_is_found_pages_back_after_the_address_has_changed() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1]).await;
    shop.stripe.fail(Op::Open, After, Fault::Cut);
    order.pay("stripe").key("k").await.is(503);
    for seat in 2..=5 {
        shop.at_stripe(&[seat]).await;
    }
    let moved = json!({ "buyer": { "email": "ada@example.com" } });
    shop.patch(&order.path, moved).by(&order.token).if_match("*").await.is(200);
    order.pay("stripe").key("k").await.is(503);
    let session = session_of(&order.pay("stripe").key("k").await.is(201));
    assert_eq!(shop.stripe.sessions()[0]["id"], session);
    assert_eq!((shop.stripe.sessions().len(), shop.stripe.calls(Op::List)), (5, 2));
}

#[tokio::test]
async fn an_order_cancelled_while_its_payment_opens_gets_no_page_to_pay_on() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1]).await;
    let mut gate = shop.stripe.hold(Op::Open, Before);
    let click = tokio::spawn(order.pay("stripe").into_future());
    gate.reached().await;
    order.post("cancel", json!({})).await.is(200);
    shop.run_jobs().await;
    gate.open();
    click.await.unwrap().is(409);
    assert_eq!(order.read().await["payments"][0]["redirect_url"], Value::Null);
    assert_eq!(shop.seats().await, "aaaaaa");
    shop.ledger_is(&[], &[]).await;
}

#[tokio::test]
async fn another_method_closes_the_open_payment_first() {
    let shop = Shop::open().await;
    let (order, session) = shop.at_stripe(&[1]).await;
    shop.stripe.set_down(true);
    order.pay("cash").admin().key("k").await.refused_with(409, "payment_in_progress");
    shop.stripe.set_down(false);
    order.pay("cash").admin().key("k").await.is(201);
    assert_eq!(shop.stripe.session(&session)["status"], "expired");
    shop.deliver().await;
    assert_eq!(statuses(&order, "payments").await, ["failed", "succeeded"]);
    assert_eq!(shop.seats().await, "saaaaa");
    shop.ledger_is(&[], &[]).await;
}

#[tokio::test]
async fn cash_is_refused_when_the_card_pays_just_before_it_is_closed() {
    let shop = Shop::open().await;
    let (order, session) = shop.at_stripe(&[1]).await;
    let mut gate = shop.stripe.hold(Op::Expire, Before);
    let cash = tokio::spawn(order.pay("cash").admin().into_future());
    gate.reached().await;
    shop.stripe.pay(&session);
    gate.open();
    cash.await.unwrap().refused_with(409, "order_already_paid");
    assert_eq!(statuses(&order, "payments").await, ["succeeded"]);
    shop.ledger_is(&[2500], &[]).await;
}

#[tokio::test]
async fn a_bank_debit_blocks_other_methods_until_it_fails() {
    let shop = Shop::open().await;
    let (order, session) = shop.at_stripe(&[1]).await;
    shop.stripe.start_bank_debit(&session);
    shop.deliver().await;
    order.pay("cash").admin().await.refused_with(409, "payment_in_progress");
    shop.stripe.end_bank_debit(&session, false);
    shop.deliver().await;
    order.pay("cash").admin().await.is(201);
    shop.ledger_is(&[], &[]).await;
}

#[tokio::test]
async fn a_distant_deadline_outlasts_the_session_and_gets_a_new_one() {
    let shop = Shop::with(json!({ "payment_seconds": 3 * 86_400 })).await;
    let (order, first) = shop.at_stripe(&[1]).await;
    shop.come_back(&first).await.is(303);
    shop.after(86_400).await;
    assert_eq!(shop.seats().await, "haaaaa");
    shop.stripe.pay(&session_of(&order.pay("stripe").await.is(201)));
    shop.deliver().await;
    assert_eq!(statuses(&order, "payments").await, ["failed", "succeeded"]);
    shop.ledger_is(&[2500], &[]).await;
}

#[tokio::test]
async fn a_buyer_returns_only_to_a_site_that_we_know() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1]).await;
    let pay = |url: &str| order.post("payments", json!({ "method": "stripe", "return_url": url }));
    for url in [
        "https://elsewhere.invalid/",
        "https://www.example.org.elsewhere.invalid/",
        "https://www.example.org@elsewhere.invalid/",
        "http://www.example.org/",
        "//www.example.org/",
        "javascript:alert(1)",
    ] {
        assert_eq!(pay(url).await.is(422)["errors"][0]["pointer"], "/return_url");
    }
    let session = session_of(&pay("https://www.example.org/thanks?a=é").await.is(201));
    let back = shop.come_back(&session).await.is(303);
    assert_eq!(back.header("location"), Some("https://www.example.org/thanks?a=%C3%A9"));
    assert_eq!(status(&order).await, "pending");
}

#[tokio::test]
async fn a_wrong_secret_key_is_an_outage_and_is_not_repeated() {
    let shop = Shop::open().await;
    let app = shop.restarted_with(&["--stripe-secret-key=sk_test_wrong"]).await;
    let answer = app.order(&shop.show, &[1]).await.pay("stripe").await.is(503);
    assert!(!answer.text().contains("sk_test"));
}
