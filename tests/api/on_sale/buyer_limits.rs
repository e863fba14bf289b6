//! The limits on one email address, and on one network address.

use super::*;

async fn holding(api: &Api, show: &str, seat_ids: &[i64]) -> Cart {
    let cart = api.cart(show).await;
    cart.hold(seat_ids).await.is(200);
    cart
}

#[tokio::test]
async fn a_buyer_has_no_more_than_the_limit_in_pending_and_paid_orders() {
    let shop = Shop::with(json!({ "max_seats_per_buyer": 3, "hold_seconds": 7200 })).await;
    let paid = shop.paid_order(&shop.show, &[1, 2]).await;
    let cart = holding(&shop, &shop.show, &[3, 4]).await;
    let refusal = cart.check_out_as(" ADA@example.org").await.refused_with(409, "buyer_limit");
    assert_eq!(refusal["show_id"], shop.show);
    refund_ticket(&paid, 0).await.await.is(201);
    cart.order().await;

    let cart = holding(&shop, &shop.show, &[5]).await;
    cart.check_out().await.refused_with(409, "buyer_limit");
    shop.advance_seconds(900);
    cart.order().await;
    shop.paid_order(&shop.show().await, &[1, 2, 3, 4]).await;
    holding(&shop, &shop.show, &[3, 4]).await.check_out().admin().await.is(201);
    shop.audit().await;
}

#[tokio::test]
async fn an_order_counts_for_as_long_as_late_money_could_complete_it() {
    let shop = Shop::with(json!({ "max_seats_per_buyer": 1 })).await;
    shop.at_stripe(&[1]).await;
    shop.advance_seconds(901);
    let cart = holding(&shop, &shop.show, &[2]).await;
    cart.check_out().await.refused_with(409, "buyer_limit");
    shop.after(1).await;
    cart.check_out().await.is(201);
}

#[tokio::test]
async fn checkouts_and_changes_of_address_that_race_stay_within_the_limit() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({ "max_seats_per_buyer": 2 }), grid(1, 8)).await;
    let mut race = Vec::new();
    for seat in 1..=3 {
        race.push(holding(&app, &show, &[seat]).await.check_out());
        let cart = holding(&app, &show, &[seat + 3]).await;
        let order = cart.order_by(cart.check_out_as(&format!("{seat}@example.org"))).await;
        race.push(order.edit(json!({ "buyer": { "email": "ada@example.org" } })));
    }
    let answers = app.database.collide("new_events", 6, at_once(race)).await;
    let refused = answers.iter().filter(|answer| answer.status >= 300);
    assert_eq!(texts(refused.map(|answer| &answer.json), "code"), ["buyer_limit"; 4]);

    let cart = holding(&app, &show, &[8]).await;
    let order = cart.order_by(cart.check_out_as("kim@example.org")).await;
    order.edit(json!({ "buyer": { "email": "ada@example.org" } })).admin().await.is(200);
    order.edit(json!({ "buyer": { "name": "Ada" } })).await.is(200);
    app.audit().await;
}

#[tokio::test]
async fn a_show_can_lower_what_an_address_holds_unpaid_and_a_race_does_not_pass_it() {
    let app = TestApp::with_flags(&["--rate-limit=50", "--test-payments"]).await;
    let limits = json!({ "max_seats_per_cart": 2, "max_unpaid_per_address": 4 });
    let show = app.show_with(limits, grid(1, 20)).await;
    app.edit_show(&show, json!({ "max_unpaid_per_address": 1 }))
        .await
        .fault_at("/max_unpaid_per_address");
    let other = app.show().await;
    holding(&app, &other, &[1, 2, 3, 4, 5]).await;
    let first = holding(&app, &show, &[1, 2]).await;
    let mut race = Vec::new();
    for seat in [3, 5, 7, 9] {
        race.push(app.cart(&other).await.hold_in(&show, &[seat, seat + 1]));
    }
    let answers = app.database.collide("seats", 4, at_once(race)).await;
    assert_eq!(sorted_statuses(&answers), [200, 429, 429, 429]);
    first.order().await.pay("test").await.is(201);
    holding(&app, &show, &[19, 20]).await;
}
