//! Selling at the box office.

use super::shop::*;

#[tokio::test]
async fn staff_sell_without_buyer_details_and_the_takings_add_up() {
    let shop = Shop::open().await;
    let seller = shop.staff_key("seller").await;
    let mut orders = Vec::new();
    for (seat, method, amount) in [(1, "cash", 2500), (2, "terminal", 2500), (3, "comp", 0)] {
        let cart = shop.cart(&shop.show).await;
        cart.hold(&[seat]).await.is(200);
        let check_out = || cart.post("checkout", json!({})).if_match("*").new_key();
        check_out().await.is(422);
        let id = check_out().by(&seller).await.is(201).str("id").to_owned();
        let order =
            Order { api: cart.api, path: format!("/v1/orders/{id}"), id, token: cart.token };
        order.pay(method).await.is(403);
        let payment = order.pay(method).by(&seller).await.is(201);
        assert_eq!((&payment["amount"], payment.str("taken_by")), (&json!(amount), "a seller"));
        assert_eq!(order.read().await["total"], amount);
        orders.push(order);
    }
    shop.bought(&[4]).await;
    shop.at_stripe(&[5]).await;
    shop.advance_seconds(60);
    let given = refund(&orders[0], json!({ "amount": 400 })).by(&seller).await.is(201);
    assert_eq!(given["status"], "succeeded");

    let takings = async |query: String| {
        let rows = shop.list(&format!("/v1/takings?{query}")).await;
        let row = |it: &Value| json!([it["method"], it["taken_by"], it["taken"], it["refunded"]]);
        rows.iter().map(row).collect::<Value>()
    };
    let all = json!([
        ["cash", "a seller", 2500, 400],
        ["comp", "a seller", 0, 0],
        ["stripe", null, 2500, 0],
        ["terminal", "a seller", 2500, 0],
    ]);
    assert_eq!(takings(format!("show_id={}", shop.show)).await, all);
    assert_eq!(takings("show_id=another".to_owned()).await, json!([]));
    let now = shop.ctx.db.clock.now().timestamp();
    assert_eq!(takings(format!("from={now}")).await, json!([["cash", "a seller", 0, 400]]));
    shop.ledger_is(&[2500], &[]).await;
}

#[tokio::test]
async fn staff_keep_an_order_for_payment_on_collection() {
    let shop = Shop::open().await;
    let ((order, _), forgotten) = (shop.at_stripe(&[1]).await, shop.unpaid(&[2]).await);
    shop.move_deadline(&order, 86_400).by(&order.token).await.is(403);
    shop.move_deadline(&order, -1).await.is(422);
    shop.move_deadline(&order, 86_400).await.is(200);
    shop.after(86_399).await;
    assert_eq!(shop.seats().await, "haaaaa");
    assert_eq!(statuses(&order, "payments").await, ["failed"]);
    order.pay("cash").admin().await.is(201);
    shop.move_deadline(&forgotten, 60).await.refused_with(409, "order_expired");
    forgotten.pay("cash").admin().await.refused_with(409, "order_expired");
    shop.ledger_is(&[], &[]).await;
}

#[tokio::test]
async fn a_method_that_is_not_switched_on_is_refused() {
    let app = TestApp::with_flags(&[]).await;
    let order = app.order(&app.show().await, &[1]).await;
    for method in ["test", "stripe", "cheque"] {
        order.pay(method).await.refused_with(422, "validation_failed");
    }
    order.pay("cash").admin().await.is(201);
    order.post("resend", json!({})).admin().await.refused_with(409, "wrong_state");
}
