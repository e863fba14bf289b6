use super::*;

async fn show_with_ticket_types(app: &TestApp) -> String {
    let prices = json!([
        { "category": "standard", "amount": 2500 },
        { "category": "Standard", "ticket_type": "Child", "amount": 1000 },
        { "category": "Standard", "ticket_type": "Company", "amount": 100, "staff_only": true },
        { "category": "Premium", "ticket_type": "Company", "amount": 200, "staff_only": true },
    ]);
    let mut plan = drawn(&["PPPP", "oooo"]);
    plan["areas"] = with_pit(5)["areas"].clone();
    app.show_with(json!({ "prices": prices }), plan).await
}

#[tokio::test]
async fn every_kind_of_hold_takes_a_ticket_type_and_only_staff_get_theirs() {
    let app = TestApp::start().await;
    let cart = app.cart(&show_with_ticket_types(&app).await).await;
    for (action, mut body) in [
        ("holds", json!({ "seat_ids": [5] })),
        ("holds/best-available", json!({ "quantity": 1 })),
        ("holds/area", json!({ "area_id": 1, "quantity": 1 })),
    ] {
        for (ticket_type, status) in [("Senior", 422), ("Company", 403), ("child", 200)] {
            body["ticket_type"] = json!(ticket_type);
            cart.post(action, body.clone()).await.is(status);
        }
    }
    assert_eq!(each(&cart.read().await["items"], "amount"), json!([1000, 1000, 1000]));
    app.audit().await;
}

#[tokio::test]
async fn an_item_is_repriced_by_its_ticket_type() {
    let app = TestApp::start().await;
    let show = show_with_ticket_types(&app).await;
    let cart = app.cart(&show).await;
    cart.hold(&[1, 5]).await.is(403);
    assert_eq!(app.states(&show).await, "aaaaaaaa");
    let item = &best(&cart, 1).await.is(200)["cart"]["items"][0];
    assert_eq!([&item["category"], &item["ticket_type"]], ["Standard", "Standard"]);
    let action = format!("items/{}/ticket-type", item["id"].as_str().unwrap());
    let reprice = |name: &str| cart.post(&action, json!({ "ticket_type": name }));
    assert_eq!(reprice("Child").await.is(200)["total"], 1000);
    reprice("Company").await.is(403);
    assert_eq!(reprice("Company").admin().await.is(200)["total"], 100);
    assert_eq!(cart.order().await.read().await["tickets"][0]["ticket_type"], "Company");
}
