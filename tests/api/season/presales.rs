use super::*;

const LATER: &str = "2031-02-01T10:00:00";

async fn presale(api: &Api, day: i64) -> String {
    api.date(day, 1000, json!({ "sales_start": LATER })).await
}

async fn code(api: &Api, fields: Value) -> String {
    api.post("/v1/access-codes", fields).admin().await.is(201).str("id").to_owned()
}

fn open(api: &Api, show: &str, code: &str) -> Call {
    api.post("/v1/carts", json!({ "show_id": show, "access_code": code }))
}

async fn cart_with(api: &Api, show: &str, code: &str, seats: &[i64]) -> Cart {
    let opened = open(api, show, code).await.is(201);
    let (path, token) = (format!("/v1/carts/{}", opened.str("id")), opened.str("token").to_owned());
    let cart = Cart { api: api.clone(), path, token };
    cart.hold(seats).await.is(200);
    cart
}

#[tokio::test]
async fn a_code_opens_its_show_from_its_start_for_so_many_pending_and_paid_orders() {
    let app = TestApp::start().await;
    let (show, other) = (presale(&app, 1).await, presale(&app, 2).await);
    let fields = json!({ "code": " Members", "show_id": show, "starts_at": "2031-01-01T13:01:00", "uses": 1 });
    code(&app, fields.clone()).await;
    app.post("/v1/access-codes", fields).admin().await.fault_at("/code");
    let early = open(&app, &show, "members").await.refused_with(409, "not_on_sale");
    assert_eq!(early["opens_at"], "2031-01-01T12:01:00Z");
    app.advance_seconds(60);
    assert_eq!(reason(open(&app, &other, "members").await), "unknown");

    let (first, second) = (
        cart_with(&app, &show, "members", &[1, 2]).await,
        cart_with(&app, &show, "MEMBERS", &[3]).await,
    );
    first.hold_in(&other, &[1]).await.refused_with(409, "not_on_sale");
    let pending = first.order().await;
    assert_eq!(second.check_out().await.refused_with(409, "access_code_used_up")["show_id"], show);
    assert_eq!(reason(open(&app, &show, "members").await), "used_up");
    pending.post("cancel", json!({})).await.is(200);

    let lapsed = second.order().await;
    app.advance_seconds(900);
    let paid = cart_with(&app, &show, "members", &[4]).await.order().await;
    paid.pay("test").await.is(201);
    lapsed.post("revive", json!({})).admin().await.refused_with(409, "access_code_used_up");
    app.audit().await;
    refund(&paid, json!({ "all": true })).await.is(201);
    assert_eq!(app.get("/v1/access-codes").admin().await["items"][0]["remaining"], 1);

    // An old link still sells, and uses nothing.
    app.advance_seconds(40 * 86_400);
    for (seat, old) in [(5, "members"), (6, "withdrawn")] {
        cart_with(&app, &show, old, &[seat]).await.order().await;
    }
    app.audit().await;
}

#[tokio::test]
async fn a_hold_brings_its_own_code_and_a_packages_opens_only_the_package() {
    let app = TestApp::start().await;
    let (on_sale, a, b) = (app.show().await, presale(&app, 1).await, presale(&app, 2).await);
    let package = app.package(&[&a, &b], 1500).await;
    let own = code(&app, json!({ "code": "A", "show_id": a, "uses": 5 })).await;
    code(&app, json!({ "code": "SEASON", "package_id": package, "uses": 5 })).await;
    let check = |body| app.post("/v1/access-codes/check", body);
    check(json!({ "access_code": "season", "package_id": package })).await.is(204);
    assert_eq!(reason(check(json!({ "access_code": "season", "show_id": a })).await), "unknown");
    assert_eq!(
        check(json!({ "access_code": "a", "package_id": package })).await.is(422)["show_id"],
        b
    );
    open(&app, &a, "season").await.is(201);
    let namesake = code(&app, json!({ "code": "A", "package_id": package, "uses": 5 })).await;
    cart_with(&app, &a, "a", &[6]).await;
    app.delete(format!("/v1/access-codes/{namesake}")).admin().await.is(204);

    let cart = app.cart(&on_sale).await;
    cart.subscribe(&package, &[1]).await.refused_with(409, "not_on_sale");
    cart.post(
        "holds/package",
        json!({ "package_id": package, "seat_ids": [1], "access_code": "season" }),
    )
    .await
    .is(200);
    cart.subscribe(&package, &[2]).await.is(200);
    cart.hold_in(&a, &[5]).await.refused_with(409, "not_on_sale");
    let single = json!({ "show_id": a, "quantity": 1, "access_code": "a" });
    let held = cart.post("holds/best-available", single).await.is(200);

    app.delete(format!("/v1/access-codes/{own}")).admin().await.is(204);
    cart.check_out().await.refused_with(409, "access_code_used_up");
    cart.release(&held["cart"]["items"][4]).await.is(200);
    cart.order().await.pay("test").await.is(201);
    assert_eq!(numbers(&app.get("/v1/access-codes").admin().await["items"], "remaining"), [4]);
    app.audit().await;
}

