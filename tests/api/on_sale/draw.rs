//! Entering, the draw, and how fast the line moves.

use std::process::Command;

use sha2::{Digest, Sha256};

use super::*;

async fn enter_many(api: &Api, show: &str, people: usize) -> Vec<Entry> {
    futures_util::future::join_all((0..people).map(|_| api.enter(show))).await
}

#[tokio::test]
async fn the_order_is_the_one_that_the_published_hash_promised() {
    let app = TestApp::start().await;
    let show = app.queued_show(0, json!({})).await;
    let before = app.room(&show).await;
    assert_eq!(
        (before.str("state"), before.header("cache-control")),
        ("countdown", Some("public, max-age=1"))
    );
    let mut entries = enter_many(&app, &show, 30).await;
    entries.sort_by_key(|entry| entry.number);
    assert!(entries.iter().map(|entry| entry.number).eq(1..=30));
    app.wait(COUNTDOWN - 1).await;
    assert!(entries[0].place().await["position"].is_null());
    assert!(["seed", "drawn"].iter().all(|member| before.json.get(member).is_none()));
    assert!(app.room(&show).await.json.get("seed").is_none());

    // No background work has drawn yet, and still the latecomer is not in the draw.
    app.advance_seconds(1);
    let late = app.enter(&show).await;
    let room = app.room(&show).await;
    let seed = room.str("seed");
    assert_eq!(
        (&room["drawn"], &room["entries"], room.str("state")),
        (&json!(30), &json!(31), "paused")
    );
    assert_eq!(hex::encode(Sha256::digest(seed)), before.str("seed_hash"));
    entries.sort_by_key(|entry| hex::encode(Sha256::digest(format!("{seed}:30:{}", entry.number))));
    let replica = app.replica().await;
    for (entry, position) in entries.iter().chain([&late]).zip(1..) {
        assert_eq!(entry.at(&replica).place().await["position"], position);
    }

    let manual = include_str!("../../../docs/on-sale.md");
    let script = manual.split_once("```python\n").unwrap().1.split_once("```").unwrap().0;
    assert!(script.lines().count() <= 10);
    let url = format!("{}/v1/shows/{show}/queue", app.url);
    let mut check = Command::new("python3");
    check
        .args(["-c", script, &url, before.str("seed_hash"), &entries[6].number.to_string()])
        .env("no_proxy", "*");
    let checked = tokio::task::spawn_blocking(move || check.output().unwrap()).await.unwrap();
    assert_eq!(String::from_utf8_lossy(&checked.stdout), "Your position is 7\n", "{checked:?}");
}

#[tokio::test]
async fn replicas_never_give_a_number_twice() {
    let app = TestApp::start().await;
    let (show, replica) = (app.queued_show(0, json!({})).await, app.replica().await);
    app.room(&show).await;
    let both = async { tokio::join!(enter_many(&app, &show, 20), enter_many(&replica, &show, 20)) };
    let (here, there) = app.database.collide("queues", 2, both).await;
    let mut numbers = Vec::from_iter(here.iter().chain(&there).map(|entry| entry.number));
    numbers.sort();
    assert_eq!(numbers, Vec::from_iter(1..=40));
}

#[tokio::test]
async fn people_are_let_in_evenly_and_neither_a_pause_nor_an_outage_earns_anything() {
    let app = TestApp::start().await;
    let show = app.queued_show(90, json!({})).await;
    enter_many(&app, &show, 40).await;
    let mut marks = Vec::new();
    let mut after = async |seconds| {
        app.wait(seconds).await;
        marks.push(app.room(&show).await["admitted_through"].as_i64().unwrap());
    };
    for seconds in [COUNTDOWN, 1, 1, 1, 1] {
        after(seconds).await;
    }
    app.edit_show(&show, json!({ "queue_per_minute": 0 })).await.is(200);
    after(1).await;
    after(600).await;
    app.edit_show(&show, json!({ "queue_per_minute": 120 })).await.is(200);
    for seconds in [1, 1, 3600] {
        after(seconds).await;
    }
    assert_eq!(marks, [0, 1, 3, 4, 6, 6, 6, 6, 8, 18]);
}

#[tokio::test]
async fn two_replicas_that_move_the_mark_let_in_no_more_than_one() {
    let app = TestApp::start().await;
    let show = app.queued_show(120, json!({})).await;
    enter_many(&app, &show, 10).await;
    app.wait(COUNTDOWN).await;
    let replica = app.restarted_with(&[]).await;
    app.advance_seconds(1);
    app.database
        .collide("queues", 2, async { tokio::join!(app.run_jobs(), replica.run_jobs()) })
        .await;
    assert_eq!(replica.room(&show).await["admitted_through"], 2);
}

#[tokio::test]
async fn an_empty_room_lets_one_straight_through_and_saves_up_for_no_crowd() {
    let app = TestApp::start().await;
    let show = app.queued_show(6, json!({})).await;
    app.room(&show).await;
    app.wait(COUNTDOWN).await;
    app.wait(3600).await;
    let (first, second) = (app.enter(&show).await, app.enter(&show).await);
    first.open_cart().await.is(201);
    second.open_cart().await.refused_with(409, "queue_turn_not_reached");
}

