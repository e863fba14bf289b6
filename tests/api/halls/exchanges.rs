use super::*;

/// Moves the order's first ticket.
async fn exchange(order: &Order, mut to: Value) -> Call {
    to["ticket_id"] = order.read().await["tickets"][0]["id"].clone();
    order.post("exchanges", to).admin()
}

#[tokio::test]
async fn a_ticket_moves_with_its_code_and_price_or_keeps_its_seat() {
    let app = TestApp::start().await;
    let show = app.show_with(two_prices(), drawn(&["ooP"])).await;
    let (order, unpaid) = (app.paid_order(&show, &[1]).await, app.order(&show, &[2]).await);
    let before = order.read().await;
    exchange(&order, json!({ "seat_id": 2 })).await.await.refused_with(409, "seats_unavailable");
    exchange(&order, json!({ "seat_id": 9 })).await.await.is(422);
    exchange(&order, json!({ "seat_id": 3 })).await.by(&order.token).await.is(403);
    exchange(&unpaid, json!({ "seat_id": 3 })).await.await.is(409);
    assert_eq!(order.read().await.json, before.json);

    let moved = exchange(&order, json!({ "seat_id": 3 })).await.await.is(200);
    let ticket = &moved["tickets"][0];
    assert_eq!([&ticket["label"], &ticket["category"]], ["Row 1, seat 3", "Premium"]);
    assert_eq!([&ticket["code"], &ticket["amount"]], [&before["tickets"][0]["code"], &json!(2500)]);
    assert_eq!(app.states(&show).await, "ahs");
    app.audit().await;
}

#[tokio::test]
async fn a_standing_ticket_moves_to_a_seat_on_another_date() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), with_pit(1)).await;
    let later = app.show_with(json!({ "starts_at": "2099-04-01T19:30:00" }), grid(1, 2)).await;
    let in_pounds = app.show_with(json!({ "currency": "GBP" }), grid(1, 2)).await;
    let cart = app.cart(&show).await;
    stand(&cart, 1).await.is(200);
    let order = cart.order().await;
    order.pay("test").await.is(201);
    exchange(&order, json!({ "seat_id": 2, "show_id": in_pounds })).await.await.is(422);
    exchange(&order, json!({ "seat_id": 2, "show_id": later })).await.await.is(200);
    assert_eq!(fresh_availability(&app, &show).await["areas"][0]["remaining"], 1);
    assert_eq!(app.states(&later).await, "as");
    app.delete(format!("/v1/shows/{later}")).admin().if_match("*").await.is(409);
    app.audit().await;

    assert_eq!(order.post("refunds", json!({ "all": true })).admin().await.is(201)["amount"], 2500);
    assert_eq!(app.states(&later).await, "aa");
    exchange(&order, json!({ "seat_id": 1 })).await.await.refused_with(409, "ticket_void");
    app.audit().await;
}
