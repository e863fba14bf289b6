use std::sync::Arc;
use std::time::Duration;

use boxoffice::db::Tx;
use futures_util::future::join_all;
use tokio::sync::Notify;

use super::{count, ids};
use crate::support::*;

/// Each buyer wants three neighbours out of 30, and names them in either order.
async fn crowd_gets_each_seat_once(mode: &str) -> String {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), grid(3, 10)).await;
    let carts = join_all((0..200).map(|_| app.cart(&show))).await;
    let wanted = |buyer: usize| {
        let first = (buyer / 2 % 28) as i64 + 1;
        if buyer.is_multiple_of(2) {
            [first, first + 1, first + 2]
        } else {
            [first + 2, first + 1, first]
        }
    };
    let hold = |(buyer, cart): (usize, &Cart)| {
        cart.post("holds", json!({ "seat_ids": wanted(buyer), "mode": mode }))
    };
    let answers = at_once(carts.iter().enumerate().map(hold)).await;

    let mut owners = [0; 30];
    let mut reported_taken = Vec::new();
    for answer in &answers {
        let held = if answer.status == 409 { Vec::new() } else { ids(&answer["held"]) };
        match (answer.status, held.len(), mode) {
            (200, 3, _) | (207, 1 | 2, "partial") | (409, 0, _) => {}
            _ => panic!("{}", answer.text()),
        }
        held.iter().for_each(|&seat| owners[seat as usize - 1] += 1);
        let unavailable = answer["unavailable"].as_array().unwrap();
        reported_taken.extend(unavailable.iter().map(|seat| seat["seat_id"].as_u64().unwrap()));
    }
    assert!(owners.iter().all(|&owners| owners <= 1), "{owners:?}");
    assert!(reported_taken.iter().all(|&seat| owners[seat as usize - 1] == 1));
    let states = app.states(&show).await;
    assert_eq!(states, String::from_iter(owners.map(|owners| ['a', 'h'][owners])));
    app.audit().await;
    states
}

#[tokio::test]
async fn two_hundred_buyers_who_keep_what_was_free_get_each_seat_once() {
    assert_eq!(crowd_gets_each_seat_once("partial").await, "h".repeat(30));
}

#[tokio::test]
async fn two_hundred_buyers_who_want_all_or_nothing_get_each_seat_once() {
    let states = crowd_gets_each_seat_once("all_or_nothing").await;
    assert!(!states.contains("aaa"), "someone was refused three free seats: {states}");
}

#[tokio::test]
async fn fifty_payments_under_one_key_charge_once() {
    let app = TestApp::start().await;
    let order = app.order(&app.show().await, &[1, 2]).await;
    let answers = at_once((0..50).map(|_| order.pay("test").key("the-key"))).await;
    assert_eq!(order.read().await["payments"], json!([answers[0].json]));
    app.audit().await;
    assert_eq!(count(&answers, 201), 50);
    assert!(answers.iter().all(|answer| answer.bytes == answers[0].bytes));
    let replays = answers.iter().filter(|answer| answer.header("idempotent-replayed").is_some());
    assert_eq!(replays.count(), 49);
}

#[tokio::test]
async fn an_order_cancelled_twice_frees_its_places_once() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), crate::halls::with_pit(3)).await;
    let cart = app.cart(&show).await;
    cart.hold(&[1, 2]).await.is(200);
    cart.stand(2, "partial").await.is(200);
    let order = cart.order().await;
    let answers = at_once((0..20).map(|_| order.post("cancel", json!({})))).await;
    let cancelled = order.read().await;
    assert_eq!(cancelled["status"], "cancelled");
    assert!(answers.iter().all(|answer| answer.status == 200 && answer.json == cancelled.json));

    app.cart(&show).await.hold(&[1]).await.is(200);
    assert_eq!(order.post("cancel", json!({})).await.is(200).json, cancelled.json);
    assert_eq!(app.states(&show).await, "ha");
    assert_eq!(app.cart(&show).await.stand(4, "partial").await.is(207)["quantity"], 3);
    app.audit().await;
}

/// Runs `meanwhile` while another write has the order's row.
async fn with_order_locked(app: &TestApp, order: &Order, meanwhile: impl Future<Output = ()>) {
    let (locked, done) = (Arc::new(Notify::new()), Arc::new(Notify::new()));
    let (id, signals) = (order.id.clone(), (locked.clone(), done.clone()));
    let blocker = app.ctx.db.write("block", async move |tx: &mut Tx| {
        tx.sql("UPDATE orders SET version = version WHERE id = $1").bind(&id).run().await?;
        signals.0.notify_one();
        signals.1.notified().await;
        Ok(())
    });
    let client = async {
        locked.notified().await;
        meanwhile.await;
        done.notify_one();
    };
    tokio::join!(blocker, client).0.unwrap();
}

#[tokio::test]
async fn a_payment_finishes_although_its_client_has_gone() {
    let app = TestApp::start().await;
    let show = app.show().await;
    // On a busy machine the client may leave before the write begins; then it stays longer.
    for (seat, millis) in [(1, 150), (2, 600), (3, 2400)] {
        let order = app.order(&show, &[seat]).await;
        let impatient = order.pay("test").key("once").0.timeout(Duration::from_millis(millis));
        with_order_locked(&app, &order, async {
            assert!(impatient.send().await.unwrap_err().is_timeout());
            // A round trip, in which the server sees the connection close.
            app.get("/healthz").await.is(200);
        })
        .await;
        let retry = order.pay("test").key("once").await.is(201);
        assert_eq!(order.read().await["payments"], json!([retry.json]));
        app.audit().await;
        if retry.header("idempotent-replayed").is_some() {
            return;
        }
    }
    panic!("the write was dropped with its connection");
}
