//! What a pass opens, and that nothing opens without one.

use super::*;
use crate::support::stall::Stall;

async fn admitted(changes: Value) -> (TestApp, String, Entry) {
    let app = TestApp::start().await;
    let show = app.queued_show(600, changes).await;
    let entry = app.enter(&show).await;
    app.open_the_doors().await;
    (app, show, entry)
}

#[tokio::test]
async fn a_turn_begins_with_the_mark_and_lasts_its_stated_time_on_any_replica() {
    let app = TestApp::start().await;
    let show = app.queued_show(60, json!({ "queue_turn_seconds": 30 })).await;
    app.wait(COUNTDOWN).await;
    let (first, second) = (app.enter(&show).await, app.enter(&show).await);
    first.open_cart().await.refused_with(409, "queue_turn_not_reached");
    app.wait(1).await;
    let ends_at = json!(app.ctx.db.clock.now().plus_seconds(30));
    assert_eq!(first.place().await["turn_ends_at"], ends_at);
    assert!(second.place().await["turn_ends_at"].is_null());
    for refusal in at_once((0..50).map(|_| second.open_cart())).await {
        refusal.refused_with(409, "queue_turn_not_reached");
    }
    let cart = first.cart().await;
    app.wait(1).await;

    app.wait(29).await;
    let restarted = app.restarted_with(&[]).await;
    assert_eq!(restarted.room(&show).await["turns_over_through"], 1);
    second.at(&restarted).open_cart().await.is(201);
    let stall = Stall::at(&app.database, "carts").await;
    first.at(&restarted).open_cart().await.refused_with(409, "queue_turn_over");
    drop(stall);
    cart.hold(&[1]).await.is(200);
    cart.order().await.pay("test").await.is(201);
}

#[tokio::test]
async fn a_replica_whose_copy_of_the_mark_is_behind_still_admits() {
    let app = TestApp::start().await;
    let show = app.queued_show(60, json!({})).await;
    let entry = app.enter(&show).await;
    app.wait(COUNTDOWN).await;
    let behind = app.replica().await;
    assert_eq!(behind.room(&show).await["admitted_through"], 0);
    app.wait(1).await;
    entry.at(&behind).open_cart().await.is(201);
}

#[tokio::test]
async fn a_forged_or_foreign_pass_is_refused_without_the_database() {
    let (app, show, entry) = admitted(json!({})).await;
    let foreign = app.enter(&app.queued_show(600, json!({})).await).await;
    let cart_token = entry.cart().await.token;
    app.ctx.db.close().await;
    let renumbered = entry.pass.replacen("pass_1", "pass_2", 1);
    for (pass, as_bearer) in
        [(renumbered, 401), ("x".to_owned(), 401), (foreign.pass, 403), (cart_token, 403)]
    {
        app.get(format!("/v1/shows/{show}/queue/place")).by(&pass).await.is(as_bearer);
        Entry { pass, ..entry.clone() }.open_cart().await.refused_with(403, "queue_pass_required");
    }
}

#[tokio::test]
async fn no_kind_of_hold_gets_round_the_room() {
    let app = TestApp::start().await;
    let mut plan = grid(1, 6);
    plan["areas"] = json!([{ "name": "Pit", "capacity": 5 }]);
    let room = json!({ "queue_per_minute": 600 });
    let [first, second] = [app.show_with(room.clone(), plan).await, app.date(2, 2500, room).await];
    let open = app.date(1, 2500, json!({})).await;
    let package = app.package(&[&open, &first, &second], 6000).await;
    let entries = [app.enter(&first).await, app.enter(&second).await];

    let cart = app.cart(&open).await;
    let ways = [
        app.post("/v1/carts", json!({ "show_id": first })),
        cart.hold_in(&first, &[1]),
        cart.post("holds", json!({ "show_id": first, "seat_ids": [1], "mode": "substitute" })),
        cart.post("holds/best-available", json!({ "show_id": first, "quantity": 1 })),
        cart.post("holds/area", json!({ "show_id": first, "area_id": 1, "quantity": 1 })),
        cart.subscribe(&package, &[1]),
        cart.post("holds/package", json!({ "package_id": package, "quantity": 1 })),
    ];
    for way in ways {
        assert_eq!(way.await.refused_with(403, "queue_pass_required")["show_id"], first);
    }
    cart.present(&entries[0]).await.refused_with(409, "queue_turn_not_reached");
    app.wait(1).await;
    for _ in 0..2 {
        assert_eq!(cart.present(&entries[0]).await.is(200)["passes_for"], json!([first]));
    }
    assert_eq!(cart.subscribe(&package, &[1]).await.is(403)["show_id"], second);
    app.cart(&open).await.present(&entries[0]).await.refused_with(409, "wrong_state");
    let with_pass =
        json!({ "package_id": package, "seat_ids": [1], "queue_pass": entries[1].pass });
    cart.post("holds/package", with_pass).await.is(200);
    cart.order().await;
    for entry in &entries {
        entry.open_cart().await.refused_with(409, "queue_turn_over");
    }

    let desk =
        app.cart_of(&app.post("/v1/carts", json!({ "show_id": first })).admin().await.is(201).json);
    desk.hold(&[2]).admin().await.is(200);
    desk.hold(&[3]).await.refused_with(403, "queue_pass_required");
    app.audit().await;
}