#[tokio::test]
async fn the_order_stands_when_the_sale_is_put_off_and_a_copy_starts_afresh() {
    let app = TestApp::start().await;
    let show = app.queued_show(60, json!({ "queue_turn_seconds": 60 })).await;
    let entry = app.enter(&show).await;
    app.open_the_doors().await;
    let drawn = app.room(&show).await;
    let later = app.ctx.db.clock.now().plus_seconds(3600);
    app.edit_show(&show, json!({ "sales_start": later })).await.is(200);
    app.wait(1).await;
    let late = app.enter(&show).await;
    entry.open_cart().await.refused_with(409, "queue_turn_not_reached");
    assert_eq!(app.room(&show).await["state"], "countdown");

    app.wait(3600).await;
    let room = app.room(&show).await;
    assert_eq!((&room["seed"], &room["drawn"]), (&drawn["seed"], &json!(1)));
    assert_eq!(late.place().await["position"], 2);
    entry.open_cart().await.is(201);

    let copies = app.post(format!("/v1/shows/{show}/copies"), json!({ "dates": ["2099-04-01"] }));
    let copy = copies.admin().await.is(201)["items"][0]["id"].as_str().unwrap().to_owned();
    app.try_to_enter(&copy).await.refused_with(404, "not_found");
    app.edit_show(&copy, json!({ "status": "on_sale" })).await.is(200);
    let fresh = app.room(&copy).await;
    assert!(fresh["seed_hash"] != room["seed_hash"] && fresh["entries"] == 0);
}

#[tokio::test]
async fn a_room_that_was_turned_on_before_its_start_was_set_still_has_a_draw() {
    let app = TestApp::start().await;
    let show = app.queued_show(60, json!({ "sales_start": null })).await;
    let shown = app.room(&show).await;
    let start = app.ctx.db.clock.now().plus_seconds(COUNTDOWN as i64);
    app.edit_show(&show, json!({ "sales_start": start })).await.is(200);
    enter_many(&app, &show, 2).await;
    app.wait(COUNTDOWN).await;
    let room = app.room(&show).await;
    assert_eq!((&shown["drawn"], &room["drawn"]), (&json!(0), &json!(2)));
    assert_ne!(shown["seed"], room["seed"]);
}

#[tokio::test]
async fn an_address_has_only_so_many_entries_waiting_whichever_replica_it_asks() {
    let app = TestApp::with_flags(&["--rate-limit=50", "--trusted-proxy=127.0.0.1"]).await;
    let show = app.queued_show(60, json!({ "queue_entries_per_address": 3 })).await;
    let replica = app.restarted_with(&[]).await;
    app.room(&show).await;
    let flood = at_once((0..10).map(|n| [&app, &replica][n % 2].try_to_enter(&show)));
    let answers = app.database.collide("queues", 2, flood).await;
    assert_eq!(sorted_statuses(&answers), [vec![201; 3], vec![429; 7]].concat());
    app.try_to_enter(&show).header("x-forwarded-for", "192.0.2.1").await.is(201);

    app.wait(COUNTDOWN).await;
    app.wait(3).await;
    app.try_to_enter(&show).await.refused_with(429, "rate_limited");
    app.wait(1).await;
    app.try_to_enter(&show).await.is(201);
}

#[tokio::test]
async fn the_room_and_the_staffs_chart_follow_the_sale_to_its_end() {
    let app = TestApp::start().await;
    let plain = app.show().await;
    app.get(format!("/v1/shows/{plain}/queue")).await.refused_with(404, "not_found");
    app.try_to_enter(&plain).await.refused_with(409, "wrong_state");

    let show = app.queued_show(60, json!({})).await;
    let entries = enter_many(&app, &show, 2).await;
    app.open_the_doors().await;
    let carts = [entries[0].cart().await, entries[1].cart().await];
    carts[0].hold(&[1, 2, 3, 4]).await.is(200);
    carts[0].order().await.pay("test").await.is(201);
    carts[1].hold(&[5, 6]).await.is(200);
    app.wait(5).await;
    let room = app.room(&show).await;
    assert_eq!(
        (room.str("state"), &room["places_left"], &room["places_held"]),
        ("open", &json!(0), &json!(2))
    );
    carts[1].order().await.pay("test").await.is(201);

    let report = app.get(format!("/v1/shows/{show}/queue/report")).admin().await.is(200);
    let figures = |name| numbers(&report["samples"], name);
    let expected = [[2, 0, 0], [0, 2, 2], [0, 0, 2], [0, 0, 4], [6, 6, 0]];
    assert_eq!(["waiting", "admitted", "holding", "paid", "left"].map(figures), expected);
    assert_eq!(report["now"]["paid"], 6);

    for (patch, state) in [
        (json!({}), "sold_out"),
        (json!({ "status": "closed" }), "closed"),
        (json!({ "queue_per_minute": null }), "off"),
    ] {
        app.edit_show(&show, patch).await.is(200);
        app.wait(1).await;
        assert_eq!(app.room(&show).await["state"], state);
    }
    app.try_to_enter(&show).await.refused_with(409, "not_on_sale");
}

#[tokio::test]
async fn a_room_is_forgotten_three_months_after_its_show() {
    let app = TestApp::start().await;
    let show = app.queued_show(60, json!({ "starts_at": "2031-01-02T12:00:00Z" })).await;
    let entry = app.enter(&show).await;
    app.open_the_doors().await;
    entry.cart().await;
    for (days, status) in [(90, 200), (1, 404)] {
        app.advance_seconds(days * 86_400);
        app.run_background_work().await;
        app.get(format!("/v1/shows/{show}/queue")).await.is(status);
    }
}
