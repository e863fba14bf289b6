//! Buyers who share an address with others who spend its allowance.

use crate::support::stripe::session_of;
use crate::support::*;

async fn spend_the_allowance(app: &TestApp, show: &str) {
    while app.post("/v1/carts", json!({ "show_id": show })).await.status != 429 {}
    while app.get("/v1/shows").await.status != 429 {}
}

fn guess(cart: &Cart, code: &str) -> Call {
    cart.api.patch(&cart.path, json!({ "promo_code": code })).by(&cart.token).if_match("*")
}

#[tokio::test]
async fn whoever_holds_seats_can_pay_and_see_their_tickets() {
    let (app, stripe, _) = TestApp::with_providers(Database::new().await).await;
    let app = app.restarted_with(&["--rate-limit=1"]).await;
    let show = app.show().await;
    let (cart, empty) = (app.cart(&show).await, app.cart(&show).await);
    cart.hold(&[1]).await.is(200);
    spend_the_allowance(&app, &show).await;

    cart.read().await;
    let order = cart.order().await;
    let payment = order.pay("stripe").await.is(201);
    stripe.pay(&session_of(&payment));
    app.get(format!("/v1/providers/stripe/return/{}", payment.str("id"))).await.is(303);
    assert_eq!(app.get(&order.path).by(&order.token).await.is(200)["status"], "paid");

    empty.check_out().await.is(429);
    empty.hold(&[2]).await.is(429);
    app.get("/v1/providers/stripe/return/pay_none").await.is(429);
}

#[tokio::test]
async fn holding_a_seat_is_no_way_round_the_limits() {
    let app = TestApp::with_flags(&["--rate-limit=1"]).await;
    let show = app.show().await;
    let cart = app.cart(&show).await;
    cart.hold(&[1]).await.is(200);
    spend_the_allowance(&app, &show).await;
    cart.hold(&[2]).await.is(429);
    app.get("/v1/shows").by(&cart.token).await.is(429);
    let reads = at_once((0..50).map(|_| app.get(&cart.path).by(&cart.token))).await;
    assert_eq!(reads.iter().filter(|answer| answer.status == 200).count(), 40);
}

#[tokio::test]
async fn after_thirty_wrong_codes_guesses_are_refused_for_a_minute_and_nothing_else_is() {
    let flags = ["--rate-limit=50", "--trusted-proxy=127.0.0.0/8", "--test-payments"];
    let app = TestApp::with_flags(&flags).await;
    let show = app.show().await;
    let promo = json!({ "code": "FRIENDS", "percent": 10, "uses": 9 });
    app.post("/v1/promo-codes", promo).admin().await.is(201);
    let (early, cart) = (app.cart(&show).await, app.cart(&show).await);
    early.hold(&[1]).await.is(200);
    guess(&early, "FRIENDS").await.is(200);

    let answers = at_once((0..40).map(|number| guess(&cart, &format!("NO{number}")))).await;
    let count = |status| answers.iter().filter(|answer| answer.status == status).count();
    assert_eq!((count(422), count(429)), (30, 10));
    app.advance_seconds(20);
    // A right guess would tell as much as a wrong one.
    let refusal = guess(&cart, "FRIENDS").await.refused_with(429, "rate_limited");
    assert_eq!(refusal.retry_after(), Some(40));

    guess(&cart, "NO").header("x-forwarded-for", "192.0.2.1").await.is(422);
    guess(&cart, "NO").admin().await.is(422);
    guess(&early, "friends").await.is(200);
    early.order().await.pay("test").await.is(201);
    app.advance_seconds(40);
    guess(&cart, "FRIENDS").await.is(200);
}
