//! Which events each change makes, and whom they name.

use std::collections::BTreeSet;

use crate::door::Night;
use crate::door_sync::Device;
use crate::money::shop::*;

/// Each event as its type, its changes and its actor.
async fn history(api: &Api, filter: &str) -> Vec<String> {
    let line = |event: &Value| {
        let changes = event["details"]["changes"].as_array().into_iter().flatten();
        let actor = [&event["actor"]["kind"], &event["actor"]["name"]];
        let words = [&event["type"]].into_iter().chain(changes).chain(actor);
        Vec::from_iter(words.filter_map(Value::as_str)).join(" ")
    };
    api.events(filter).await.iter().map(line).collect()
}

async fn history_of(order: &Order) -> Vec<String> {
    history(&order.api, &format!("order_id={}", order.id)).await
}

#[tokio::test]
async fn every_advertised_type_happens_and_reaches_a_webhook() {
    let shop = Shop::open().await;
    let (sender, receiver) =
        (shop.restarted_with(&[ALLOW_LOOPBACK]).await, Receiver::start().await);
    let webhook = sender.post("/v1/webhooks", json!({ "url": receiver.url })).admin().await.is(201);
    let before = shop.events("").await.len();
    let seller = shop.staff_key("seller").await;

    let order = shop.unpaid(&[1, 2]).await;
    order.post("payments", json!({ "method": "test", "test_outcome": "decline" })).await.is(402);
    shop.stripe.pay(&session_of(&order.pay("stripe").await.is(201)));
    shop.deliver().await;
    let edit =
        json!({ "buyer": { "email": "new@example.org" }, "metadata": { "crm": "secret-7" } });
    shop.patch(&order.path, edit).by(&order.token).if_match("*").await.is(200);
    let ticket = order.read().await["tickets"][0].clone();
    let exchange = json!({ "ticket_id": ticket["id"], "seat_id": 3 });
    order.post("exchanges", exchange).by(&seller).await.is(200);
    let scans = format!("/v1/shows/{}/scans", shop.show);
    shop.post(scans, json!({ "code": ticket["code"] })).by(&seller).await.is(200);
    order.invoice().by(&seller).await.is(201);
    refund_ticket(&order, 1).await.by(&seller).await.is(201);
    shop.deliver().await;
    shop.stripe.end_last_refund("failed");
    shop.deliver().await;
    order.post("resend", json!({ "reissue": true })).by(&seller).await.is(200);
    order.post("erase", json!({})).admin().await.is(200);
    let expected = [
        "order.created buyer",
        "payment.failed buyer",
        "order.updated payments buyer",
        "order.updated payments provider",
        "payment.succeeded provider",
        "order.paid provider",
        "order.updated email metadata buyer",
        "ticket.moved staff a seller",
        "ticket.scanned staff a seller",
        "invoice.issued staff a seller",
        "order.refunded staff a seller",
        "credit_note.issued staff a seller",
        "refund.succeeded provider",
        "refund.failed provider",
        "order.updated codes staff a seller",
        "order.updated erased metadata staff admin",
    ];
    assert_eq!(history_of(&order).await, expected);

    let lapsed = shop.unpaid(&[4]).await;
    shop.after(3600).await;
    assert_eq!(history_of(&lapsed).await, ["order.created buyer", "order.expired system"]);
    let unpaid = shop.unpaid(&[5]).await;
    shop.cancel_show().await.is(200);
    shop.run_jobs().await;
    assert_eq!(history_of(&unpaid).await, ["order.created buyer", "order.cancelled system"]);

    let copies = format!("/v1/shows/{}/copies", shop.show);
    let copy = shop.post(copies, json!({ "dates": ["2099-04-01"] })).admin().await.is(201);
    let copy = copy["items"][0]["id"].as_str().unwrap();
    shop.edit_show(copy, json!({ "title": "Hamlet", "venue": "Old Mill" })).await.is(200);
    shop.delete(format!("/v1/shows/{copy}")).admin().if_match("*").await.is(204);
    assert_eq!(
        history(&shop, &format!("show_id={copy}")).await,
        ["show.created staff admin", "show.updated title staff admin", "show.deleted staff admin"]
    );

    // The shop's own server may not reach loopback, so what it has tried is due again later.
    sender
        .post(format!("/v1/webhooks/{}/retry", webhook.str("id")), json!({}))
        .admin()
        .await
        .is(202);
    sender.run_jobs().await;
    let mut sent = Vec::from_iter(receiver.take().iter().map(|it| it.json()["data"].clone()));
    let mut events = shop.events("").await.split_off(before);
    for list in [&mut sent, &mut events] {
        list.sort_by_key(|event| event["id"].to_string());
    }
    assert_eq!(sent, events);

    let description = shop.get("/openapi.json").await;
    let advertised = description["components"]["schemas"]["EventType"]["enum"].as_array().unwrap();
    let manual = include_str!("../../../docs/events.md");
    assert!(advertised.iter().all(|it| manual.contains(&format!("`{}`", it.as_str().unwrap()))));
    let advertised = BTreeSet::from_iter(advertised.iter().filter_map(Value::as_str));
    assert_eq!(BTreeSet::from_iter(texts(&events, "type")), advertised);
    let log = json!(events).to_string();
    assert!(!["Ada", "example.org", "secret-7"].iter().any(|detail| log.contains(detail)), "{log}");
}

