use super::*;

async fn tax(app: &TestApp, query: &str) -> Value {
    let members = ["currency", "tax_basis_points", "gross", "tax", "net_of_tax"];
    pick(&report(app, &format!("tax?{query}")).await["items"], &members)
}

#[tokio::test]
async fn tax_follows_refunds_and_leaves_past_periods_alone() {
    let app = TestApp::start().await;
    let order = app.paid_order(&taxed_show(&app, json!({})).await, &[1, 2]).await;
    let sold = json!([["EUR", 2000, 6000, 1000, 5000]]);
    assert_eq!(tax(&app, "").await, sold);
    app.advance_seconds(DAY);
    refund_ticket(&order, 0).await;
    assert_eq!(tax(&app, "").await, json!([["EUR", 2000, 3000, 500, 2500]]));
    refund_ticket(&order, 1).await;
    assert_eq!(tax(&app, "").await, json!([["EUR", 2000, 0, 0, 0]]));
    assert_eq!(tax(&app, &format!("to={}", now(&app))).await, sold);
    let today = tax(&app, &format!("from={}", now(&app))).await;
    assert_eq!(today, json!([["EUR", 2000, -6000, -1000, -5000]]));
}

#[tokio::test]
async fn each_currency_and_rate_has_a_row_and_donations_stand_apart() {
    let app = TestApp::start().await;
    let standard = taxed_show(&app, json!({ "ticket_fee": 120 })).await;
    order_with_donation(&app, &standard, &[1], 500).await.pay("test").await.is(201);
    app.paid_order(&app.show().await, &[1]).await;
    app.paid_order(&taxed_show(&app, json!({ "currency": "CHF" })).await, &[1]).await;
    let expected = json!([
        ["CHF", 2000, 3000, 500, 2500],
        ["EUR", 0, 2500, 0, 2500],
        ["EUR", 2000, 3120, 520, 2600],
        ["EUR", null, 500, 0, 500],
    ]);
    assert_eq!(tax(&app, "").await, expected);
    assert_eq!(tax(&app, &format!("show_id={standard}")).await, json!([expected[2]]));
}

#[tokio::test]
async fn an_order_counts_from_when_it_is_paid_in_full() {
    let app = TestApp::start().await;
    let show = taxed_show(&app, json!({})).await;
    let order = app.order(&show, &[1]).await;
    order.post("payments", json!({ "method": "cash", "amount": 1000 })).admin().await.is(201);
    assert_eq!(tax(&app, "").await, json!([]));
    app.advance_seconds(60);
    order.pay("transfer").admin().await.is(201);
    for scope in [String::new(), format!("show_id={show}")] {
        assert_eq!(tax(&app, &format!("{scope}&to={}", now(&app))).await, json!([]));
        let since = tax(&app, &format!("{scope}&from={}", now(&app))).await;
        assert_eq!(since, json!([["EUR", 2000, 3000, 500, 2500]]));
    }
}
