use super::*;

fn create(api: &Api, changes: Value) -> Call {
    let mut code = json!({ "code": "Friends", "percent": 100, "uses": 1 });
    json_patch::merge(&mut code, &changes);
    api.post("/v1/promo-codes", code).admin()
}

fn enter(cart: &Cart, code: Value) -> Call {
    cart.api.patch(&cart.path, json!({ "promo_code": code })).by(&cart.token).if_match("*")
}

async fn cart_with_code(api: &Api, show: &str, seat_ids: &[i64]) -> Cart {
    let cart = api.cart(show).await;
    enter(&cart, json!(" friends ")).await.is(200);
    cart.hold(seat_ids).await.is(200);
    cart
}

async fn remaining(api: &Api) -> Value {
    api.get("/v1/promo-codes").admin().await.is(200)["items"][0]["remaining"].clone()
}

#[tokio::test]
async fn a_code_for_one_ticket_gives_one_however_many_carts_have_it() {
    let app = TestApp::start().await;
    let show = app.show().await;
    create(&app, json!({})).await.is(201);
    let mut crowd = Vec::new();
    for first in [1, 11, 21, 31, 41] {
        crowd.push(cart_with_code(&app, &show, &[first, first + 1, first + 2, first + 3]).await);
    }
    let answers = at_once(crowd.iter().map(Cart::check_out)).await;
    assert_eq!(tally(&answers, [201, 409]), [1, 4]);
    for (cart, answer) in crowd.iter().zip(answers) {
        if answer.status == 201 {
            assert_eq!(each(&answer["tickets"], "amount"), json!([0, 2500, 2500, 2500]));
        } else {
            answer.refused_with(409, "promo_code_used_up");
            for (code, reason) in [("friends", "used_up"), ("fiends", "unknown")] {
                assert_eq!(enter(cart, json!(code)).await.is(422)["errors"][0]["reason"], reason);
            }
            enter(cart, Value::Null).await.is(200);
            assert_eq!(cart.check_out().await.is(201)["total"], 10_000);
        }
    }
    app.audit().await;
}

#[tokio::test]
async fn sending_back_a_cart_keeps_its_prices_until_the_code_is_entered_again() {
    let app = TestApp::start().await;
    let show = app.show().await;
    create(&app, json!({ "uses": 2 })).await.is(201);
    let cart = cart_with_code(&app, &show, &[1, 2]).await;
    cart_with_code(&app, &show, &[3]).await.order().await;
    let sent_back = app.patch(&cart.path, cart.read().await.json).by(&cart.token).if_match("*");
    assert_eq!(sent_back.await.is(200)["total"], 0);
    let code = cart.read().await["promo_code"].clone();
    assert_eq!(enter(&cart, code).await.is(200)["total"], 2500);
}

#[tokio::test]
async fn a_discount_goes_to_the_dearest_tickets_and_never_below_zero() {
    let app = TestApp::start().await;
    for (terms, amounts) in [
        (json!({ "percent": 15, "uses": 9 }), [2125, 3400, 2125]),
        (json!({ "percent": 50 }), [2500, 2000, 2500]),
        (json!({ "percent": null, "amount": 3000, "uses": 2 }), [0, 1000, 2500]),
    ] {
        let (show, mut terms) = (app.show_with(two_prices(), drawn(&["oPo"])).await, terms);
        terms["show_id"] = json!(show);
        create(&app, terms).await.is(201);
        let order = cart_with_code(&app, &show, &[1, 2, 3]).await.order().await;
        assert_eq!(each(&order.read().await["tickets"], "amount"), json!(amounts));
        assert_eq!(order.pay("test").await.is(201)["amount"], amounts.iter().sum::<i64>());
    }
    enter(&app.cart(&app.show().await).await, json!("friends")).await.is(422);
    app.audit().await;
}

#[tokio::test]
async fn uses_come_back_once_from_an_unpaid_order_and_not_from_a_refund() {
    let app = TestApp::start().await;
    let show = app.show().await;
    create(&app, json!({ "percent": 10, "uses": 3 })).await.is(201);
    let cancelled = cart_with_code(&app, &show, &[1, 2]).await.order().await;
    cart_with_code(&app, &show, &[3]).await.order().await;
    assert_eq!(remaining(&app).await, 0);
    tally(&at_once([0, 1].map(|_| cancelled.post("cancel", json!({})))).await, [200]);
    assert_eq!(remaining(&app).await, 2);
    app.advance_seconds(900);
    let paid = cart_with_code(&app, &show, &[1, 2, 3]).await.order().await;
    assert_eq!(paid.pay("test").await.is(201)["amount"], 6750);
    app.run_background_work().await;
    paid.post("refunds", json!({ "all": true })).admin().await.is(201);
    assert_eq!(remaining(&app).await, 0);
    app.audit().await;
}

#[tokio::test]
async fn a_free_order_starts_paid_and_outlives_its_code() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let code = create(&app, json!({ "uses": 5 })).await.is(201);
    let order = cart_with_code(&app, &show, &[1]).await.order().await;
    let late = cart_with_code(&app, &show, &[2]).await;
    app.delete(format!("/v1/promo-codes/{}", code.str("id"))).admin().await.is(204);
    late.check_out().await.refused_with(409, "promo_code_used_up");
    let free = order.read().await;
    assert_eq!((free.str("status"), &free["total"]), ("paid", &json!(0)));
    assert!(free["tickets"][0]["code"].is_string());
    app.audit().await;
}

#[tokio::test]
async fn a_code_must_make_sense() {
    let app = TestApp::start().await;
    create(&app, json!({})).await.is(201);
    for (changes, pointer) in [
        (json!({ "code": "FRIENDS" }), "/code"),
        (json!({ "percent": 101 }), "/percent"),
        (json!({ "percent": null }), "/percent"),
        (json!({ "percent": null, "amount": 5 }), "/show_id"),
        (json!({ "show_id": "show_none" }), "/show_id"),
        (json!({ "uses": 0 }), "/uses"),
    ] {
        assert_eq!(create(&app, changes).await.is(422)["errors"][0]["pointer"], pointer);
    }
}
