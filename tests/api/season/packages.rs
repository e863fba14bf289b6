use super::*;

async fn three_dates(api: &Api) -> [String; 3] {
    let mut shows = Vec::new();
    for (day, amount, tax) in [(1, 3000, 1900), (2, 2000, 700), (3, 2000, 0)] {
        let prices = json!([
            { "category": "Standard", "amount": amount },
            { "category": "Standard", "ticket_type": "Child", "amount": 1000 },
        ]);
        let terms = json!({ "prices": prices, "tax_basis_points": tax, "ticket_fee": 150 });
        shows.push(api.date(day, 0, terms).await);
    }
    shows.try_into().unwrap()
}

/// Its seats have these numbers, in the order of their ids, and a row spelt `01`.
async fn hall_of(api: &Api, day: i64, numbers: &[i64]) -> String {
    let seats =
        Value::from_iter(numbers.iter().map(|it| json!({ "row": "01", "number": it.to_string() })));
    api.show_with(
        json!({ "starts_at": format!("2099-04-{day}T19:30:00") }),
        json!({ "seats": seats }),
    )
    .await
}

#[tokio::test]
async fn the_price_is_split_by_each_dates_own_with_its_tax_and_no_fee_or_code() {
    let app = TestApp::start().await;
    let [a, b, c] = &three_dates(&app).await;
    let prices = json!([
        { "category": "Standard", "amount": 5000 },
        { "category": "Standard", "ticket_type": "Child", "amount": 2000 },
    ]);
    let fields = json!({ "title": "Fridays", "show_ids": [a, b, c], "prices": prices });
    let package = app.post("/v1/packages", fields).admin().await.is(201).str("id").to_owned();
    app.post("/v1/promo-codes", json!({ "code": "ALL", "percent": 50, "uses": 9 }))
        .admin()
        .await
        .is(201);

    let cart = app.cart(b).await;
    cart.edit(json!({ "promo_code": "ALL" })).await.is(200);
    cart.subscribe(&package, &[2, 1]).await.is(200);
    let again = cart.subscribe(&package, &[1, 2, 3]).await.is(200);
    let items = &again["cart"]["items"];
    assert_eq!((&again["held"], &again["cart"]["total"]), (&json!([1, 2, 3]), &json!(15_000)));
    assert_eq!(numbers(items, "amount")[..3], [2143, 1429, 1428]);

    let retype = format!("items/{}/ticket-type", items[4]["id"].as_str().unwrap());
    cart.post(&retype, json!({ "ticket_type": "child" })).await.is(200);
    let left = cart.release(&items[8]).await.is(200);
    assert_eq!(numbers(&left["items"], "amount"), [2143, 1429, 1428, 667, 667, 666]);
    assert_eq!(app.states(a).await, "hhaaaa");

    let order = cart.order().await;
    order.pay("test").await.is(201);
    let paid = order.read().await;
    assert_eq!(numbers(&paid["lines"], "tax")[..3], [342, 93, 0]);
    assert_eq!(refund_ticket(&order, 1).await.await.is(201)["amount"], 1429);
    let exchange = json!({ "ticket_id": paid["tickets"][2]["id"], "seat_id": 6 });
    let moved = order.post("exchanges", exchange).admin().await.is(200);
    assert_eq!((&moved["tickets"][2]["amount"], &moved["balance_due"]), (&json!(1428), &json!(0)));
    assert_eq!(
        [app.states(a).await, app.states(b).await, app.states(c).await],
        ["ssaaaa", "asaaaa", "asaaas"]
    );
    app.audit().await;
}

#[tokio::test]
async fn seats_are_paired_by_name_and_a_refusal_names_the_date_and_holds_nothing() {
    let app = TestApp::start().await;
    let first = app.date(1, 2500, json!({})).await;
    let (backwards, smaller) =
        (hall_of(&app, 12, &[6, 5, 4, 3, 2, 1]).await, hall_of(&app, 13, &[1, 2, 3, 4, 5]).await);
    let package = app.package(&[&first, &backwards, &smaller], 6000).await;
    app.paid_order(&backwards, &[6]).await;
    app.cart(&smaller).await.hold(&[2]).await.is(200);
    app.advance_seconds(1);
    let map = async || app.get(format!("/v1/packages/{package}/availability")).await.is(200);
    assert_eq!(map().await["states"], "shaaab");

    let cart = app.cart(&first).await;
    for (seat, reason, date, day) in
        [(1, "sold", &backwards, 12), (2, "held", &smaller, 13), (6, "missing", &smaller, 13)]
    {
        let refusal =
            cart.subscribe(&package, &[3, seat]).await.refused_with(409, "seats_unavailable");
        assert_eq!(
            refusal["unavailable"],
            json!([{ "seat_id": seat, "reason": reason, "show_id": date }])
        );
        assert!(refusal.str("detail").contains(&format!("2099-04-{day}")), "{}", refusal.text());
    }
    cart.subscribe(&package, &[7]).await.fault_at("/seat_ids");
    assert_eq!(app.states(&first).await, "aaaaaa");

    let best = |quantity| {
        cart.post("holds/package", json!({ "package_id": package, "quantity": quantity }))
    };
    best(4).await.refused_with(409, "seats_unavailable");
    assert_eq!(best(3).await.is(200)["held"], json!([3, 4, 5]));
    assert_eq!(app.states(&backwards).await, "ahhhas");

    // A new name is seen at once, though the pairs are cached.
    app.patch(format!("/v1/shows/{first}/seats/6"), json!({ "number": "9" }))
        .admin()
        .if_match("*")
        .await
        .is(200);
    let refusal = cart.subscribe(&package, &[6]).await.is(409);
    assert_eq!(refusal["show_id"], backwards);
    app.audit().await;
}

