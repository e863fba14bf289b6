//! Reading the log.

use crate::support::*;

const DAY: u64 = 86_400;

#[tokio::test]
async fn either_cursor_gives_every_event_once_in_pages() {
    let app = TestApp::start().await;
    let show = app.show().await;
    app.paid_order(&show, &[1]).await;
    app.cart(&show).await.hold(&[2]).await.is(200);
    let all = app.events("").await;
    let types =
        ["show.created", "show.updated", "order.created", "payment.succeeded", "order.paid"];
    assert_eq!(texts(&all, "type"), types);

    let first = app.get("/v1/events?limit=2").admin().await.is(200);
    assert_eq!(first["items"], json!(all[..2]));
    let next = format!("/v1/events?limit=2&cursor={}", first.str("next_cursor"));
    assert_eq!(app.get(next).admin().await["items"], json!(all[2..4]));
    for (index, id) in texts(&all, "id").into_iter().enumerate() {
        assert_eq!(app.events_after(id, "").await, all[index + 1..]);
    }
    app.get("/v1/events?after=7").admin().await.fault_at("/after");
    app.get("/v1/events?type=order.paid").admin().await.fault_at("/type");
}

#[tokio::test]
async fn a_moved_ticket_brings_its_orders_later_events_to_both_shows() {
    let app = TestApp::start().await;
    let (monday, tuesday) = (app.show().await, app.show().await);
    let (order, other) = (app.paid_order(&monday, &[1]).await, app.order(&tuesday, &[1]).await);
    let ticket_id = order.read().await["tickets"][0]["id"].clone();
    let exchange = json!({ "ticket_id": ticket_id, "show_id": tuesday, "seat_id": 2 });
    order.post("exchanges", exchange).admin().await.is(200);

    let [moved] = &app.events(&format!("order_id={}&show_id={tuesday}", order.id)).await[..] else {
        panic!()
    };
    let place = |show_id, label| json!({ "show_id": show_id, "label": label });
    let (from, to) = (place(&monday, "Row 1, seat 1"), place(&tuesday, "Row 1, seat 2"));
    assert_eq!(moved["details"], json!({ "ticket_id": ticket_id, "from": from, "to": to }));
    assert_eq!(moved["show_ids"], json!([monday, tuesday]));
    let of_tuesday = app.events(&format!("show_id={tuesday}")).await;
    let types = ["show.created", "show.updated", "order.created", "ticket.moved"];
    assert_eq!(texts(&of_tuesday, "type"), types);
    assert_eq!(of_tuesday[2]["order_id"], other.id);
    // A cursor need not be one of the filter's own events.
    let after = of_tuesday[2]["id"].as_str().unwrap();
    assert_eq!(json!(app.events_after(after, &format!("show_id={monday}")).await), json!([moved]));
}

#[tokio::test]
async fn refusals_replays_and_edits_that_change_nothing_leave_no_event() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let order = app.order(&show, &[1]).await;
    order.pay("test").key("once").await.is(201);
    let before = app.events("").await;

    order.pay("test").key("once").await.is(201);
    order.post("refunds", json!({ "amount": 99_999 })).admin().await.is(409);
    app.patch(&order.path, order.read().await.json).admin().if_match("*").await.is(200);
    app.edit_show(&show, json!({ "title": "The Tempest" })).await.is(200);
    // This one is refused after the show and its event have been written.
    app.edit_show(&show, json!({ "prices": [] })).await.is(422);
    assert_eq!(app.events("").await, before);
}

#[tokio::test]
async fn a_cursor_that_has_been_pruned_is_an_error_and_never_a_gap() {
    let app = TestApp::start().await;
    let show = app.show().await;
    app.order(&show, &[1]).await.post("cancel", json!({})).await.is(200);
    let old = app.events("").await;
    app.advance_seconds(400 * DAY);
    app.run_background_work().await;
    assert_eq!(app.events("").await, old);

    app.advance_seconds(1);
    app.edit_show(&show, json!({ "venue": "New Mill" })).await.is(200);
    let new = app.events_after(old[3]["id"].as_str().unwrap(), "").await;
    app.run_background_work().await;
    for id in texts(&old[..3], "id") {
        app.get(format!("/v1/events?after={id}")).admin().await.refused_with(410, "cursor_expired");
    }
    // Whoever was up to date has missed nothing, however long it was quiet.
    assert_eq!(app.events_after(old[3]["id"].as_str().unwrap(), "").await, new);
    assert_eq!(app.events(&format!("show_id={show}")).await, [old[3].clone(), new[0].clone()]);
}

#[tokio::test]
async fn an_orders_events_keep_their_order_when_clocks_disagree() {
    let behind = TestApp::start().await;
    let ahead = behind.replica().await;
    ahead.advance_seconds(60);
    let order = ahead.order(&behind.show().await, &[1]).await;
    Order { api: Api::clone(&behind), ..order.clone() }.pay("test").await.is(201);
    let events = ahead.events(&format!("order_id={}", order.id)).await;
    assert_eq!(texts(&events, "type"), ["order.created", "payment.succeeded", "order.paid"]);
}

#[tokio::test]
async fn readers_who_number_at_once_number_each_event_once() {
    let app = TestApp::start().await;
    app.paid_order(&app.show().await, &[1]).await;
    let numbering = || boxoffice::events::log::catch_up(&app.ctx.db);
    let race = futures_util::future::try_join3(numbering(), numbering(), numbering());
    app.database.collide("events", 3, race).await.unwrap();
    assert_eq!(app.events("").await.len(), 5);
}