#[tokio::test]
async fn late_money_follows_one_expiry_whether_or_not_the_leader_came_first() {
    for leader_came_first in [true, false] {
        let shop = Shop::open().await;
        let (order, session) = shop.at_stripe(&[1]).await;
        shop.stripe.pay(&session);
        shop.advance_seconds(1000);
        if leader_came_first {
            shop.run_background_work().await;
        }
        shop.deliver().await;
        shop.deliver().await;
        shop.run_background_work().await;
        let expected =
            ["order.expired system", "payment.succeeded provider", "order.paid provider"];
        assert_eq!(history_of(&order).await[3..], expected);
    }
}

#[tokio::test]
async fn deposits_revivals_and_free_orders_have_their_events() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1]).await;
    order.post("payments", json!({ "method": "cash", "amount": 500 })).admin().await.is(201);
    shop.after(3600).await;
    order.post("revive", json!({})).admin().await.is(200);
    order.pay("cash").admin().await.is(201);
    let expected = [
        "order.created buyer",
        "payment.succeeded staff admin",
        "order.expired system",
        "order.refunded system",
        "order.updated expires_at revived staff admin",
        "refund.failed staff admin",
        "payment.succeeded staff admin",
        "order.paid staff admin",
    ];
    assert_eq!(history_of(&order).await, expected);

    let free = shop.order(&shop.show_with(priced("EUR", 0), grid(1, 1)).await, &[1]).await;
    assert_eq!(history_of(&free).await, ["order.created buyer", "order.paid buyer"]);
}

#[tokio::test]
async fn a_guest_who_passes_a_door_is_one_event_however_often_it_is_reported() {
    let night = Night::start().await;
    let mut door = Device::new("north");
    // The door did not hear the server's answer, and decided by itself.
    let scan_id = door.scan(&night.ids[0], "in")["scan_id"].clone();
    night.post("scans", json!({ "code": night.codes[0], "scan_id": scan_id })).await.is(200);
    door.scan(&night.ids[1], "in");
    door.scan("no such ticket", "in");
    for _ in 0..2 {
        night.post("scans/sync", door.request(9)).await.is(200);
    }
    assert_eq!(night.scan(&night.codes[1], "in").await, "already_used");
    assert_eq!(night.scan(&night.codes[1], "out").await, "scanned_out");

    let scans = night.app.events("").await.split_off(5);
    let scan = |ticket: usize, direction, hour, door| {
        let scanned_at = format!("2031-01-01T{hour}:00:00Z");
        json!({ "ticket_id": night.ids[ticket], "direction": direction, "scanned_at": scanned_at, "door": door })
    };
    let details = Vec::from_iter(scans.iter().map(|event| event["details"].clone()));
    assert_eq!(
        details,
        [scan(0, "in", 12, "a door"), scan(1, "in", 11, "north"), scan(1, "out", 12, "a door")]
    );
    assert_eq!(texts(&scans, "order_id"), [&night.order.id; 3]);
}
