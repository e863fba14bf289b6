use super::*;

/// Available, held and the price from, for the only show. Moves the clock past the last count.
async fn listed(app: &TestApp) -> Value {
    app.advance_seconds(5);
    let listing = &app.get("/v1/programme").await.is(200)["items"][0];
    json!([listing["available"], listing["held"], listing["price_from"]])
}

#[tokio::test]
async fn the_price_from_is_one_that_the_public_can_still_pay() {
    let app = TestApp::start().await;
    let prices = json!({ "prices": [
        { "category": "Standard", "ticket_type": "Company", "amount": 100, "staff_only": true },
        { "category": "Standard", "amount": 2500 },
        { "category": "Standard", "ticket_type": "Child", "amount": 500 },
        { "category": "Premium", "amount": 4000 },
        { "category": "Carer", "amount": 0 },
        { "category": "Press", "amount": 200, "staff_only": true },
        { "category": "Gallery", "amount": 300 },
    ] });
    let mut plan = drawn(&["oPoox"]);
    plan["seats"][2]["category"] = json!("carer");
    plan["seats"][3]["category"] = json!("Press");
    let show = app.show_with(prices, plan).await;
    assert_eq!(listed(&app).await, json!([3, 0, 2500]));
    app.paid_order(&show, &[1]).await;
    assert_eq!(listed(&app).await, json!([2, 0, 4000]));
    app.order(&show, &[2]).await;
    assert_eq!(listed(&app).await, json!([1, 1, 0]));
    app.order(&show, &[3]).await;
    assert_eq!(listed(&app).await, json!([0, 1, null]));
    app.advance_seconds(3600);
    assert_eq!(listed(&app).await, json!([1, 0, 4000]));
}

#[tokio::test]
async fn the_price_from_includes_the_fee_unless_it_is_free() {
    let app = TestApp::start().await;
    let show = json!({ "ticket_fee": 150, "prices": [
        { "category": "Standard", "amount": 2500 },
        { "category": "Premium", "amount": 0 },
    ] });
    let show = app.show_with(show, drawn(&["oP"])).await;
    let price = async || {
        app.advance_seconds(5);
        let listing = &app.get("/v1/programme").await.is(200)["items"][0];
        json!([listing["price_from"], listing["price_from_fee"]])
    };
    assert_eq!(price().await, json!([2650, 150]));
    app.order(&show, &[1]).await;
    assert_eq!(price().await, json!([0, 0]));
    app.order(&show, &[2]).await;
    assert_eq!(price().await, json!([null, 0]));
}

#[tokio::test]
async fn standing_places_count_as_seats_do() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), with_pit(5)).await;
    let [sold, held] = [app.cart(&show).await, app.cart(&show).await];
    stand(&sold, 3).await.is(200);
    sold.order().await.pay("test").await.is(201);
    stand(&held, 2).await.is(200);
    assert_eq!(listed(&app).await, json!([2, 2, 2500]));
    app.advance_seconds(3600);
    assert_eq!(listed(&app).await, json!([4, 0, 2500]));
}

#[tokio::test]
async fn the_programme_has_what_is_or_will_be_on_sale_earliest_first() {
    let app = TestApp::start().await;
    let now = app.ctx.db.clock.now();
    let day = |days: i64| now.plus_seconds(days * 86_400);
    for show in [
        json!({ "title": "Announced", "starts_at": day(90), "sales_start": day(60) }),
        json!({ "title": "Festival", "starts_at": day(1), "sales_end": day(80) }),
        json!({ "title": "Over", "starts_at": day(2) }),
        json!({ "title": "Sales ended", "starts_at": day(70), "sales_end": day(3) }),
    ] {
        app.show_with(show, grid(1, 1)).await;
    }
    app.draft(json!({})).await;
    app.edit_show(&app.show().await, json!({ "status": "closed" })).await.is(200);
    app.advance_seconds(50 * 86_400);
    let first = app.get("/v1/programme?limit=1").await.is(200);
    let rest = app.get(format!("/v1/programme?cursor={}", first.str("next_cursor"))).await.is(200);
    let titles = [first, rest].map(|page| each(&each(&page["items"], "show"), "title"));
    assert_eq!(titles, [json!(["Festival"]), json!(["Announced"])]);
}

/// The counts of a quiet hall are kept, so each way in which it can change must be noticed.
#[tokio::test]
async fn a_quiet_hall_is_counted_again_after_each_kind_of_change() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), grid(1, 20)).await;
    let state = async |seconds| {
        app.advance_seconds(seconds);
        let listing = &app.get("/v1/programme").await.is(200)["items"][0];
        json!([listing["availability"], listing["available"], listing["capacity"]])
    };
    let once_quiet = async || {
        app.run_jobs().await;
        state(3600).await
    };
    assert_eq!(once_quiet().await, json!(["available", 20, 20]));
    app.cart(&show).await.hold(&[1]).await.is(200);
    assert_eq!(state(5).await, json!(["available", 19, 20]));
    assert_eq!(once_quiet().await, json!(["available", 20, 20]));

    let order = app.paid_order(&show, &Vec::from_iter(1..=10)).await;
    app.paid_order(&show, &Vec::from_iter(11..=18)).await;
    assert_eq!(once_quiet().await, json!(["nearly_full", 2, 20]));
    let block = json!({ "seat_ids": [19], "blocked": true });
    app.post(format!("/v1/shows/{show}/blocks"), block).admin().await.is(200);
    assert_eq!(once_quiet().await, json!(["nearly_full", 1, 19]));

    // An unpaid order outlives its cart, and lapses without a write.
    app.order(&show, &[20]).await;
    app.run_jobs().await;
    assert_eq!(state(700).await, json!(["all_held", 0, 19]));
    assert_eq!(state(700).await, json!(["nearly_full", 1, 19]));
    app.paid_order(&show, &[20]).await;
    assert_eq!(once_quiet().await, json!(["sold_out", 0, 19]));
    // Its events have no position yet.
    order.post("refunds", json!({ "all": true })).admin().await.is(201);
    assert_eq!(state(5).await, json!(["available", 10, 19]));
}
