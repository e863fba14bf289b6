use crate::support::*;

#[tokio::test]
async fn a_seat_is_sold_from_cart_to_ticket() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({ "tax_basis_points": 1000 }), grid(2, 4)).await;
    let (first, second) = (app.cart(&show).await, app.cart(&show).await);
    first.hold(&[2, 3]).await.is(200);
    let partly = second.hold(&[3, 4]).await.is(207);
    assert_eq!(partly["held"], json!([4]));
    assert_eq!(partly["unavailable"], json!([{ "seat_id": 3, "reason": "held" }]));
    assert_eq!(partly["alternatives"], json!([7]));

    let order = first.order().await;
    assert_eq!(order.read().await["tickets"][0]["code"], Value::Null);
    order.pay("test").await.is(201);

    let paid = order.read().await;
    assert_eq!(paid["status"], "paid");
    assert_eq!([&paid["total"], &paid["tax"], &paid["amount_paid"]], [5000, 454, 5000]);
    assert_eq!(paid["tickets"][0]["label"], "Row 1, seat 2");
    assert!(paid["tickets"][0]["code"].is_string());
    assert_eq!(app.states(&show).await, "asshaaaa");

    app.advance_seconds(600);
    app.run_background_work().await;
    let availability = app.get(format!("/v1/shows/{show}/availability")).await.is(200);
    assert_eq!(availability["states"], "assaaaaa");
    app.audit().await;
}
