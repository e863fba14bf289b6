use super::*;

#[tokio::test]
async fn one_payment_and_one_mail_cover_shows_that_each_keep_their_tax_and_fee() {
    let shop = Shop::open().await;
    let late = json!({ "title": "Ajax", "tax_basis_points": 700, "ticket_fee": 100 });
    let late = shop.date(9, 1070, late).await;
    let early = json!({ "title": "Medea", "tax_basis_points": 1900, "payment_seconds": 120, "hold_seconds": 5 });
    let early = shop.date(2, 1190, early).await;
    let cart = shop.cart(&late).await;
    let deadline = cart.read().await["expires_at"].clone();
    cart.hold(&[1]).await.is(200);
    cart.hold_in(&early, &[1]).await.is(200);
    let best = json!({ "show_id": late, "quantity": 1 });
    let held = cart.post("holds/best-available", best).await.is(200);
    assert_eq!(held["cart"]["expires_at"], deadline);
    assert_eq!(numbers(&held["cart"]["items"], "fee"), [100, 0, 100]);
    let listed = shop.list(&format!("/v1/carts?show_id={early}")).await;
    assert_eq!(listed.len(), 1);

    let order = cart.order().await;
    let placed = order.read().await;
    assert_eq!(numbers(&placed["lines"], "tax"), [70, 7, 190, 70, 7]);
    assert_eq!(placed["expires_at"], json!(shop.ctx.db.clock.now().plus_seconds(120)));
    shop.stripe.pay(&session_of(&order.pay("stripe").await.is(201)));
    shop.deliver().await;
    let mail = shop.inbox.only("Your tickets");
    let headings = Vec::from_iter(mail.text.lines().filter(|line| line.starts_with("== ")));
    assert!(
        headings.len() == 2 && headings[0].contains("Medea") && headings[1].contains("Ajax"),
        "{headings:?}"
    );
    assert_eq!(mail.images.len(), 3);
    assert_eq!(shop.get(format!("/v1/shows/{early}/sales")).admin().await["net"], 1190);
    shop.ledger_is(&[3530], &[]).await;
}

#[tokio::test]
async fn each_show_has_its_own_limit_window_and_currency() {
    let app = TestApp::start().await;
    let small = app.date(1, 1000, json!({ "max_seats_per_cart": 1 })).await;
    let large = app.date(2, 1000, json!({ "max_seats_per_cart": 3 })).await;
    let cart = app.basket(&[&small, &large], 1).await;
    assert_eq!(cart.hold(&[2]).await.refused_with(422, "cart_limit")["show_id"], small);
    cart.hold_in(&large, &[2, 3]).await.is(200);
    cart.hold_in(&large, &[4]).await.refused_with(422, "cart_limit");

    let later = app.date(3, 1000, json!({ "sales_start": "2098-01-01T00:00:00" })).await;
    assert_eq!(cart.hold_in(&later, &[1]).await.refused_with(409, "not_on_sale")["show_id"], later);
    let abroad = app.date(4, 1000, json!({ "currency": "CHF" })).await;
    assert_eq!(reason(cart.hold_in(&abroad, &[1]).await), "currencies_differ");
    for unseen in [app.draft(json!({})).await, "show_none".to_owned()] {
        for (route, mut body) in [
            ("holds", json!({ "seat_ids": [1] })),
            ("holds/best-available", json!({ "quantity": 1 })),
            ("holds/area", json!({ "area_id": 1, "quantity": 1 })),
        ] {
            body["show_id"] = json!(unseen);
            cart.post(route, body).await.is(404);
        }
    }
    cart.post("holds", json!({ "seat_ids": [1], "show_id": 7 })).await.fault_at("/show_id");
    app.audit().await;
}

#[tokio::test]
async fn a_code_for_one_show_discounts_only_that_show_and_only_between_its_times() {
    let app = TestApp::start().await;
    let (first, second) = (app.date(1, 3000, json!({})).await, app.date(2, 1000, json!({})).await);
    let code = json!({
        "code": "early", "show_id": second, "percent": 50, "uses": 9,
        "starts_at": "2031-01-01T13:01:00", "ends_at": "2031-01-01T12:05:00Z",
    });
    let create = |change: Value| {
        let mut code = code.clone();
        json_patch::merge(&mut code, &change);
        app.post("/v1/promo-codes", code).admin()
    };
    create(json!({ "show_id": null })).await.fault_at("/starts_at");
    create(json!({ "ends_at": "2031-01-01T12:01:00Z" })).await.fault_at("/ends_at");
    assert_eq!(create(json!({})).await.is(201)["starts_at"], "2031-01-01T12:01:00Z");

    let cart = app.basket(&[&first, &second], 1).await;
    let enter = || cart.edit(json!({ "promo_code": "EARLY" }));
    assert_eq!(reason(enter().await), "not_started");
    app.advance_seconds(60);
    assert_eq!(numbers(&enter().await.is(200)["items"], "discount"), [0, 500]);
    app.advance_seconds(240);
    cart.check_out().await.refused_with(409, "promo_code_used_up");
    assert_eq!(reason(enter().await), "ended");
}

#[tokio::test]
async fn a_basket_outlives_the_deletion_of_the_show_that_it_was_opened_for() {
    let app = TestApp::start().await;
    let (gone, kept) = (app.show().await, app.show().await);
    let cart = app.basket(&[&gone, &kept], 1).await;
    app.delete(format!("/v1/shows/{gone}")).admin().if_match("*").await.is(204);
    app.audit().await;
    assert_eq!(cart.check_out().await.refused_with(409, "not_on_sale")["show_id"], gone);
    cart.release(&cart.read().await["items"][0]).await.is(200);
    assert_eq!(cart.order().await.read().await["show_id"], kept);
    app.audit().await;
}

#[tokio::test]
async fn the_programme_counts_a_hold_that_another_shows_cart_has() {
    let app = TestApp::start().await;
    let (first, second) = (app.date(1, 1000, json!({})).await, app.date(2, 1000, json!({})).await);
    let available = async || numbers(&app.get("/v1/programme").await["items"], "available");
    app.events("").await;
    assert_eq!(available().await, [6, 6]);
    app.cart(&first).await.hold_in(&second, &[1]).await.is(200);
    app.advance_seconds(6);
    assert_eq!(available().await, [6, 5]);
}