#[tokio::test]
async fn a_package_that_could_never_be_sold_is_refused_with_the_reason() {
    let app = TestApp::start().await;
    let (show, abroad) =
        (app.date(1, 1000, json!({})).await, app.date(2, 1000, json!({ "currency": "CHF" })).await);
    assert_eq!(reason(app.new_package(&[&show, &abroad], 1).await), "currencies_differ");
    assert_eq!(
        reason(app.new_package(&[&show, &hall_of(&app, 12, &[7, 8]).await], 1).await),
        "no_common_seats"
    );
    let boxes = json!({ "title": "Boxes", "show_ids": [show], "prices": [{ "category": "Box", "amount": 1 }] });
    assert_eq!(reason(app.post("/v1/packages", boxes).admin().await), "no_priced_seats");
    app.new_package(&[&show, &"show_none".to_owned()], 1).await.fault_at("/show_ids/1");
    let many = Vec::from_iter((0..51).map(|index| format!("show_{index}")));
    for shows in [vec![], vec![&show, &show], many.iter().collect()] {
        app.new_package(&shows, 1).await.fault_at("/show_ids");
    }
}

#[tokio::test]
async fn a_draft_date_hides_it_closing_leaves_it_to_staff_and_orders_keep_it() {
    let app = TestApp::start().await;
    let (show, draft) = (app.date(1, 1000, json!({})).await, app.draft(json!({})).await);
    app.put(format!("/v1/shows/{draft}/plan")).json(grid(1, 6)).admin().await.is(201);
    let package = app.package(&[&show, &draft], 3000).await;
    let (path, cart) = (format!("/v1/packages/{package}"), app.cart(&show).await);
    for path in [path.clone(), format!("{path}/shows"), format!("{path}/availability")] {
        app.get(path).await.is(404);
    }
    assert_eq!(app.get("/v1/packages").await["items"], json!([]));
    cart.subscribe(&package, &[1]).await.is(404);
    app.delete(format!("/v1/shows/{draft}"))
        .admin()
        .if_match("*")
        .await
        .refused_with(409, "wrong_state");

    app.edit_show(&draft, json!({ "status": "on_sale" })).await.is(200);
    assert_eq!(
        app.get(format!("/v1/packages?on_sale=true&show_id={draft}")).await["items"][0]["id"],
        package
    );
    app.patch(&path, json!({ "closed": true })).admin().if_match("\"1\"").await.is(200);
    app.patch(&path, json!({ "title": "Late" })).admin().if_match("\"1\"").await.is(412);
    cart.subscribe(&package, &[1]).await.refused_with(409, "not_on_sale");
    cart.subscribe(&package, &[1]).admin().await.is(200);
    cart.order().await;
    app.delete(&path).admin().if_match("*").await.refused_with(409, "wrong_state");
    app.get(&path).await.is(200);
}

#[tokio::test]
async fn fifty_dates_fit_a_package_and_a_hundred_a_basket_within_the_cap_on_an_address() {
    let (open, _, inbox) = TestApp::with_providers(Database::new().await).await;
    let first = open.date(1, 1000, json!({})).await;
    let days = (0..100).map(|day| format!("2099-{:02}-{:02}", 5 + day / 25, 1 + day % 25));
    let copies =
        open.post(format!("/v1/shows/{first}/copies"), json!({ "dates": Value::from_iter(days) }));
    let copies = copies.admin().await.is(201);
    let shows = Vec::from_iter(
        texts(copies["items"].as_array().unwrap(), "id").into_iter().map(String::from),
    );
    for show in &shows {
        open.edit_show(show, json!({ "status": "on_sale" })).await.is(200);
    }
    let app = open.restarted_with(&["--rate-limit=5"]).await;
    let cart = app.cart(&first).await;
    for half in shows.chunks(50) {
        let package = open.package(&Vec::from_iter(half), 40_000).await;
        cart.subscribe(&package, &[1, 2]).await.is(200);
    }
    assert_eq!(reason(cart.hold(&[1]).await), "cart_full");
    app.advance_seconds(5);
    assert_eq!(cart.order().await.pay("test").await.is(201)["amount"], 160_000);
    app.run_jobs().await;
    let mail = inbox.only("Your tickets for The Tempest on 1 May at 19:30 and 99 more dates");
    assert_eq!(mail.text.lines().filter(|line| line.starts_with("== ")).count(), 100);
    app.audit().await;
}
