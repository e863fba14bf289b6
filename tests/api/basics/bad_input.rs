use super::scene::{Operation, Scene};
use crate::support::*;

/// All that a refused request might have changed.
async fn everything(app: &TestApp, show: &str) -> Vec<Value> {
    let seats = format!("shows/{show}/seats");
    let lists = ["shows", "carts", "orders", "keys", "promo-codes", &seats];
    let answers = at_once(lists.map(|list| app.get(format!("/v1/{list}")).admin())).await;
    answers.into_iter().map(|answer| answer.is(200).json).collect()
}

#[tokio::test]
async fn every_operation_refuses_a_body_or_query_that_it_cannot_read() {
    let app = TestApp::start().await;
    let scene = Scene::new(&app).await;
    let before = everything(&app, &scene.show).await;
    let mut wrong = Vec::new();
    for operation in Operation::all(&app).await {
        let call = |query: &str| {
            let path = scene.path(&operation.path) + query;
            app.call(operation.method.clone(), path).admin().if_match("*").new_key()
        };
        let mut refusals = Vec::new();
        // A provider's events have a shape that is not ours.
        if operation.takes_json() && !operation.path.starts_with("/v1/providers/") {
            refusals.push((call("").bytes("application/json", "{\"a\":"), 400));
            refusals.push((call("").bytes("application/xml", "<a/>"), 415));
            for body in [json!([]), json!("text"), json!({ "misspelt": 1 }), json!({ "a\0": "\0" })]
            {
                refusals.push((call("").json(body), 422));
            }
        }
        let parameters = operation.described["parameters"].as_array().unwrap();
        for parameter in parameters.iter().filter(|parameter| parameter["in"] == "query") {
            let name = parameter["name"].as_str().unwrap();
            refusals.push((call(&format!("?{name}=a%00")), 422));
            if name == "cursor" {
                refusals.push((call("?cursor=zz"), 422));
                refusals.push((call(&format!("?cursor={}", hex::encode(r#"["\u0000"]"#))), 422));
            }
        }
        for (call, status) in refusals {
            let answer = call.await;
            let lists_faults = answer["errors"][0]["pointer"].is_string();
            let lacks_resource =
                answer.status == 404 && scene.path(&operation.path).contains("/nothing");
            if (answer.status, lists_faults) != (status, status == 422) && !lacks_resource {
                wrong.push(format!("{} {}: {}", operation.method, operation.path, answer.text()));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert_eq!(everything(&app, &scene.show).await, before);
}

#[tokio::test]
async fn a_faulty_show_is_refused_by_field() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let before = everything(&app, &show).await;
    let price = |amount: Value| json!([{ "category": "Standard", "amount": amount }]);
    let twice =
        json!([{ "category": "Stalls", "amount": 1 }, { "category": "STALLS", "amount": 2 }]);
    let faults = [
        ("/title", Value::Null),
        ("/title", json!("  ")),
        ("/title", json!(7)),
        ("/title", json!("a\0b")),
        ("/title", json!("é".repeat(201))),
        ("/titel", json!("The Tempest")),
        ("/description", json!("x".repeat(10_001))),
        ("/venue", json!("x".repeat(201))),
        ("/starts_at", json!("2031-03-27")),
        ("/starts_at", json!("2031-02-30T19:30:00")),
        ("/starts_at", json!("9999-12-31T23:59:59")),
        ("/starts_at", json!("2031-03-27T19:30:00[Asia/Tokyo]")),
        ("/sales_end", json!("tomorrow")),
        ("/time_zone", json!("Mars/Olympus")),
        ("/time_zone", json!("+01:00")),
        ("/currency", json!("EURO")),
        ("/currency", json!("XAU")),
        ("/status", json!("sold_out")),
        ("/tax_basis_points", json!(10_001)),
        ("/hold_seconds", json!(0)),
        ("/payment_seconds", json!(i64::MAX)),
        ("/max_seats_per_cart", json!("10")),
        ("/prices", json!("free")),
        ("/prices/1", twice),
        ("/prices/0/amount", json!([{ "category": "Standard" }])),
        ("/prices/0/amount", price(json!(-1))),
        ("/prices/0/amount", price(json!(25.5))),
        ("/prices/0/amount", price(json!(1_000_000_000_001_i64))),
        ("/prices/0/amount", price(json!(u64::MAX))),
        ("/prices/0/category", json!([{ "category": "\0", "amount": 1 }])),
    ];
    for (pointer, value) in faults {
        let change = json!({ pointer.split('/').nth(1).unwrap(): value });
        app.post("/v1/shows", show_fields(change.clone())).admin().await.fault_at(pointer);
        app.edit_show(&show, change).await.fault_at(pointer);
    }
    app.edit_show(&show, json!({ "sales_ende": null })).await.fault_at("/sales_ende");
    let two = app.edit_show(&show, json!({ "title": "", "hold_seconds": 0 })).await;
    assert_eq!(two["errors"].as_array().unwrap().len(), 2);
    assert_eq!(everything(&app, &show).await, before);
}

#[tokio::test]
async fn a_faulty_purchase_is_refused_by_field() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let (cart, order) = (app.cart(&show).await, app.order(&show, &[2]).await);
    cart.hold(&[1]).await.is(200);
    let before = everything(&app, &show).await;
    let hold = |body| cart.post("holds", body);
    let check_out =
        |buyer: Value| cart.post("checkout", json!({ "buyer": buyer })).if_match("*").new_key();
    let edit = |path: &str, patch| app.patch(path, patch).admin().if_match("*");
    let faults = [
        ("/show_id", app.post("/v1/carts", json!({}))),
        ("/seat_ids", cart.hold(&[])),
        ("/seat_ids", cart.hold(&[3, 51])),
        ("/seat_ids", cart.hold(&[3, 0])),
        ("/seat_ids", cart.hold(&[i64::MIN, i64::MAX])),
        ("/seat_ids", hold(json!({ "seat_ids": 3 }))),
        ("/seat_ids/1", hold(json!({ "seat_ids": [3, "4"] }))),
        ("/mode", hold(json!({ "seat_ids": [3], "mode": "some" }))),
        ("/ticket_type", hold(json!({ "seat_ids": [3], "ticket_type": "Child" }))),
        ("/buyer/email", check_out(json!({ "name": "Ada" }))),
        ("/buyer/email", check_out(json!({ "email": "ada at example.org" }))),
        ("/buyer/email", check_out(json!({ "email": "a@example.org\r\nBcc: b@example.org" }))),
        ("/buyer/name", check_out(json!({ "name": "x".repeat(201), "email": "a@example.org" }))),
        ("/buyer/fax", edit(&cart.path, json!({ "buyer": { "fax": null } }))),
        ("/buyer/phone", edit(&cart.path, json!({ "buyer": { "phone": "none" } }))),
        ("/buyer/name", edit(&order.path, json!({ "buyer": { "name": "\0" } }))),
        ("/expires_at", edit(&order.path, json!({ "expires_at": "2020-01-01T00:00:00Z" }))),
        ("/expires_at", edit(&order.path, json!({ "expires_at": "soon" }))),
        ("/method", order.post("payments", json!({}))),
        ("/method", order.pay("stripe")),
        (
            "/test_outcome",
            order.post("payments", json!({ "method": "test", "test_outcome": "no" })),
        ),
        ("/role", app.post("/v1/keys", json!({ "name": "Usher", "role": "usher" })).admin()),
        ("/status", app.get("/v1/orders?status=lost").admin()),
        ("/staus", app.get("/v1/orders?staus=paid").admin()),
        ("/q", app.get(format!("/v1/orders?q={}", "x".repeat(255))).admin()),
    ];
    for (pointer, call) in faults {
        call.await.fault_at(pointer);
    }
    cart.hold(&Vec::from_iter(1..50_000)).await.refused_with(422, "cart_limit");
    assert_eq!(everything(&app, &show).await, before);
}
