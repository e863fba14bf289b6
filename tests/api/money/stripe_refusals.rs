//! Stripe says no: for the account's settings, the key's permissions, or only for now.

use super::shop::*;

#[tokio::test]
async fn an_account_with_managed_payments_takes_payments() {
    let shop = Shop::open().await;
    shop.stripe.turn_on_managed_payments();
    shop.bought(&[1]).await;
    shop.ledger_is(&[2500], &[]).await;
}

#[tokio::test]
async fn a_refusal_is_logged_with_its_reason_and_request_id_and_without_secrets() {
    let shop = Shop::open().await;
    let server = shop.as_process(&[]).await;
    let message = "The account of sk_test_stand_in cannot charge ada@example.org yet";
    shop.stripe.fail(Op::Open, Before, Fault::Refuse(message));
    server.order(&shop.show, &[1]).await.pay("stripe").await.is(422);
    let line = server.logged("cannot charge").await;
    assert!(line["request_id"].as_str().unwrap().starts_with("req_"), "{line}");
    assert!(!server.log().contains("sk_test") && !server.log().contains("ada@"), "{line}");
}

#[tokio::test]
async fn a_424_or_a_429_delays_a_refund_or_a_payment_and_fails_neither() {
    for fault in [|| Fault::DependencyFailed, || Fault::TooMany] {
        let shop = Shop::open().await;
        let order = shop.unpaid(&[1]).await;
        shop.stripe.fail(Op::Open, Before, fault());
        order.pay("stripe").key("k").await.refused_with(503, "provider_unavailable");
        shop.stripe.pay(&session_of(&order.pay("stripe").key("k").await.is(201)));
        shop.deliver().await;

        shop.stripe.fail(Op::Refund, Before, fault());
        refund(&order, json!({ "all": true })).await.is(201);
        shop.run_jobs().await;
        assert_eq!(statuses(&order, "refunds").await, ["pending"]);
        shop.after(1).await;
        shop.ledger_is(&[2500], &[2500]).await;
    }
}

#[tokio::test]
async fn a_key_that_may_not_refund_has_the_permission_named_and_the_refund_waits_for_it() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1]).await;
    shop.stripe.forbid(&[Op::Refund]);
    refund(&order, json!({ "all": true })).await.is(201);
    shop.run_jobs().await;
    let error = shop.list("/v1/jobs").await[0]["last_error"].to_string();
    assert!(error.contains("write permission for Charges and Refunds"), "{error}");
    assert!(!error.contains("rk_test"), "{error}");
    shop.stripe.forbid(&[]);
    shop.after(1).await;
    shop.ledger_is(&[2500], &[2500]).await;
}

#[tokio::test]
async fn cancelling_a_show_stays_below_the_rate_and_leaves_room_for_a_buyer() {
    const ORDERS: usize = 32;
    let shop = Shop::open().await;
    let paced = shop.restarted_with(&["--stripe-rate", "--smtp-url", "--mail-from"]).await;
    let doomed = shop.show().await;
    for seat in 1..=ORDERS as i64 {
        let order = paced.order(&doomed, &[seat]).await;
        let order = Order { api: Api::clone(&shop), ..order };
        shop.stripe.pay(&session_of(&order.pay("stripe").await.is(201)));
    }
    shop.deliver().await;
    let (buyer, session) = shop.at_stripe(&[1]).await;
    shop.stripe.pay(&session);
    let paid = shop.stripe.take_events().remove(0);

    shop.stripe.limit_rate(25);
    paced.post(format!("/v1/shows/{doomed}/cancel"), json!({})).admin().new_key().await.is(200);
    tokio::join!(paced.run_jobs(), async {
        eventually("refunding", async || shop.stripe.calls(Op::Refund) > 0).await;
        shop.stripe.send(&paced, &paid).await.is(200);
    });
    assert_eq!((shop.stripe.calls_over_the_rate(), &*status(&buyer).await), (0, "paid"));
    shop.ledger_is(&[2500; ORDERS + 1], &[2500; ORDERS]).await;
}

#[tokio::test]
async fn the_search_for_an_unheard_session_leaves_out_those_made_long_after() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1]).await;
    shop.stripe.fail(Op::Open, After, Fault::Error);
    order.pay("stripe").key("k").await.is(503);
    shop.advance_seconds(300);
    for seat in 2..=6 {
        shop.at_stripe(&[seat]).await;
    }
    let session = session_of(&order.pay("stripe").key("k").await.is(201));
    assert_eq!(shop.stripe.sessions()[0]["id"], session);
    assert_eq!(shop.stripe.calls(Op::List), 1);
}
