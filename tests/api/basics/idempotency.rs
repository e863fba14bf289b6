use reqwest::Method;

use crate::support::*;

fn replayed(answer: &Answer) -> bool {
    answer.header("idempotent-replayed") == Some("true")
}

#[tokio::test]
async fn whatever_moves_money_needs_a_key() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let (cart, order) = (app.cart(&show).await, app.order(&show, &[1]).await);
    let paths =
        ["payments", "refunds", "exchanges"].map(|action| format!("{}/{action}", order.path));
    let others = [format!("{}/checkout", cart.path), format!("/v1/shows/{show}/cancel")];
    for path in paths.iter().chain(&others) {
        app.post(path, json!({})).admin().await.refused_with(400, "idempotency_key_required");
    }
    for key in ["", "\"\"", "two words", &"k".repeat(256)] {
        order.pay("test").key(key).await.refused_with(400, "idempotency_key_required");
    }
    let longest = "k".repeat(255);
    assert!(!replayed(&order.pay("test").key(&longest).await.is(201)));
    assert!(replayed(&order.pay("test").key(&format!("\"{longest}\"")).await.is(201)));
}

#[tokio::test]
async fn the_same_request_gets_the_first_answer_on_any_replica_for_a_day() {
    let app = TestApp::start().await;
    let cart = app.cart(&app.show().await).await;
    cart.hold(&[1]).await.is(200);
    let first = cart.check_out().key("k").await.is(201);

    let replica = app.replica().await;
    replica.advance_seconds(24 * 3600);
    replica.run_background_work().await;
    let respaced =
        "{ \"buyer\" : {\"email\":\"ada@example.org\",\n \"name\":\"\\u0041da Buyer\"} }";
    let call = replica.call(Method::POST, format!("{}/checkout", cart.path));
    let again = call.bytes("application/json", respaced).by(&cart.token).key("k").await.is(201);
    assert!(replayed(&again));
    assert_eq!((&again.bytes, again.header("location")), (&first.bytes, first.header("location")));
}

#[tokio::test]
async fn a_key_covers_one_request_of_one_caller() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let (first, second) = (app.order(&show, &[1]).await, app.order(&show, &[2]).await);
    first.pay("cash").admin().key("k").await.is(201);
    for other in [first.pay("terminal"), second.pay("cash")] {
        other.admin().key("k").await.refused_with(422, "idempotency_key_reused");
    }
    let by_seller = second.pay("cash").by(&app.staff_key("seller").await).key("k").await.is(201);
    assert_eq!(by_seller["order_id"], second.id);
}

#[tokio::test]
async fn a_decline_is_stored_and_a_new_key_can_pay() {
    let app = TestApp::start().await;
    let order = app.order(&app.show().await, &[1]).await;
    let decline =
        || order.post("payments", json!({ "method": "test", "test_outcome": "decline" })).key("k");
    let first = decline().await.refused_with(402, "payment_declined");
    assert_eq!(order.read().await["status"], "pending");
    order.pay("test").key("k").await.refused_with(422, "idempotency_key_reused");
    order.pay("test").await.is(201);
    let again = decline().await.refused_with(402, "payment_declined");
    assert!(replayed(&again) && again.bytes == first.bytes);
    assert_eq!(order.read().await["payments"].as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn a_refusal_leaves_the_key_unused() {
    let app = TestApp::start().await;
    let show = app.show().await;
    app.order(&show, &[1]).await;
    let cart = app.cart(&show).await;
    cart.check_out().key("k").await.is(422);
    cart.check_out().if_match("\"stale\"").key("k").await.is(412);
    cart.hold(&[1]).key("k").await.is(409);
    assert!(!replayed(&cart.hold(&[1, 2]).key("k").await.is(207)));
    assert!(replayed(&cart.hold(&[1, 2]).key("k").await.is(207)));
}
