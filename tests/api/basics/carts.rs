use super::{column, ids};
use crate::support::*;

#[tokio::test]
async fn a_hold_says_what_it_got_and_why_not_the_rest() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), grid(1, 8)).await;
    app.paid_order(&show, &[1]).await;
    app.order(&show, &[2]).await;
    let block = app.patch(format!("/v1/shows/{show}/seats/3"), json!({ "blocked": true }));
    block.admin().if_match("*").await.is(200);
    let reasons = json!([
        { "seat_id": 1, "reason": "sold" }, { "seat_id": 2, "reason": "held" },
        { "seat_id": 3, "reason": "blocked" },
    ]);
    let cart = app.cart(&show).await;
    let all_or_nothing = json!({ "seat_ids": [1, 2, 3, 4], "mode": "all_or_nothing" });
    for call in [cart.hold(&[1, 2, 3]), cart.post("holds", all_or_nothing)] {
        let refusal = call.await.refused_with(409, "seats_unavailable");
        assert_eq!(refusal["unavailable"], reasons);
        let alternatives = ids(&refusal["alternatives"]);
        assert!(!alternatives.is_empty() && alternatives.iter().all(|&seat| seat > 3));
    }
    assert_eq!(app.states(&show).await, "shbaaaaa");

    let some = cart.hold(&[4, 3, 2, 1]).await.is(207);
    assert_eq!(
        [&some["outcome"], &some["held"], &some["unavailable"]],
        [&json!("partial"), &json!([4]), &reasons]
    );
    let all = cart.hold(&[4, 5, 5]).await.is(200);
    assert_eq!(
        [&all["outcome"], &all["held"], &all["quantity"]],
        [&json!("all"), &json!([4, 5]), &json!(2)]
    );
    assert_eq!(cart.hold(&[4, 5]).await.is(200).json, all.json, "a retry changes nothing");
    assert_eq!(cart.read().await.json, all["cart"]);
}

#[tokio::test]
async fn a_blocked_seat_that_staff_release_is_blocked_again() {
    let app = TestApp::start().await;
    let show =
        app.show_with(json!({}), json!({ "seats": [{ "number": "1", "blocked": true }] })).await;
    let cart = app.cart(&show).await;
    cart.hold(&[1]).admin().await.is(200);
    assert_eq!(app.states(&show).await, "h");
    app.delete(&cart.path).by(&cart.token).if_match("*").await.is(204);
    assert_eq!(app.states(&show).await, "b");
    app.get(&cart.path).by(&cart.token).await.is(404);
}

#[tokio::test]
async fn items_are_priced_when_held_and_can_be_repriced_or_released() {
    let app = TestApp::start().await;
    let prices = |standard: i64| {
        json!({ "prices": [
            { "category": "standard", "amount": standard },
            { "category": "Standard", "ticket_type": "Child", "amount": 1000 },
        ] })
    };
    let show = app.show_with(prices(2500), grid(1, 3)).await;
    let cart = app.cart(&show).await;
    let item = cart.hold(&[1]).await["cart"]["items"][0]["id"].as_str().unwrap().to_owned();
    app.edit_show(&show, prices(3000)).await.is(200);
    assert_eq!(cart.hold(&[1, 2]).await["cart"]["total"], 5500);

    let reprice = |name: &str| {
        cart.post(&format!("items/{item}/ticket-type"), json!({ "ticket_type": name }))
    };
    assert_eq!(reprice("child").await.is(200)["total"], 4000);
    reprice("Senior").await.fault_at("/ticket_type");
    let release = || app.delete(format!("{}/items/{item}", cart.path)).by(&cart.token);
    assert_eq!(release().await.is(200)["total"], 3000);
    release().await.is(404);
    assert_eq!(app.states(&show).await, "aha");
}

#[tokio::test]
async fn a_cart_ends_by_the_clock_with_no_clean_up() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({ "hold_seconds": 2 }), grid(1, 3)).await;
    let cart = app.cart(&show).await;
    app.advance_seconds(1);
    let held = cart.hold(&[1]).await.is(200);
    assert_eq!(held["cart"]["expires_at"], "2031-01-01T12:00:02Z");
    let rival = app.cart(&show).await;
    rival.hold(&[1]).await.is(409);
    app.advance_seconds(1);
    rival.hold(&[1]).await.is(200);

    let item = format!("items/{}", held["cart"]["items"][0]["id"].as_str().unwrap());
    let changes = [
        cart.hold(&[2]),
        cart.check_out(),
        cart.post(&format!("{item}/ticket-type"), json!({ "ticket_type": "Standard" })),
        app.delete(format!("{}/{item}", cart.path)),
        app.patch(&cart.path, json!({})),
        app.delete(&cart.path),
    ];
    for change in changes {
        change.by(&cart.token).if_match("*").await.refused_with(409, "cart_expired");
    }
    assert_eq!(app.states(&show).await, "haa");
    let expired = app.get(format!("/v1/carts?status=expired&show_id={show}")).admin().await;
    assert_eq!(column(&expired, "id"), [held["cart"]["id"].clone()]);
    assert_eq!(column(&app.get("/v1/carts").admin().await, "status"), ["open", "expired"]);
}
