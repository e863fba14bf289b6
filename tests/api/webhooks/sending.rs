//! What a receiver gets.

use super::*;

#[tokio::test]
async fn a_webhook_gets_its_types_signed_from_its_creation_on() {
    let app = app().await;
    let show = app.show().await;
    // These have been committed, and not yet numbered.
    app.paid_order(&show, &[1]).await;
    let (all, paid) =
        (Hook::add(&app, Value::Null).await, Hook::add(&app, json!(["order.paid"])).await);
    let order = app.paid_order(&show, &[2]).await;
    app.advance_seconds(7);
    app.run_jobs().await;
    app.run_jobs().await;

    let events = app.events(&format!("order_id={}", order.id)).await;
    let sent = paid.receiver.only();
    let payload =
        json!({ "type": "order.paid", "timestamp": "2031-01-01T12:00:00Z", "data": events[2] });
    assert_eq!(sent.json(), payload);
    assert_eq!(sent.header("webhook-id"), events[2]["id"]);
    assert_eq!(sent.header("webhook-timestamp"), app.ctx.db.clock.now().unix_seconds().to_string());
    assert_eq!(sent.header("content-type"), "application/json");
    assert!(sent.is_signed_with(&paid.secret) && !sent.is_signed_with(&all.secret));
    assert_eq!(all.receiver.count(), 3);
    assert_eq!(
        texts(&all.deliveries("succeeded").await, "event_id"),
        texts(events.iter().rev(), "id")
    );
    assert_eq!(all.read().await["etag"], "\"1\"");
}

#[tokio::test]
async fn replicas_that_send_at_once_send_each_event_once() {
    let app = app().await;
    let (show, other) = (app.draft(json!({})).await, app.replica().await);
    let hook = Hook::add(&app, Value::Null).await;
    cause_events(&app, &show, 250).await;
    let events = app.events("").await;
    let ids = texts(&events[1..], "id");
    let sent_in_a_race = async || {
        let race = async { tokio::join!(app.run_jobs(), other.run_jobs()) };
        app.database.collide("deliveries", 2, race).await;
        let sent = hook.receiver.take();
        let mut sent = Vec::from_iter(sent.iter().map(|it| it.header("webhook-id").to_owned()));
        sent.sort();
        sent
    };
    // They race to queue, and then only to claim.
    assert_eq!(sent_in_a_race().await, ids);
    hook.post(&format!("deliveries/{}/retry", ids[0]), json!({})).await.is(202);
    assert_eq!(sent_in_a_race().await, ids[..1]);
}

#[tokio::test]
async fn a_secret_signs_on_through_its_overlap_and_a_rotation_whose_answer_was_lost() {
    let app = app().await;
    let hook = Hook::add(&app, Value::Null).await;
    let rotate =
        async |body| hook.post("rotate-secret", body).await.is(200).str("secret").to_owned();
    let secrets = [hook.secret.clone(), rotate(json!({})).await, rotate(json!({})).await];
    let signers = async || {
        cause_event(&app).await;
        let sent = hook.receiver.only();
        secrets.each_ref().map(|secret| sent.is_signed_with(secret))
    };
    assert_eq!(hook.read().await["overlap_ends_at"], "2031-01-02T12:00:00Z");
    app.advance_seconds(86_399);
    assert_eq!(signers().await, [true; 3]);
    app.advance_seconds(1);
    assert_eq!(signers().await, [false, false, true]);

    for _ in 0..9 {
        rotate(json!({})).await;
    }
    hook.post("rotate-secret", json!({})).await.refused_with(409, "wrong_state");
    assert_eq!(signers().await, [false, false, true]);
    rotate(json!({ "overlap_seconds": 0 })).await;
    assert_eq!(signers().await, [false; 3]);
    hook.post("rotate-secret", json!({ "overlap_seconds": -1 })).await.fault_at("/overlap_seconds");
}

#[tokio::test]
async fn events_wait_while_it_is_off_and_nothing_is_sent_once_it_is_deleted() {
    let app = app().await;
    let hook = Hook::add(&app, Value::Null).await;
    hook.edit(json!({ "enabled": false })).await.is(200);
    cause_event(&app).await;
    hook.post("test", json!({})).await.refused_with(409, "wrong_state");
    assert_eq!(hook.receiver.count(), 0);
    hook.edit(json!({ "enabled": true })).await.is(200);
    app.run_jobs().await;
    assert_eq!(hook.receiver.only().json()["type"], "show.created");

    hook.post("test", json!({})).await.is(202);
    app.delete(&hook.path).admin().if_match("*").await.is(204);
    cause_event(&app).await;
    assert_eq!(hook.receiver.count(), 0);
}

#[tokio::test]
async fn a_delivery_can_be_sent_again_for_thirty_days() {
    let app = app().await;
    let hook = Hook::add(&app, Value::Null).await;
    cause_event(&app).await;
    let first = hook.receiver.only();
    let again =
        || hook.post(&format!("deliveries/{}/retry", first.header("webhook-id")), json!({}));
    app.advance_seconds(30 * 86_400);
    app.run_background_work().await;
    again().await.is(202);
    app.run_jobs().await;
    let second = hook.receiver.only();
    assert_eq!((second.json(), second.is_signed_with(&hook.secret)), (first.json(), true));

    app.advance_seconds(30 * 86_400 + 1);
    app.run_background_work().await;
    again().await.refused_with(404, "not_found");
}
