use super::column;
use crate::support::*;

#[tokio::test]
async fn a_new_show_is_a_draft_with_the_defaults() {
    let app = TestApp::start().await;
    let least = json!({
        "title": "Solo", "starts_at": "2031-07-01T19:30", "time_zone": "europe/berlin", "currency": "eur",
    });
    let show = app.post("/v1/shows", least.clone()).admin().await.is(201);
    let expected = json!({
        "id": show["id"], "etag": show["etag"], "status": "draft", "title": "Solo", "description": "",
        "venue": "", "starts_at": "2031-07-01T19:30:00+02:00", "time_zone": "Europe/Berlin",
        "currency": "EUR", "prices": [], "tax_basis_points": 0, "ticket_fee": 0, "hold_seconds": 600,
        "payment_seconds": 900, "max_seats_per_cart": 10, "sales_start": null, "sales_end": null,
        "production_id": null, "metadata": {}, "max_seats_per_buyer": null, "max_unpaid_per_address": null,
        "no_single_seats": false, "queue_per_minute": null, "queue_turn_seconds": 600,
        "queue_entries_per_address": 20, "waiting_list": false, "offer_seconds": 86_400,
    });
    assert_eq!(show.json, expected);
    assert_eq!(app.get(show.header("location").unwrap()).admin().await.json, expected);
    for member in least.as_object().unwrap().keys() {
        let without = app.post("/v1/shows", show_fields(json!({ member: null }))).admin().await;
        assert!(without.fault_at(&format!("/{member}")).contains("required"));
    }
    app.post("/v1/shows", show_fields(json!({ "status": "on_sale" })))
        .admin()
        .await
        .fault_at("/status");
}

#[tokio::test]
async fn times_are_local_to_the_shows_zone() {
    let app = TestApp::start().await;
    let show = app.draft(json!({})).await;
    for member in ["starts_at", "sales_start"] {
        let set = |time: &str| app.edit_show(&show, json!({ member: time }));
        let pointer = format!("/{member}");
        assert!(set("2031-03-30T02:30:00").await.fault_at(&pointer).contains("skipped"));
        assert!(set("2031-10-26T02:30:00").await.fault_at(&pointer).contains("twice"));
        assert_eq!(set("2031-01-10T18:30:00Z").await[member], "2031-01-10T19:30:00+01:00");
        assert_eq!(set("2031-10-26T02:30:00+01:00").await[member], "2031-10-26T02:30:00+01:00");
    }
    let moved = app.edit_show(&show, json!({ "time_zone": "Asia/Kolkata" })).await.is(200);
    assert_eq!([&moved["starts_at"], &moved["sales_start"]], ["2031-10-26T07:00:00+05:30"; 2]);
    let both = json!({ "time_zone": "America/New_York", "starts_at": "2031-12-01T20:00:00" });
    assert_eq!(app.edit_show(&show, both).await["starts_at"], "2031-12-01T20:00:00-05:00");
    app.edit_show(&show, json!({ "sales_end": "2031-01-01T00:00:00" }))
        .await
        .fault_at("/sales_end");
}

#[tokio::test]
async fn going_on_sale_needs_a_plan_and_its_prices_and_there_is_no_way_back() {
    let app = TestApp::start().await;
    let show = app.draft(json!({})).await;
    let to = |status: &str| app.edit_show(&show, json!({ "status": status }));
    assert!(to("on_sale").await.fault_at("/status").contains("plan"));
    to("closed").await.fault_at("/status");
    let plan = json!({
        "seats": [{ "number": "1" }, { "number": "2", "category": "Loge" }],
        "areas": [{ "name": "Pit", "category": "Standing", "capacity": 5 }],
    });
    app.put(format!("/v1/shows/{show}/plan")).json(plan).admin().await.is(201);
    let missing = to("on_sale").await.fault_at("/prices");
    assert!(
        missing.contains("Loge") && missing.contains("Standing") && !missing.contains("Standard")
    );

    let prices =
        ["standard", "LOGE", "Standing"].map(|name| json!({ "category": name, "amount": 1 }));
    app.edit_show(&show, json!({ "prices": prices })).await.is(200);
    for status in ["on_sale", "closed", "on_sale"] {
        assert_eq!(to(status).await.is(200)["status"], status);
        to("draft").await.fault_at("/status");
        to("cancelled").await.fault_at("/status");
    }
    app.edit_show(&show, json!({ "prices": prices[..2] })).await.fault_at("/prices");
    app.post(format!("/v1/shows/{show}/cancel"), json!({})).admin().new_key().await.is(200);
    to("on_sale").await.fault_at("/status");
}