#[tokio::test]
async fn of_those_who_race_with_one_code_of_a_batch_one_gets_an_order() {
    let app = TestApp::start().await;
    let show = presale(&app, 1).await;
    let batch = code(&app, json!({ "single_use": true, "show_id": show, "uses": 300 })).await;
    let rows = async || {
        let file =
            app.get(format!("/v1/access-codes/{batch}/codes.csv")).admin().await.is(200).text();
        Vec::from_iter(
            file.lines().skip(1).map(|line| Vec::from_iter(line.split(',').map(String::from))),
        )
    };
    let first = rows().await.remove(0);
    assert!(first[1].ends_with(&format!("/?show={show}#code={}", first[0])), "{first:?}");
    let mut carts = Vec::new();
    for seat in 1..=4 {
        carts.push(cart_with(&app, &show, &first[0].to_lowercase(), &[seat]).await);
    }
    let answers =
        app.database.collide("quotas", 4, at_once(carts.iter().map(Cart::check_out))).await;
    assert_eq!(sorted_statuses(&answers), [201, 409, 409, 409]);
    assert_eq!(rows().await.iter().filter(|row| row[2] == "1").count(), 299);
    let listed = app.get("/v1/access-codes").admin().await["items"].clone();
    assert_eq!((numbers(&listed, "remaining"), &listed[0]["code"]), (vec![299], &Value::Null));

    // Holding the same seat with a fresh code keeps it.
    let loser = answers.iter().position(|answer| answer.status == 409).unwrap();
    let again = json!({ "seat_ids": [loser + 1], "access_code": rows().await[1][0] });
    carts[loser].post("holds", again).await.is(200);
    carts[loser].order().await;
    let too_many = json!({ "single_use": true, "show_id": show, "uses": 20_001 });
    app.post("/v1/access-codes", too_many).admin().await.fault_at("/uses");
    app.audit().await;
}

#[tokio::test]
async fn an_unpaid_order_gives_back_the_uses_that_a_cancelled_show_had() {
    let app = TestApp::start().await;
    let (doomed, other) = (presale(&app, 1).await, app.show().await);
    code(&app, json!({ "code": "EARLY", "show_id": doomed, "uses": 1 })).await;
    app.post("/v1/promo-codes", json!({ "code": "TWO", "percent": 10, "uses": 2 }))
        .admin()
        .await
        .is(201);
    let cart = cart_with(&app, &doomed, "early", &[1]).await;
    cart.hold_in(&other, &[1]).await.is(200);
    cart.edit(json!({ "promo_code": "TWO" })).await.is(200);
    let order = cart.order().await;
    app.cancel(&doomed).await.is(200);
    assert_eq!(order.pay("test").await.is(201)["amount"], 2250);
    for codes in ["/v1/promo-codes", "/v1/access-codes"] {
        assert_eq!(app.get(codes).admin().await["items"][0]["remaining"], 1, "{codes}");
    }
    app.audit().await;
}

#[tokio::test]
async fn a_wrong_guess_counts_once_though_its_batch_goes_again() {
    let app = TestApp::with_flags(&["--rate-limit=1000"]).await;
    let (show, other) = (presale(&app, 1).await, app.show().await);
    code(&app, json!({ "code": "RIGHT", "show_id": show, "uses": 5 })).await;
    let hold = async |code: &str, seat_ids: &[i64]| {
        let body = json!({ "show_id": show, "seat_ids": seat_ids, "access_code": code, "mode": "all_or_nothing" });
        (app.cart(&other).await.post("holds", body),)
    };
    hold("RIGHT", &[1]).await.0.await.is(200);
    for _ in 0..29 {
        // The second wins a seat that it must give back, which undoes the batch.
        let both = [hold("WRONG", &[3]).await.0, hold("RIGHT", &[1, 2]).await.0];
        assert_eq!(each_status(&app.together(both).await), [422, 409]);
    }
    open(&app, &show, "WRONG").await.is(422);
    open(&app, &show, "RIGHT").await.is(429);
}

#[tokio::test]
async fn wrong_guesses_count_together_wherever_they_are_made() {
    let app = TestApp::with_flags(&["--rate-limit=1000"]).await;
    let show = presale(&app, 1).await;
    code(&app, json!({ "code": "RIGHT", "show_id": show, "uses": 5 })).await;
    let cart = app.cart(&app.show().await).await;
    let guesses = |code: &str| {
        [
            open(&app, &show, code),
            app.post("/v1/access-codes/check", json!({ "show_id": show, "access_code": code })),
            cart.post("holds", json!({ "show_id": show, "seat_ids": [1], "access_code": code })),
        ]
    };
    for guess in (0..10).flat_map(|_| guesses("WRONG")) {
        guess.await.is(422);
    }
    assert_eq!(sorted_statuses(&at_once(guesses("RIGHT")).await), [429; 3]);
    app.advance_seconds(60);
    assert_eq!(sorted_statuses(&at_once(guesses("RIGHT")).await), [200, 201, 204]);
}
