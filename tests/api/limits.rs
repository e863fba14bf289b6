use std::future::IntoFuture;
use std::sync::Arc;

use boxoffice::db::{Lane, Tx};
use boxoffice::problem::Code;
use futures_util::{FutureExt, StreamExt};
use tokio::sync::Semaphore;

use crate::support::*;

fn open_cart(app: &TestApp, show: &str) -> Call {
    app.post("/v1/carts", json!({ "show_id": show }))
}

fn count(answers: &[Answer], status: u16) -> usize {
    answers.iter().filter(|answer| answer.status == status).count()
}

#[tokio::test]
async fn an_address_gets_a_burst_and_then_its_rate() {
    let app = TestApp::with_flags(&["--rate-limit=2"]).await;
    let show = app.show().await;
    let answers = at_once((0..25).map(|_| open_cart(&app, &show))).await;
    assert_eq!((count(&answers, 201), count(&answers, 429)), (20, 5));

    // It outranks every other refusal, and a claimed address is not believed.
    let unknown = open_cart(&app, &show).by("nonsense").header("x-forwarded-for", "192.0.2.1");
    unknown.await.refused_with(429, "rate_limited");
    open_cart(&app, &show).admin().await.is(201);

    app.advance_seconds(1);
    assert_eq!(count(&at_once((0..5).map(|_| open_cart(&app, &show))).await, 201), 2);
}

#[tokio::test]
async fn a_crowd_that_waits_as_it_is_told_gets_in() {
    let app = TestApp::with_flags(&["--rate-limit=2"]).await;
    let show = app.show().await;
    let answers = at_once((0..30).map(|_| open_cart(&app, &show))).await;
    let waits: Vec<_> = answers.iter().filter_map(Answer::retry_after).collect();
    assert_eq!(waits.len(), 10);
    for second in 1..=*waits.iter().max().unwrap() {
        app.advance_seconds(1);
        for _ in waits.iter().filter(|&&wait| wait == second) {
            open_cart(&app, &show).await.is(201);
        }
    }
}

#[tokio::test]
async fn the_cap_on_unpaid_places_says_when_enough_of_them_lapse() {
    let app = TestApp::with_flags(&["--rate-limit=3"]).await;
    let show = app.show().await;
    for seats in [1..=6, 7..=12] {
        app.cart(&show).await.hold(&Vec::from_iter(seats)).await.is(200);
        app.advance_seconds(100);
    }
    let cart = app.cart(&show).await;
    let wait = cart.hold(&[13]).await.is(429).retry_after().unwrap();
    app.advance_seconds(wait - 1);
    cart.hold(&[13]).await.is(429);
    app.advance_seconds(1);
    cart.hold(&[13]).await.is(200);
}

#[tokio::test]
async fn made_up_keys_meet_the_limit_before_the_database() {
    let app = TestApp::with_flags(&["--rate-limit=1"]).await;
    let made_up = || app.get("/v1/me").by(&format!("bo_{}", rand::random::<u128>()));
    assert_eq!(count(&at_once((0..25).map(|_| made_up())).await, 401), 20);
    let (answers, queued) = while_the_database_is_busy(&app, (0..30).map(|_| made_up())).await;
    assert!(count(&answers, 429) == 30 && queued <= 1, "{queued} queued");
}

#[tokio::test]
async fn readiness_checks_share_one_query() {
    let app = TestApp::start().await;
    let (answers, queued) =
        while_the_database_is_busy(&app, (0..30).map(|_| app.get("/readyz"))).await;
    assert_eq!((count(&answers, 503), queued), (30, 1));
}

/// The answers, and the most requests that were waiting for the database at once.
async fn while_the_database_is_busy(
    app: &TestApp,
    calls: impl Iterator<Item = Call>,
) -> (Vec<Answer>, i64) {
    let waiting = || -> i64 {
        let metrics = app.ctx.db.render_metrics();
        let lanes = metrics.lines().filter(|line| line.starts_with("boxoffice_queue_depth"));
        lanes.map(|line| line.rsplit(' ').next().unwrap().parse::<i64>().unwrap()).sum()
    };
    // Each takes a turn and is never polled again, until one has to wait.
    let mut turns = Vec::new();
    while waiting() == 0 {
        let mut turn = Box::pin(tokio::task::unconstrained(app.ctx.db.read()));
        turns.push(((&mut turn).now_or_never(), turn));
    }
    turns.pop();
    let (answers, mut most) = (tokio::spawn(at_once(Vec::from_iter(calls))), 0);
    eventually("answered", async || {
        most = most.max(waiting());
        answers.is_finished()
    })
    .await;
    (answers.await.unwrap(), most)
}

