use super::*;

#[tokio::test]
async fn sales_count_valid_tickets_by_category() {
    let app = TestApp::start().await;
    let mut plan = drawn(&["PPoox"]);
    plan["areas"] = json!([{ "name": "Pit", "category": "STANDARD", "capacity": 10 }]);
    let show = app.show_with(two_prices(), plan).await;
    let order = app.paid_order(&show, &[1, 2, 3]).await;
    app.order(&show, &[4]).await;
    let ticket = order.read().await["tickets"][0]["id"].clone();
    order.post("refunds", json!({ "ticket_ids": [ticket] })).admin().await.is(201);
    let sales = app.get(format!("/v1/shows/{show}/sales")).admin().await.is(200);
    assert_eq!([&sales["capacity"], &sales["sold"], &sales["revenue"]], [15, 2, 6500]);
    let expected = json!([
        { "category": "Premium", "capacity": 2, "sold": 1, "revenue": 4000 },
        { "category": "Standard", "capacity": 13, "sold": 1, "revenue": 2500 },
    ]);
    assert_eq!(sales["categories"], expected);
}
