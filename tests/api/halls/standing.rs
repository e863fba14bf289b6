use super::*;

async fn remaining(app: &TestApp, show: &str) -> Value {
    fresh_availability(app, show).await["areas"][0]["remaining"].clone()
}

#[tokio::test]
async fn of_twenty_buyers_one_gets_the_last_two_places() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), with_pit(2)).await;
    let crowd = carts(&app, &show, 20).await;
    let wishes: [fn(&Cart) -> Call; 2] = [|cart| stand(cart, 2), |cart| best(cart, 2)];
    for wish in wishes {
        assert_eq!(tally(&at_once(crowd.iter().map(wish)).await, [200, 409]), [1, 19]);
    }
    assert_eq!(remaining(&app, &show).await, 0);
    assert_eq!(app.states(&show).await, "hh");
    app.audit().await;
}

#[tokio::test]
async fn a_short_area_gives_what_it_has_unless_told_otherwise() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({ "max_seats_per_cart": 5 }), with_pit(3)).await;
    let cart = app.cart(&show).await;
    let hold = |body| cart.post("holds/area", body);
    hold(json!({ "area_id": 1, "quantity": 4, "mode": "all_or_nothing" })).await.is(409);
    hold(json!({ "area_id": 2, "quantity": 1 })).await.is(422);
    stand(&cart, 0).await.is(422);
    for _ in 0..2 {
        assert_eq!(stand(&cart, 4).key("once").await.is(207)["quantity"], 3);
    }
    stand(&cart, 3).await.refused_with(422, "cart_limit");
    let read = cart.read().await;
    assert_eq!((&read["total"], &read["items"][0]["label"]), (&json!(7500), &json!("Pit")));
    let item = format!("{}/items/{}", cart.path, read["items"][0]["id"].as_str().unwrap());
    app.delete(item).by(&cart.token).await.is(200);
    assert_eq!(remaining(&app, &show).await, 1);

    let order = cart.order().await;
    order.pay("test").await.is(201);
    let ticket = order.read().await["tickets"][0]["id"].clone();
    order.post("refunds", json!({ "ticket_ids": [ticket] })).admin().await.is(201);
    app.advance_seconds(3600);
    assert_eq!(remaining(&app, &show).await, 2);
    app.audit().await;
}

#[tokio::test]
async fn lapsed_places_come_back_once() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), with_pit(8)).await;
    let sold = app.cart(&show).await;
    stand(&sold, 5).await.is(200);
    sold.order().await.pay("test").await.is(201);
    for _ in 0..3 {
        let crowd = carts(&app, &show, 12).await;
        let answers = at_once(crowd.iter().map(|cart| stand(cart, 1))).await;
        assert_eq!(tally(&answers, [200, 409]), [3, 9]);
        app.advance_seconds(600);
        assert_eq!(remaining(&app, &show).await, 3);
    }
    app.run_background_work().await;
    assert_eq!(remaining(&app, &show).await, 3);
    app.audit().await;
}

#[tokio::test]
async fn a_slow_clock_neither_keeps_nor_frees_places_that_were_resold() {
    let app = TestApp::start().await;
    let (show, ahead) = (app.show_with(json!({}), with_pit(2)).await, app.replica().await);
    let late = app.cart(&show).await;
    stand(&late, 2).await.is(200);
    ahead.advance_seconds(600);
    stand(&ahead.cart(&show).await, 2).await.is(200);
    late.check_out().await.refused_with(409, "cart_expired");
    app.delete(&late.path).by(&late.token).if_match("*").await.is(204);
    assert_eq!(remaining(&ahead, &show).await, 0);
    ahead.audit().await;
}

#[tokio::test]
async fn the_name_on_an_order_changes_while_the_show_is_sold_out() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), with_pit(2)).await;
    let cart = app.cart(&show).await;
    stand(&cart, 2).await.is(200);
    cart.hold(&[1, 2]).await.is(200);
    let order = cart.order().await;
    let rename = async |name: &str| {
        let before = fresh_availability(&app, &show).await;
        assert_eq!([&before["available"], &before["areas"][0]["remaining"]], [0, 0]);
        let edit = app.patch(&order.path, json!({ "buyer": { "name": name } }));
        assert_eq!(edit.by(&order.token).if_match("*").await.is(200)["buyer"]["name"], name);
        assert_eq!(fresh_availability(&app, &show).await.json, before.json);
    };
    rename("Before Paying").await;
    order.pay("test").await.is(201);
    rename("After Paying").await;
    app.audit().await;
}