#[tokio::test]
async fn reads_are_limited_unless_they_come_from_memory() {
    let app = TestApp::with_flags(&["--rate-limit=1"]).await;
    let show = app.show().await;
    let answers = at_once((0..25).map(|_| app.get(format!("/v1/shows/{show}/seats")))).await;
    assert_eq!(count(&answers, 200), 20);
    for path in [&format!("/v1/shows/{show}/availability"), "/", "/healthz", "/readyz"] {
        app.get(path).await.is(200);
    }
}

#[tokio::test]
async fn asking_for_the_availability_of_no_show_counts_as_a_read() {
    let app = TestApp::with_flags(&["--rate-limit=1"]).await;
    for _ in 0..21 {
        app.get("/v1/shows/none/availability").await.is(404);
    }
    app.get("/v1/shows/none/availability").await.refused_with(429, "rate_limited");
    app.get("/v1/shows/none/availability/stream").await.is(429);
    app.advance_seconds(1);
    app.get("/v1/shows/none/availability").await.is(404);
}

#[tokio::test]
async fn a_trusted_proxy_names_the_client_but_the_client_cannot() {
    let app = TestApp::with_flags(&["--rate-limit=1", "--trusted-proxy=127.0.0.0/8"]).await;
    let show = app.show().await;
    let from = |chain: &str| open_cart(&app, &show).header("x-forwarded-for", chain);

    let forged = (0..12).map(|n| from(&format!("198.51.100.{n}, 192.0.2.1, 127.0.0.9")));
    assert_eq!(count(&at_once(forged).await, 201), 10);
    from("192.0.2.2").await.is(201);

    let one_subscriber = (0..12).map(|n| from(&format!("2001:db8::{n}")));
    assert_eq!(count(&at_once(one_subscriber).await, 201), 10);
}

#[tokio::test]
async fn open_streams_are_limited() {
    let app = TestApp::with_flags(&["--rate-limit=1"]).await;
    let path = format!("/v1/shows/{}/availability/stream", app.show().await);
    let mut open = Vec::new();
    for _ in 0..4 {
        open.push(app.get(&path).0.send().await.unwrap().error_for_status().unwrap());
    }
    app.get(&path).await.refused_with(429, "rate_limited");
}

#[tokio::test]
async fn places_held_unpaid_are_capped_across_replicas_until_paid_released_or_lapsed() {
    let app = TestApp::with_flags(&["--rate-limit=3", "--test-payments"]).await;
    let (show, replica) = (app.show().await, app.replica().await);
    let order = app.order(&show, &[1, 2, 3, 4, 5, 6]).await;
    let (first, second) = (app.cart(&show).await, replica.cart(&show).await);
    let held = first.hold(&[7, 8, 9, 10, 11, 12]).await.is(200);

    second.hold(&[13]).await.refused_with(429, "rate_limited");
    assert_eq!(&app.states(&show).await[11..13], "ha");

    let item = held["cart"]["items"][0]["id"].as_str().unwrap();
    app.delete(format!("{}/items/{item}", first.path)).by(&first.token).await.is(200);
    second.hold(&[13]).await.is(200);
    second.hold(&[14]).await.is(429);
    second.hold(&[14]).admin().await.is(200);

    order.pay("test").await.is(201);
    second.hold(&[15, 16, 17, 18, 19]).await.is(200);

    app.advance_seconds(600);
    app.cart(&show).await.hold(&Vec::from_iter(21..=30)).await.is(200);
    app.audit().await;
}

#[tokio::test]
async fn a_full_queue_turns_arrivals_away_while_payments_go_on() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let (order, key) = (app.order(&show, &[1]).await, app.staff_key("door").await);
    app.get("/metrics").by(&key).await.is(200);

    // Arrivals that have their turn, or wait for it, and do not give it up.
    let hold_on = Arc::new(Semaphore::new(0));
    let mut crowd: futures_util::stream::FuturesUnordered<_> = (0..1100)
        .map(|_| {
            Lane::Arriving.carry(async {
                let _conn = app.ctx.db.read().await?;
                drop(hold_on.acquire().await);
                Ok::<_, boxoffice::problem::Problem>(())
            })
        })
        .collect();
    assert_eq!(crowd.next().await.unwrap().unwrap_err().code, Code::Overloaded);
    while crowd.next().now_or_never().is_some() {}

    let (browsing, paying, metrics) =
        (app.get("/v1/shows"), order.pay("test"), app.get("/metrics").by(&key));
    let requests =
        async { tokio::join!(browsing.into_future(), paying.into_future(), metrics.into_future()) };
    let (browsing, paying, metrics) = tokio::select! {
        answers = requests => answers,
        _ = crowd.count() => unreachable!("those with a turn keep it"),
    };
    let refusal = browsing.refused_with(503, "overloaded");
    assert_eq!(refusal.header("retry-after"), Some("1"));
    assert_eq!(refusal.header("connection"), Some("close"));
    paying.is(201);
    assert!(
        metrics.text().contains("boxoffice_queue_depth{lane=\"arriving\"} 512"),
        "{}",
        metrics.text()
    );
}