#[tokio::test]
async fn a_hold_can_bring_the_pass_which_then_counts_after_its_turn() {
    let app = TestApp::start().await;
    let mut plan = grid(1, 6);
    plan["areas"] = json!([{ "name": "Pit", "capacity": 5 }]);
    let show =
        app.show_with(json!({ "queue_per_minute": 600, "queue_turn_seconds": 5 }), plan).await;
    let open = app.show().await;
    let ways = [
        ("holds", json!({ "seat_ids": [1] })),
        ("holds/best-available", party(1)),
        ("holds/area", json!({ "area_id": 1, "quantity": 1 })),
    ];
    for (way, mut body) in ways {
        let (entry, cart) = (app.enter(&show).await, app.cart(&open).await);
        app.wait(1).await;
        body["queue_pass"] = json!(entry.pass);
        cart.post(way, body.clone()).await.refused_with(403, "queue_pass_required");
        body["show_id"] = json!(show);
        assert_eq!(cart.post(way, body.clone()).await.is(200)["cart"]["passes_for"], json!([show]));
        assert_eq!(entry.open_cart().await.is(200).str("token"), cart.token);
        let another = json!({ "show_id": show, "seat_ids": [6], "queue_pass": entry.pass });
        app.cart(&open).await.post("holds", another.clone()).await.refused_with(409, "wrong_state");
        app.wait(6).await;
        app.cart(&open).await.post("holds", another).await.refused_with(409, "queue_turn_over");
        cart.post(way, body).await.is(200);
    }
}

#[tokio::test]
async fn no_edit_of_the_show_brings_an_ended_turn_back() {
    let (app, show, entry) = admitted(json!({ "queue_turn_seconds": 30 })).await;
    app.wait(30).await;
    let later = app.ctx.db.clock.now().plus_seconds(10);
    app.edit_show(&show, json!({ "sales_start": later, "queue_turn_seconds": 3600 })).await.is(200);
    app.wait(10).await;
    entry.open_cart().await.refused_with(409, "queue_turn_over");
}

#[tokio::test]
async fn an_access_code_needs_no_pass_only_until_the_sale_starts() {
    let app = TestApp::start().await;
    let show = app.queued_show(0, json!({})).await;
    let code = json!({ "code": "EARLY", "show_id": show, "uses": 5 });
    app.post("/v1/access-codes", code).admin().await.is(201);
    let with_code = || app.post("/v1/carts", json!({ "show_id": show, "access_code": "early" }));
    let cart = app.cart_of(&with_code().await.is(201).json);
    cart.hold(&[1]).await.is(200);
    app.wait(COUNTDOWN).await;
    with_code().await.refused_with(403, "queue_pass_required");
    cart.hold(&[2]).await.refused_with(403, "queue_pass_required");
    cart.order().await;
}

#[tokio::test]
async fn a_pass_has_one_open_cart_however_many_ask_at_once() {
    let (app, _, entry) = admitted(json!({ "hold_seconds": 60 })).await;
    let replica = app.restarted_with(&[]).await;
    for _ in ["a new pass", "one whose cart has lapsed"] {
        let race = at_once((0..10).map(|n| entry.at([&app, &replica][n % 2]).open_cart()));
        let answers = app.database.collide("queue_passes", 2, race).await;
        assert_eq!(sorted_statuses(&answers), [vec![200; 9], vec![201]].concat());
        assert!(answers.iter().all(|answer| answer["token"] == answers[0]["token"]));
        let open = app.get("/v1/carts?status=open").admin().await;
        assert_eq!(texts(open["items"].as_array().unwrap(), "id"), [answers[0].str("id")]);
        app.advance_seconds(60);
    }
}

#[tokio::test]
async fn a_pass_has_one_order_through_every_change_of_mind() {
    let (app, _, entry) = admitted(json!({ "payment_seconds": 60 })).await;
    let order = async |cart: Cart| {
        cart.hold(&[1]).await.is(200);
        let order = cart.order().await;
        entry.open_cart().await.refused_with(409, "queue_turn_over");
        order
    };
    let given_up = entry.cart().await;
    app.delete(&given_up.path).by(&given_up.token).if_match("*").await.is(204);
    order(entry.cart().await).await.post("cancel", json!({})).await.is(200);
    order(entry.cart().await).await;
    app.advance_seconds(60);

    let reopened = order(entry.cart().await).await.post("reopen", json!({})).await.is(200);
    assert_eq!(entry.open_cart().await.is(200)["id"], reopened["id"]);
    let cart = app.cart_of(&reopened.json);
    cart.hold(&[2]).await.is(200);
    order(cart).await.pay("test").await.is(201);
    app.advance_seconds(60);
    entry.open_cart().await.refused_with(409, "queue_turn_over");
    app.audit().await;
}

#[tokio::test]
async fn a_cart_cannot_check_out_once_a_faster_clock_has_given_its_pass_to_another() {
    let (app, _, entry) = admitted(json!({ "hold_seconds": 60 })).await;
    let cart = entry.cart().await;
    cart.hold(&[1]).await.is(200);
    let ahead = app.replica().await;
    ahead.advance_seconds(60);
    entry.at(&ahead).cart().await;
    cart.check_out().await.refused_with(409, "cart_expired");
}

#[tokio::test]
async fn in_a_batch_each_pass_gets_one_cart_and_one_order() {
    let app = TestApp::start().await;
    let show = app.queued_show(600, json!({})).await;
    let (ada, ben) = (app.enter(&show).await, app.enter(&show).await);
    app.open_the_doors().await;
    let opened = app.together([ada.open_cart(), ben.open_cart(), ada.open_cart()]).await;
    assert_eq!((each_status(&opened), &opened[2]["id"]), (vec![201, 201, 200], &opened[0]["id"]));

    let carts = [0, 1].map(|index| app.cart_of(&opened[index].json));
    app.together([carts[0].hold(&[1]), carts[1].hold(&[2])]).await;
    assert_eq!(each_status(&app.together(carts.iter().map(Cart::check_out)).await), [201, 201]);
    assert_eq!(each_status(&app.together([ada.open_cart(), ben.open_cart()]).await), [409, 409]);
    app.audit().await;
}
