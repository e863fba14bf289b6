use super::*;

#[tokio::test]
async fn checkouts_share_a_transaction_and_each_gets_its_own_order() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let [ada, ben, cy] = app.holding_carts(&show).await;
    let stale = ben.post("checkout", json!({})).if_match("\"1\"").key("k");
    let answers = app.together([ada.check_out(), stale, cy.check_out()]).await;

    assert_eq!((each_status(&answers), app.batches_of("check_out")), (vec![201, 412, 201], [1, 0]));
    for (cart, order, seat) in [(ada, &answers[0], 1), (cy, &answers[2], 3)] {
        assert_eq!(numbers(&order["tickets"], "seat_id"), [seat]);
        assert_eq!(cart.read().await["order_id"], order["id"]);
    }
    ben.order().await;
    app.audit().await;
}

#[tokio::test]
async fn a_basket_and_a_second_click_get_what_they_would_alone() {
    let app = TestApp::start().await;
    let (show, other) = (app.show().await, app.show().await);
    let [ada, ben] = app.holding_carts(&show).await;
    ben.post("holds", json!({ "show_id": other, "seat_ids": [7] })).await.is(200);
    let answers = app.together([ada.check_out(), ben.check_out(), ada.check_out()]).await;
    assert_eq!(each_status(&answers), [201, 201, 409]);
    assert_eq!(numbers(&answers[1]["tickets"], "seat_id"), [2, 7]);
    app.audit().await;
}

#[tokio::test]
async fn the_last_uses_of_a_code_go_to_as_many_and_the_others_keep_their_carts() {
    let app = TestApp::start().await;
    let promo = json!({ "code": "FRIENDS", "percent": 10, "uses": 2 });
    app.post("/v1/promo-codes", promo).admin().await.is(201);
    let carts: [Cart; 4] = app.holding_carts(&app.show().await).await;
    for cart in &carts[..3] {
        cart.edit(json!({ "promo_code": "FRIENDS" })).await.is(200);
    }
    let answers = app.together(carts.iter().map(Cart::check_out)).await;
    let refused = Vec::from_iter(answers.iter().zip(&carts).filter(|(it, _)| it.status != 201));
    assert_eq!((refused.len(), answers[3].status), (1, 201));
    assert_eq!(refused[0].0["code"], "promo_code_used_up");
    assert_eq!(refused[0].1.read().await["status"], "open");
    app.audit().await;
}

#[tokio::test]
async fn neighbours_with_one_email_address_count_towards_its_limit() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({ "max_seats_per_buyer": 1 }), grid(1, 4)).await;
    let [ada, twin, ben] = app.holding_carts(&show).await;
    let other = ben.check_out().json(json!({ "buyer": { "email": "ben@example.org" } }));
    let mut got = each_status(&app.together([ada.check_out(), twin.check_out(), other]).await);
    got[..2].sort_unstable();
    assert_eq!(got, [201, 409, 201]);
    app.audit().await;
}

#[tokio::test]
async fn payments_of_every_kind_share_a_transaction_and_no_order_is_paid_twice() {
    let (app, _stripe, inbox) = TestApp::with_providers(Database::new().await).await;
    let show = app.show().await;
    let [ada, ben, cy, di] = app.orders(&show).await;
    let decline = ben.post("payments", json!({ "method": "test", "test_outcome": "decline" }));
    let calls = [ada.pay("test"), decline, cy.pay("stripe"), di.pay("cash"), ada.pay("test")];
    let answers = app.together(calls).await;

    assert_eq!(each_status(&answers), [201, 402, 201, 403, 409]);
    // The second click went alone.
    assert_eq!((&app.states(&show).await[..4], app.batches_of("pay_order")), ("shhh", [2, 0]));
    app.run_jobs().await;
    assert_eq!(inbox.take().len(), 1);
    // Only the order whose buyer is at the provider outlasts its deadline.
    app.advance_seconds(
        app.get(format!("/v1/shows/{show}")).await["payment_seconds"].as_u64().unwrap(),
    );
    assert_eq!(&app.states(&show).await[..4], "saha");
    app.audit().await;
}

#[tokio::test]
async fn a_seat_that_a_faster_clock_gave_away_fails_only_the_sale_that_had_it() {
    let app = TestApp::start().await;
    let (carts_show, orders_show) = (app.show().await, app.show().await);
    let (carts, orders) =
        (app.holding_carts::<2>(&carts_show).await, app.orders::<2>(&orders_show).await);
    let ahead = app.replica().await;
    ahead.advance_seconds(86_400);
    for show in [&carts_show, &orders_show] {
        ahead.cart(show).await.hold(&[1]).await.is(200);
    }
    assert_eq!(each_status(&app.together(carts.iter().map(Cart::check_out)).await), [409, 201]);
    assert_eq!(
        each_status(&app.together(orders.iter().map(|it| it.pay("test"))).await),
        [409, 201]
    );
    assert_eq!(&app.states(&orders_show).await[..3], "hsa");
    ahead.audit().await;
}