#[tokio::test]
async fn as_the_queue_for_paying_grows_arrivals_give_way_and_then_holds() {
    let app = TestApp::start().await;
    let db = &app.ctx.db;
    let join = |lane: Lane| {
        let keep_turn = async {
            let _conn = db.read().await?;
            std::future::pending::<boxoffice::problem::Result<()>>().await
        };
        let mut waiting = Box::pin(tokio::task::unconstrained(lane.carry(keep_turn)));
        let answer = (&mut waiting).now_or_never();
        (answer.is_some_and(|answer| answer.is_err_and(|e| e.code == Code::Overloaded)), waiting)
    };
    let mut crowd = Vec::new();
    for (size, turned_away) in [
        (400, [false, false, false]),
        (600, [true, false, false]),
        (900, [true, true, false]),
        (1100, [true, true, true]),
    ] {
        crowd.resize_with(size, || join(Lane::Paying));
        assert_eq!(Lane::ALL.map(|lane| join(lane).0), turned_away, "behind {size}");
    }
    drop(crowd);
    Lane::Arriving.carry(db.read()).await.unwrap();
}

#[tokio::test]
async fn a_new_cart_that_got_the_last_place_is_not_then_turned_away() {
    let app = TestApp::start().await;
    let (show, db) = (app.show().await, &app.ctx.db);
    let waiting = |count| db.render_metrics().contains(&format!("\"arriving\"}} {count}\n"));
    let hold_on = Arc::new(Semaphore::new(0));
    let mut crowd = Vec::new();
    while !waiting(511) {
        let hold_on = hold_on.clone();
        let write = db.write("test", async move |_: &mut Tx| Ok(hold_on.acquire().await.is_ok()));
        let mut write = Box::pin(tokio::task::unconstrained(Lane::Arriving.carry(write)));
        assert!((&mut write).now_or_never().is_none());
        crowd.push(write);
    }

    let cart = tokio::spawn(open_cart(&app, &show).into_future());
    // The buyer has a place, and the insert that it shares needs one too.
    while !waiting(513) && !cart.is_finished() {
        tokio::task::yield_now().await;
    }
    drop(crowd);
    hold_on.close();
    cart.await.unwrap().is(201);
}

#[tokio::test]
async fn only_so_many_connections_are_kept_alive_and_watchers_are_not_among_them() {
    let app = TestApp::start().await;
    let stream = format!("/v1/shows/{}/availability/stream", app.replica().await.show().await);
    let _watcher = app.get(stream).0.send().await.unwrap();
    let is_kept = async |client: &Api| client.get("/healthz").await.header("connection").is_none();
    let clients = Vec::from_iter((0..=1024).map(|_| Api::at(app.url.clone())));
    rlimit::increase_nofile_limit(8192).unwrap();
    for client in &clients[..1024] {
        assert!(is_kept(client).await);
    }
    assert!(!is_kept(&clients[1024]).await);
    assert!(is_kept(&clients[0]).await);
}

#[tokio::test]
async fn metrics_count_holds_conflicts_and_replays() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let (order, cart) = (app.order(&show, &[1]).await, app.cart(&show).await);
    cart.hold(&[1]).await.is(409);
    cart.hold(&[1, 2]).await.is(207);
    cart.check_out().if_match("\"1\"").await.is(412);
    for _ in 0..3 {
        order.pay("test").key("pay").await.is(201);
    }

    let metrics = app.get("/metrics").admin().await.is(200).text();
    for line in [
        "boxoffice_holds_total{outcome=\"all\"} 1",
        "boxoffice_holds_total{outcome=\"partial\"} 1",
        "boxoffice_holds_total{outcome=\"none\"} 1",
        "boxoffice_precondition_failures_total 1",
        "boxoffice_idempotent_replays_total 2",
        "boxoffice_write_seconds_count{write=\"pay_order\"} 3",
        "boxoffice_request_seconds_count{method=\"POST\",route=\"/v1/carts\",status=\"201\"} 2",
    ] {
        assert!(metrics.lines().any(|found| found == line), "no {line} in {metrics}");
    }
}
