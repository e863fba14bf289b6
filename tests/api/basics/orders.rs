use super::column;
use crate::support::*;

#[tokio::test]
async fn checkout_takes_the_carts_buyer_and_staff_need_no_address() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let (cart, walk_up) = (app.cart(&show).await, app.cart(&show).await);
    cart.hold(&[1]).await.is(200);
    walk_up.hold(&[2]).await.is(200);
    let buyer = json!({ "name": "Ada", "email": "ada@example.org" });
    let seen = app.patch(&cart.path, json!({ "buyer": buyer })).by(&cart.token).if_match("*").await;
    let order = cart.post("checkout", json!({})).if_match(seen.str("etag")).new_key().await.is(201);
    assert_eq!(order["buyer"], buyer);
    assert_eq!([&order["status"], &order["tickets"][0]["status"]], ["pending"; 2]);
    assert_eq!(order["expires_at"], "2031-01-01T12:15:00Z");
    assert_eq!(app.get(order.header("location").unwrap()).by(&cart.token).await.json, order.json);
    assert_eq!(cart.read().await["order_id"], order["id"]);
    walk_up.post("checkout", json!({})).admin().if_match("*").new_key().await.is(201);
}

#[tokio::test]
async fn free_and_complimentary_orders_take_no_money() {
    let app = TestApp::with_flags(&[]).await;
    let free = app
        .show_with(json!({ "prices": [{ "category": "Standard", "amount": 0 }] }), grid(1, 1))
        .await;
    let (free, guest) = (app.order(&free, &[1]).await, app.order(&app.show().await, &[1]).await);
    guest.pay("test").await.fault_at("/method");
    assert_eq!(guest.pay("comp").admin().await.is(201)["amount"], 0);
    for order in [free.read().await, guest.read().await] {
        assert_eq!(order["status"], "paid");
        assert_eq!([&order["total"], &order["amount_paid"]], [0, 0]);
        assert!(order["tickets"][0]["code"].is_string());
    }
    app.audit().await;
}

#[tokio::test]
async fn an_order_lapses_unless_staff_move_its_deadline() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), grid(1, 2)).await;
    let (lapsing, kept) = (app.order(&show, &[1]).await, app.order(&show, &[2]).await);
    let extend = |order: &Order| {
        app.patch(&order.path, json!({ "expires_at": "2031-01-02T12:00:00Z" })).if_match("*")
    };
    extend(&kept).by(&kept.token).await.refused_with(403, "forbidden");
    extend(&kept).admin().await.is(200);
    app.advance_seconds(900);
    assert_eq!(app.states(&show).await, "ah");
    for call in [lapsing.pay("test"), lapsing.post("cancel", json!({})), extend(&lapsing).admin()] {
        call.await.refused_with(409, "order_expired");
    }
    kept.pay("test").await.is(201);
    app.audit().await;
}

#[tokio::test]
async fn orders_are_filtered_and_paged_newest_first() {
    let app = TestApp::start().await;
    let (show, other) = (app.show().await, app.show().await);
    let expired = app.order(&show, &[1]).await.id;
    app.advance_seconds(900);
    let paid = app.paid_order(&show, &[2]).await.id;
    let pending = app.order(&other, &[1]).await.id;
    let list = |query: String| app.get(format!("/v1/orders?{query}")).admin();
    for (status, id) in [("expired", &expired), ("paid", &paid), ("pending", &pending)] {
        assert_eq!(column(&list(format!("status={status}")).await, "id"), [id.as_str()]);
    }
    assert_eq!(column(&list(format!("show_id={show}")).await, "id"), [&*paid, &*expired]);

    let first = list("limit=2".into()).await;
    assert_eq!(column(&first, "id"), [pending, paid]);
    // A new order does not shift the next page.
    app.order(&show, &[3]).await;
    let second = list(format!("limit=2&cursor={}", first.str("next_cursor"))).await;
    assert_eq!(column(&second, "id"), [expired]);
}

#[tokio::test]
async fn search_finds_any_part_in_any_case_and_takes_wildcards_as_text() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let buyers = [
        ("Zoë Müller", "zoe@example.org"),
        ("Élodie Strauß", "e_s@example.org"),
        ("100% O'Neil!", "ems@example.org"),
        ("Οδυσσέας \\ Ltd", "o@example.org"),
    ];
    let mut reference = String::new();
    for (seat, (name, email)) in (1..).zip(buyers) {
        let order = app.order(&show, &[seat]).await;
        let edit = app.patch(&order.path, json!({ "buyer": { "name": name, "email": email } }));
        reference =
            edit.by(&order.token).if_match("*").await.is(200).str("reference").to_lowercase();
    }
    let searches: [(&str, &[usize]); 12] = [
        ("MÜLL", &[0]),
        (" zoË ", &[0]),
        ("élodie strauss", &[1]),
        ("e_s@", &[1]),
        ("%", &[2]),
        ("o'neil!", &[2]),
        ("\\", &[3]),
        ("ΟΔΥΣΣΈΑΣ", &[3]),
        (&reference, &[3]),
        ("@EXAMPLE.org", &[3, 2, 1, 0]),
        ("Ada Buyer", &[]),
        ("' OR 1=1 --", &[]),
    ];
    for (q, expected) in searches {
        let query = serde_urlencoded::to_string([("q", q)]).unwrap();
        let found = column(&app.get(format!("/v1/orders?{query}")).admin().await.is(200), "buyer");
        let names: Vec<_> = found.iter().map(|buyer| buyer["name"].as_str().unwrap()).collect();
        assert_eq!(names, Vec::from_iter(expected.iter().map(|&index| buyers[index].0)), "{q}");
    }
}
