//! Receivers that refuse.

use boxoffice::clock::Time;

use super::*;

/// Of the newest delivery.
async fn seconds_to_next_attempt(app: &TestApp, hook: &Hook) -> Option<u64> {
    let next = hook.deliveries("").await[0]["next_attempt_at"].clone();
    let next: Option<Time> = serde_json::from_value(next).unwrap();
    next.map(|next| app.ctx.db.clock.now().until(next).as_secs() + 1)
}

#[tokio::test]
async fn a_dead_receiver_is_tried_for_three_days_and_gets_everything_once_mended() {
    let app = app().await;
    let hook = Hook::add(&app, Value::Null).await;
    hook.receiver.answer(500, &[]);
    cause_event(&app).await;
    let failing = hook.read().await;
    assert_eq!(failing["failing_since"], "2031-01-01T12:00:00Z");
    assert_eq!(failing["last_error"], "answered 500 Internal Server Error");

    let mut waits = Vec::new();
    while let Some(seconds) = seconds_to_next_attempt(&app, &hook).await {
        waits.push(seconds);
        app.advance_seconds(seconds);
        app.run_jobs().await;
    }
    assert!(waits[0] <= 4 && waits[..10].is_sorted(), "{waits:?}");
    assert!((64..80).contains(&(waits.iter().sum::<u64>() / 3600)), "{waits:?}");
    assert_eq!(hook.receiver.take().len(), waits.len() + 1);
    assert_eq!(hook.deliveries("failed").await[0]["response_status"], 500);
    assert_eq!(hook.read().await["enabled"], false);

    cause_event(&app).await;
    hook.receiver.answer(204, &[]);
    assert!(hook.edit(json!({ "enabled": true })).await["failing_since"].is_null());
    assert_eq!(hook.post("retry", json!({})).await.is(202)["count"], 1);
    app.run_jobs().await;
    assert_eq!(hook.deliveries("succeeded").await.len(), 2);
}

#[tokio::test]
async fn a_failed_test_is_not_repeated_and_a_success_ends_the_failing() {
    let app = app().await;
    let hook = Hook::add(&app, json!(["show.created"])).await;
    hook.receiver.answer(404, &[]);
    hook.post("test", json!({})).await.is(202);
    app.run_jobs().await;
    assert_eq!(hook.receiver.only().json()["type"], "webhook.test");
    assert_eq!(texts(&hook.deliveries("failed").await, "error"), ["answered 404 Not Found"]);
    assert_eq!(hook.post("retry", json!({})).await["count"], 0);
    assert_eq!(app.events("").await.len(), 0);

    // Nothing has been tried for a week, so one more failure is no reason to turn it off.
    app.advance_seconds(7 * 86_400);
    cause_event(&app).await;
    hook.receiver.answer(200, &[]);
    app.advance_seconds(4);
    app.run_jobs().await;
    assert_eq!(hook.deliveries("succeeded").await[0]["attempts"], 2);
    assert!(hook.read().await["failing_since"].is_null());
}

#[tokio::test]
async fn a_redirect_is_not_followed_a_wait_is_honoured_and_gone_turns_it_off() {
    let app = app().await;
    let (hook, elsewhere) = (Hook::add(&app, Value::Null).await, Receiver::start().await);
    hook.receiver.answer(307, &[("location", &elsewhere.url)]);
    cause_event(&app).await;
    assert!(hook.read().await.str("last_error").contains("redirects are not followed"));
    assert_eq!(elsewhere.count(), 0);

    hook.receiver.answer(429, &[("retry-after", "600")]);
    cause_event(&app).await;
    assert_eq!(seconds_to_next_attempt(&app, &hook).await, Some(601));

    hook.receiver.answer(410, &[]);
    cause_event(&app).await;
    app.advance_seconds(60);
    cause_event(&app).await;
    assert_eq!((hook.receiver.count(), &hook.read().await["enabled"]), (3, &json!(false)));

    hook.receiver.answer(200, &[]);
    hook.edit(json!({ "enabled": true })).await.is(200);
    app.run_jobs().await;
    assert_eq!(hook.deliveries("succeeded").await.len(), 4);
}

#[tokio::test]
async fn the_guard_stands_at_each_attempt_for_a_name_as_for_an_address() {
    let app = app().await;
    let hooks = [Hook::add(&app, Value::Null).await, Hook::add(&app, Value::Null).await];
    let by_name = hooks[1].receiver.url.replace("127.0.0.1", "localhost");
    hooks[1].edit(json!({ "url": by_name })).await.is(200);
    // What was allowed when the webhooks were made is no longer.
    cause_event(&app.restarted_with(&["--webhook-network"]).await).await;
    for hook in &hooks {
        assert!(hook.read().await.str("last_error").contains("--webhook-network"));
        assert_eq!(hook.receiver.count(), 0);
    }
    app.advance_seconds(4);
    app.run_jobs().await;
    assert_eq!(hooks.map(|hook| hook.receiver.count()), [1, 1]);
}

#[tokio::test]
async fn a_claim_runs_out_and_the_late_answer_of_its_run_counts_for_nothing() {
    let paused = app().await;
    let (hook, other) = (Hook::add(&paused, Value::Null).await, paused.replica().await);
    hook.receiver.answer(500, &[]);
    let mut gate = hook.receiver.hold();
    tokio::join!(cause_event(&paused), async {
        gate.reached().await;
        hook.receiver.answer(200, &[]);
        hook.post("retry", json!({})).await.is(202);
        other.run_jobs().await;
        assert_eq!(hook.receiver.count(), 1);
        other.advance_seconds(30);
        other.run_jobs().await;
        gate.open();
    });
    assert_eq!((hook.receiver.count(), hook.deliveries("succeeded").await.len()), (2, 1));
}