#[tokio::test]
async fn buyers_keep_to_the_sales_window_and_staff_need_not() {
    let app = TestApp::start().await;
    let window =
        json!({ "sales_start": "2031-01-01T12:01:00Z", "sales_end": "2031-01-01T12:02:00Z" });
    let show = app.show_with(window, grid(1, 5)).await;
    let seller = app.staff_key("seller").await;
    let open = || app.post("/v1/carts", json!({ "show_id": show }));
    app.advance_seconds(59);
    open().await.refused_with(409, "not_on_sale");
    open().by(&seller).await.is(201);
    app.advance_seconds(1);
    let cart = app.cart(&show).await;
    app.advance_seconds(59);
    cart.hold(&[1]).await.is(200);
    app.advance_seconds(1);

    let until_the_start = json!({ "sales_end": null, "starts_at": "2031-01-01T12:02:00Z" });
    let closed = json!({ "status": "closed", "starts_at": "2032-01-01T12:00:00Z" });
    for (seat, patch) in [(2, json!({})), (3, until_the_start), (4, closed)] {
        app.edit_show(&show, patch).await.is(200);
        open().await.refused_with(409, "not_on_sale");
        cart.hold(&[seat]).await.refused_with(409, "not_on_sale");
        cart.hold(&[seat]).by(&seller).await.is(200);
    }
    // A sale that began in time may finish.
    cart.order().await.pay("test").await.is(201);
}

#[tokio::test]
async fn the_currency_is_fixed_by_the_first_hold() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let cart = app.cart(&show).await;
    cart.hold(&[99]).await.is(422);
    app.edit_show(&show, json!({ "currency": "JPY" })).await.is(200);
    assert_eq!(cart.hold(&[1]).await.is(200)["cart"]["currency"], "JPY");
    app.advance_seconds(600);
    app.edit_show(&show, json!({ "currency": "EUR" })).await.fault_at("/currency");
    app.edit_show(&show, json!({ "currency": "jpy" })).await.is(200);
}

#[tokio::test]
async fn a_show_can_be_deleted_until_it_has_an_order() {
    let app = TestApp::start().await;
    let (unsold, sold) = (app.show().await, app.show().await);
    let cart = app.cart(&unsold).await;
    cart.hold(&[1]).await.is(200);
    app.order(&sold, &[1]).await.post("cancel", json!({})).await.is(200);
    let delete = |show: &str| app.delete(format!("/v1/shows/{show}")).admin().if_match("*");
    delete(&sold).await.refused_with(409, "show_has_orders");
    delete(&unsold).await.is(204);
    delete(&unsold).await.is(404);
    cart.hold(&[2]).await.is(404);
    assert_eq!(column(&app.get("/v1/shows").await, "id"), [sold]);
    app.audit().await;
}

#[tokio::test]
async fn shows_are_listed_by_date_across_pages() {
    let app = TestApp::start().await;
    for (title, day) in [("c", 3), ("a", 1), ("b", 1)] {
        app.draft(json!({ "title": title, "starts_at": format!("2031-05-0{day}T20:00:00") })).await;
    }
    let list = |query: &str| app.get(format!("/v1/shows?{query}")).admin();
    let first = list("limit=1").await;
    let rest = list(&format!("cursor={}", first.str("next_cursor"))).await;
    assert_eq!([column(&first, "title"), column(&rest, "title")].concat(), ["a", "b", "c"]);
    assert_eq!(column(&list("from=2031-05-02T00:00:00Z").await, "title"), ["c"]);
    assert_eq!(list("status=on_sale").await["items"], json!([]));
}
