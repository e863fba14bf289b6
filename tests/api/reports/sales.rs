use super::*;

async fn days(app: &TestApp, show: &str) -> Value {
    let daily = report(app, &format!("shows/{show}/sales/daily")).await;
    let sales = report(app, &format!("shows/{show}/sales")).await;
    for member in ["sold", "net"] {
        let each = daily["days"].as_array().unwrap().iter().map(|day| day[member].as_i64());
        assert_eq!(each.sum::<Option<i64>>(), sales[member].as_i64(), "{member}");
    }
    pick(&daily["days"], &["date", "sold", "net"])
}

#[tokio::test]
async fn net_has_its_parts_and_revenue_stays_the_valid_tickets_prices() {
    let app = TestApp::start().await;
    let show = taxed_show(&app, json!({ "ticket_fee": 120 })).await;
    let order = order_with_donation(&app, &show, &[1, 2, 3], 500).await;
    order.pay("test").await.is(201);
    app.order(&show, &[4]).await;
    refund(&order, json!({ "ticket_ids": [ticket_id(&order, 0).await], "keep_fees": true })).await;
    refund(&order, json!({ "amount": 600 })).await;

    let sales = report(&app, &format!("shows/{show}/sales")).await;
    let members = ["revenue", "net_tickets", "net_fees", "net_adjustments", "net", "tax"];
    assert_eq!(members.map(|member| &sales[member]), [6000, 6000, 360, -600, 5760, 960]);
    assert_eq!(report(&app, &format!("takings?show_id={show}")).await["totals"][0]["net"], 5760);
}

#[tokio::test]
async fn a_day_begins_at_midnight_in_the_shows_zone() {
    let app = TestApp::start().await;
    let show = taxed_show(&app, json!({ "time_zone": "Asia/Kathmandu" })).await;
    assert_eq!(days(&app, &show).await, json!([]));
    // It is 17:45 there.
    app.paid_order(&show, &[1]).await;
    app.advance_seconds(6 * 3600 + 15 * 60 - 1);
    let order = app.paid_order(&show, &[2]).await;
    let paid_after_midnight = app.order(&show, &[3]).await;
    app.advance_seconds(1);
    paid_after_midnight.pay("test").await.is(201);
    app.advance_seconds(2 * DAY);
    refund_ticket(&order, 0).await;
    let expected =
        json!([["2031-01-01", 2, 6000], ["2031-01-02", 1, 3000], ["2031-01-04", -1, -3000]]);
    assert_eq!(days(&app, &show).await, expected);
}

#[tokio::test]
async fn comps_reprices_and_moves_count_each_ticket_once() {
    let app = TestApp::start().await;
    let (monday, thursday) = (taxed_show(&app, json!({})).await, app.show().await);
    let (free, paid) = (app.order(&monday, &[1]).await, app.paid_order(&monday, &[2, 3]).await);
    free.pay("comp").admin().await.is(201);

    app.advance_seconds(DAY);
    exchange(&paid, 0, json!({ "reprice": true, "ticket_type": "Child" })).await;
    exchange(&paid, 1, json!({ "seat_id": 4 })).await;
    app.advance_seconds(DAY);
    exchange(&free, 0, json!({ "show_id": thursday, "seat_id": 1 })).await;
    exchange(&paid, 1, json!({ "show_id": thursday, "seat_id": 2, "reprice": true })).await;
    app.advance_seconds(DAY);
    exchange(&free, 0, json!({ "show_id": monday, "seat_id": 1 })).await;
    app.advance_seconds(DAY);
    refund_ticket(&free, 0).await;

    let expected = json!([
        ["2031-01-01", 3, 6000],
        ["2031-01-02", 0, -2000],
        ["2031-01-03", -2, -3000],
        ["2031-01-04", 1, 0],
        ["2031-01-05", -1, 0],
    ]);
    assert_eq!(days(&app, &monday).await, expected);
    let expected = json!([["2031-01-03", 2, 2500], ["2031-01-04", -1, 0]]);
    assert_eq!(days(&app, &thursday).await, expected);
}

#[tokio::test]
async fn an_order_that_is_refunded_as_an_amount_leaves_the_days_adding_up() {
    let app = TestApp::start().await;
    let show = taxed_show(&app, json!({})).await;
    let order = app.paid_order(&show, &[1, 2]).await;
    refund(&order, json!({ "amount": 6000 })).await;
    assert_eq!(days(&app, &show).await, json!([["2031-01-01", 2, 0]]));
    refund_ticket(&order, 0).await;
    assert_eq!(days(&app, &show).await, json!([["2031-01-01", 1, 0]]));
}
