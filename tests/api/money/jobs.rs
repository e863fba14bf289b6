//! The outbox and the leader.

use boxoffice::clock::Time;
use boxoffice::jobs::lease;
use boxoffice::server::background::do_chores;
use futures_util::future::join_all;

use super::shop::*;

#[tokio::test]
async fn a_failing_job_backs_off_gives_up_and_is_retried_by_staff() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1]).await;
    shop.stripe.set_down(true);
    refund(&order, json!({ "all": true })).await.is(201);
    let mut jittered = false;
    for attempt in 1..20 {
        shop.run_jobs().await;
        let job = shop.list("/v1/jobs").await.remove(0);
        assert_eq!(job["attempts"], attempt);
        let run_at: Time = serde_json::from_value(job["run_at"].clone()).unwrap();
        let delay = run_at.unix_millis() - shop.ctx.db.clock.now().unix_millis();
        let most = 2_i64.pow(attempt - 1).min(3600) * 1000;
        assert!((most / 2..=most).contains(&delay), "{delay} ms after attempt {attempt}");
        jittered |= delay % 500 != 0;
        shop.advance_seconds(3600);
    }
    assert!(jittered);
    shop.run_jobs().await;
    shop.stripe.set_down(false);
    shop.after(86_400).await;
    let job = shop.list("/v1/jobs").await.remove(0);
    let shown = json!([job["kind"], job["subject"], job["run_at"], job["last_error"]]);
    assert_eq!(shown, json!(["send_refund", order.id, null, "the provider: Service unavailable"]));

    let retry = || shop.post(format!("/v1/jobs/{}/retry", job["id"].as_str().unwrap()), json!({}));
    retry().by(&order.token).await.is(403);
    retry().admin().await.is(200);
    shop.run_jobs().await;
    retry().admin().await.is(404);
    shop.ledger_is(&[2500], &[2500]).await;
}

#[tokio::test]
async fn a_refusing_mail_server_delays_the_mail_and_nothing_else() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1]).await;
    shop.inbox.refuse_with(Some(450));
    refund(&order, json!({ "all": true })).await.is(201);
    shop.run_jobs().await;
    shop.ledger_is(&[2500], &[2500]).await;
    assert!(shop.list("/v1/jobs").await[0]["last_error"].as_str().unwrap().contains("quota"));
    shop.inbox.refuse_with(None);
    shop.after(1).await;
    shop.inbox.only("Your refund");
    assert!(shop.list("/v1/jobs").await.is_empty());
}

#[tokio::test]
async fn a_backlog_shows_to_staff_and_in_the_metrics() {
    let shop = Shop::open().await;
    let since = shop.ctx.db.clock.now();
    for seat in 1..=2 {
        shop.paid_order(&shop.show, &[seat]).await;
        shop.advance_seconds(45);
    }
    let mail = json!({ "kind": "send_mail", "waiting": 2, "waiting_since": since, "failed": 0 });
    assert_eq!(shop.list("/v1/jobs/backlog").await, [mail]);
    let metrics = async || shop.get("/metrics").admin().await.is(200).text();
    assert!(metrics().await.contains("boxoffice_jobs_waiting_seconds{kind=\"send_mail\"} 90\n"));
    shop.run_jobs().await;
    assert!(shop.list("/v1/jobs/backlog").await.is_empty());
    assert!(!metrics().await.contains("kind=\"send_mail\""));
}

#[tokio::test]
async fn replicas_share_the_outbox_and_send_each_mail_once() {
    let shop = Shop::open().await;
    for seat in 1..=3 {
        shop.paid_order(&shop.show, &[seat]).await;
    }
    let other = shop.replica().await;
    shop.database.collide("jobs", 2, join_all([shop.run_jobs(), other.run_jobs()])).await;
    assert_eq!(shop.inbox.take().len(), 3);
    shop.audit().await;
}

#[tokio::test]
async fn one_candidate_leads_and_a_dead_leader_is_replaced_within_15_seconds() {
    let app = TestApp::start().await;
    let (db, names) = (&app.ctx.db, ["a", "b", "c"]);
    let election = join_all(names.map(|name| lease::acquire(db, name)));
    let results = app.database.collide("leases", 3, election).await;
    let won = |(name, result): (_, Result<Option<_>, _>)| Some((name, result.unwrap()?));
    let winners: Vec<(&str, lease::Fence)> =
        names.into_iter().zip(results).filter_map(won).collect();
    let [(leader, fence)] = winners[..] else { panic!("{winners:?}") };
    for _ in 0..10 {
        app.advance_seconds(2);
        assert_eq!(lease::acquire(db, "next").await.unwrap(), None);
        assert_eq!(lease::acquire(db, leader).await.unwrap(), Some(fence));
    }
    // A candidate stands every two seconds.
    app.advance_seconds(15 - 2);
    assert!(lease::acquire(db, "next").await.unwrap().is_some_and(|next| next != fence));
    lease::resign(db, "next").await.unwrap();
    assert!(lease::acquire(db, leader).await.unwrap().is_some());
}

#[tokio::test]
async fn a_leader_paused_past_its_lease_has_its_next_write_refused() {
    let shop = Shop::open().await;
    let (_, session) = shop.at_stripe(&[1]).await;
    shop.advance_seconds(900);
    let stale = lease::acquire(&shop.ctx.db, "paused").await.unwrap().unwrap();
    let next = shop.replica().await;
    next.advance_seconds(10);
    let fence = lease::acquire(&next.ctx.db, "next").await.unwrap().unwrap();

    // By its own clock the paused leader still has the lease, so only the token can stop it.
    let refusal = do_chores(&shop.ctx.db, stale).await.unwrap_err();
    assert!(refusal.to_string().contains("no longer the leader"));
    next.run_jobs().await;
    assert_eq!(shop.stripe.session(&session)["status"], "open");
    do_chores(&next.ctx.db, fence).await.unwrap();
    next.run_jobs().await;
    assert_eq!(shop.stripe.session(&session)["status"], "expired");
    shop.audit().await;
}

#[tokio::test]
async fn old_keys_and_carts_are_pruned_and_their_orders_stay() {
    let shop = Shop::open().await;
    let cart = shop.cart(&shop.show).await;
    cart.hold(&[1]).await.is(200);
    let order = cart.order().await;
    order.pay("test").key("k").await.is(201);
    shop.after(86_400).await;
    order.pay("test").key("k").await.is(201);
    cart.read().await;
    shop.after(2 * 86_400).await;
    order.pay("test").key("k").await.refused_with(409, "order_already_paid");
    shop.get(&cart.path).admin().await.is(404);
    assert_eq!(shop.get(&order.path).by(&order.token).await.is(200)["status"], "paid");
    shop.audit().await;
}
